package localservers

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAStartEndsTheOrphanOfItsFolderAndNoOtherProcess(t *testing.T) {
	t.Parallel()
	require.NoError(t, Install(t.Context(), t.Output()))
	start := func(dir string) *Redis {
		server, err := StartRedis(t.Context(), RedisOptions{Dir: dir})
		require.NoError(t, err)
		t.Cleanup(server.Kill)
		return server
	}
	dir := t.TempDir()
	orphan := start(dir)
	successor := start(dir)
	<-orphan.exited

	// A stale pid file whose number now belongs to another process.
	other := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(other, "server.pid"), []byte(strconv.Itoa(successor.child.Pid)), 0o600))
	start(other)
	require.NoError(t, successor.ping(t.Context()))
}
