package main

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
	"github.com/kerb/kerb/shared/client"
)

// startDev starts kerb dev and waits for a dev.json other than stale.
func startDev(t *testing.T, dir string, stale local.DevInfo) (*exec.Cmd, local.DevInfo) {
	t.Helper()
	cmd := kerbProcess(t, nil, "dev", "--dir", dir, "--addr", "127.0.0.1:0")
	cmd.Stderr = t.Output()
	require.NoError(t, cmd.Start())
	var info local.DevInfo
	localtest.WaitFor(t, "dev.json", func() bool {
		info, _ = local.ReadDevInfo(dir)
		return info.URL != "" && info != stale
	})
	return cmd, info
}

func requireServersGone(t *testing.T, info local.DevInfo) {
	t.Helper()
	_, mysqlAddr, _ := strings.Cut(strings.TrimSuffix(info.MySQLDSN, ")/kerb"), "(")
	redisURL, err := url.Parse(info.RedisURL)
	require.NoError(t, err)
	for _, addr := range []string{mysqlAddr, redisURL.Host} {
		localtest.WaitFor(t, "the end of the server at "+addr, func() bool {
			listener, err := net.Listen("tcp", addr)
			return err == nil && listener.Close() == nil
		})
	}
}

func TestDevKeepsItsDataThroughAKillAndLeavesNoServer(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a folder with spaces")
	first, before := startDev(t, dir, local.DevInfo{})
	stat, err := os.Stat(filepath.Join(dir, "dev.json"))
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), stat.Mode().Perm())

	var session struct{ Token string }
	login := map[string]string{"username": before.AdminUsername, "password": before.AdminPassword, "role": "console"}
	require.NoError(t, client.New(before.URL, "").Do(t.Context(), http.MethodPost, "/v1/auth/login", login, &session))
	runKerb(t, nil, "dev", "--dir", dir, "--addr", "127.0.0.1:0").failedWith(t, "another kerb dev is using")
	require.Equal(t, "The schema is up to date.\n", runKerb(t, nil, "migrate", "--dir", dir).succeeded(t))

	require.NoError(t, first.Process.Kill())
	require.Error(t, first.Wait())
	second, after := startDev(t, dir, before)
	requireServersGone(t, before)
	require.Equal(t, before.AdminToken, after.AdminToken)
	require.Equal(t, before.AdminPassword, after.AdminPassword)
	require.NoError(t, client.New(after.URL, session.Token).Do(t.Context(), http.MethodGet, "/v1/auth/users", nil, nil))

	require.NoError(t, second.Process.Signal(syscall.SIGINT))
	require.NoError(t, second.Wait())
	requireServersGone(t, after)
	require.NoFileExists(t, filepath.Join(dir, "dev.json"))
}

func TestDevKeepsCodesInAFileAndShowsNoPasswordThatWasChanged(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first, info := startDev(t, dir, local.DevInfo{})
	var session struct{ Token string }
	login := map[string]string{"username": info.AdminUsername, "password": info.AdminPassword, "role": "console"}
	require.NoError(t, client.New(info.URL, "").Do(t.Context(), http.MethodPost, "/v1/auth/login", login, &session))
	call := func(method, path string, body map[string]string) {
		require.NoError(t, client.New(info.URL, session.Token).Do(t.Context(), method, "/v1/auth"+path, body, nil))
	}
	call(http.MethodPatch, "/me", map[string]string{"phone": "555 0100"})
	call(http.MethodPost, "/codes", map[string]string{"purpose": "verify", "to": "555 0100"})
	codes, err := os.ReadFile(filepath.Join(dir, "codes.jsonl"))
	require.NoError(t, err)
	require.Regexp(t, `^\{"to":"5550100","purpose":"verify","code":"\d{6}"\}\n$`, string(codes))

	call(http.MethodPost, "/password", map[string]string{"old_password": info.AdminPassword, "new_password": "a new password"})
	require.NoError(t, first.Process.Signal(syscall.SIGINT))
	require.NoError(t, first.Wait())
	second, info := startDev(t, dir, local.DevInfo{})
	require.NoError(t, second.Process.Signal(syscall.SIGINT))
	require.NoError(t, second.Wait())
	require.Empty(t, info.AdminPassword)
}

func TestDevNamesABusyPortAndABadSetting(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = busy.Close() }()
	runKerb(t, nil, "dev", "--addr", busy.Addr().String()).failedWith(t, busy.Addr().String()+" is already in use")
	runKerb(t, []string{"KERB_WAKE=maybe"}, "dev", "--addr", "127.0.0.1:0").failedWith(t, "KERB_WAKE")
}

func TestABadDSNIsRefusedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	result := runKerb(t, []string{"KERB_MYSQL_DSN=kerb:hunter2@127.0.0.1"}, "migrate")
	result.failedWith(t, "KERB_MYSQL_DSN must look like")
	require.NotContains(t, result.stderr, "hunter2")
}
