package testenv

import (
	"os"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/redisconn"
	"github.com/kerb/kerb/shared/internal/platform/servers"
)

// RedisServer is one test's Redis.
type RedisServer struct{ server *servers.Redis }

// StartRedis starts a Redis that ends with the test.
func StartRedis(t testing.TB) *RedisServer {
	t.Helper()
	require.NoError(t, servers.Install(t.Context(), os.Stderr))
	server, err := servers.StartRedis(t.Context(), servers.RedisOptions{Dir: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(server.Kill)
	return &RedisServer{server}
}

// URL returns the value for KERB_REDIS_URL.
func (r *RedisServer) URL() string { return r.server.URL() }

// Client opens a client that closes with the test.
func (r *RedisServer) Client(t testing.TB) redis.UniversalClient {
	t.Helper()
	client, err := redisconn.Open(r.URL())
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// Flush deletes every key.
func (r *RedisServer) Flush(t testing.TB) {
	t.Helper()
	require.NoError(t, r.Client(t).FlushAll(t.Context()).Err())
}

// Keys lists the keys that match a pattern.
func (r *RedisServer) Keys(t testing.TB, pattern string) []string {
	t.Helper()
	keys, err := r.Client(t).Keys(t.Context(), pattern).Result()
	require.NoError(t, err)
	return keys
}

// Stop ends the server, and its data is lost.
func (r *RedisServer) Stop() { r.server.Kill() }

// Start starts a stopped server again, empty, at the same address.
func (r *RedisServer) Start(t testing.TB) {
	t.Helper()
	require.NoError(t, r.server.Start(t.Context()))
}
