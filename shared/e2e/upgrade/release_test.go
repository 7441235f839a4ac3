package upgrade

import (
	"bytes"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// buildRelease builds the release's kerb command and returns its path.
func buildRelease(t *testing.T) string {
	t.Helper()
	const noHistory = 3
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), filepath.Join(testenv.Root(), "infra", "scripts", "release.sh"), dir)
	output, err := build.CombinedOutput()
	if build.ProcessState.ExitCode() == noHistory && os.Getenv("CI") == "" {
		t.Skipf("%s", output)
	}
	require.NoError(t, err, "%s", output)
	return filepath.Join(dir, "kerb")
}

// startRelease runs the release's kerb dev, which migrates first, on the
// servers that vars name.
func startRelease(t *testing.T, program string, vars map[string]string) version {
	t.Helper()
	dir := t.TempDir()
	var output bytes.Buffer
	command := exec.CommandContext(t.Context(), program, "dev", "--dir", dir, "--addr", "127.0.0.1:0", "--tick", "1h")
	command.Stdout, command.Stderr = &output, &output
	for name, value := range vars {
		command.Env = append(command.Env, name+"="+value)
	}
	require.NoError(t, command.Start())
	exited := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		<-exited
		if t.Failed() {
			t.Logf("the release said:\n%s", &output)
		}
	})

	var info local.DevInfo
	testenv.WaitFor(t, "the release to start", func() bool {
		select {
		case <-exited:
			t.Fatal("the release stopped")
		default:
		}
		var err error
		info, err = local.ReadDevInfo(dir)
		return err == nil
	})
	address, err := url.Parse(info.URL)
	require.NoError(t, err)
	return newVersion(t, httputil.NewSingleHostReverseProxy(address), info.AdminToken)
}
