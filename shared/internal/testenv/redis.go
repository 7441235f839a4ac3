package testenv

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/localservers"
	"github.com/kerb/kerb/shared/internal/platform/redisconn"
)

const (
	clusterNodes = 3
	clusterSlots = 16384
)

// RedisServer is one test's Redis: a server, or with KERB_TEST_REDIS=cluster a
// cluster of three.
type RedisServer struct {
	nodes []*localservers.Redis
	url   string
}

// StartRedis starts a Redis that ends with the test.
func StartRedis(t testing.TB) *RedisServer {
	t.Helper()
	switch mode := os.Getenv("KERB_TEST_REDIS"); mode {
	case "":
		node := startNode(t)
		return &RedisServer{[]*localservers.Redis{node}, node.URL()}
	case "cluster":
		return startCluster(t)
	default:
		t.Fatalf("KERB_TEST_REDIS is %q: it must be cluster, or empty", mode)
		return nil
	}
}

func startNode(t testing.TB, config ...string) *localservers.Redis {
	t.Helper()
	require.NoError(t, localservers.Install(t.Context(), os.Stderr))
	node, err := localservers.StartRedis(t.Context(), localservers.RedisOptions{Dir: t.TempDir(), Config: config})
	require.NoError(t, err)
	t.Cleanup(node.Kill)
	return node
}

func startCluster(t testing.TB) *RedisServer {
	t.Helper()
	r := &RedisServer{}
	// Each node makes up its own password, so they also get a user in common.
	password := rand.Text()
	var busPorts []int
	for range clusterNodes {
		// The usual bus port, 10,000 above the node's own, may be taken or not exist.
		port, err := localservers.FreePort()
		require.NoError(t, err)
		busPorts = append(busPorts, port)
		r.nodes = append(r.nodes, startNode(t, "cluster-enabled yes", "cluster-announce-ip 127.0.0.1",
			fmt.Sprint("cluster-port ", port), "user kerb on ~* &* +@all >"+password))
	}
	r.url = "redis://kerb:" + password + "@" + r.nodes[0].Addr() + "?cluster=on"
	r.eachNode(t, func(ctx context.Context, i int, node redis.UniversalClient) {
		first, last := i*clusterSlots/clusterNodes, (i+1)*clusterSlots/clusterNodes-1
		require.NoError(t, node.Do(ctx, "CLUSTER", "ADDSLOTSRANGE", first, last).Err())
		for j, other := range r.nodes[:i] {
			host, port, _ := net.SplitHostPort(other.Addr())
			require.NoError(t, node.Do(ctx, "CLUSTER", "MEET", host, port, busPorts[j]).Err())
		}
	})
	r.waitForCluster(t)
	return r
}

// waitForCluster takes two seconds or more, for which a new node refuses keys.
func (r *RedisServer) waitForCluster(t testing.TB) {
	t.Helper()
	r.eachNode(t, func(ctx context.Context, _ int, node redis.UniversalClient) {
		WaitFor(t, "the cluster to form", func() bool {
			return strings.Contains(node.ClusterInfo(ctx).Val(), "cluster_state:ok")
		})
	})
}

func (r *RedisServer) eachNode(t testing.TB, do func(ctx context.Context, i int, node redis.UniversalClient)) {
	t.Helper()
	for i, node := range r.nodes {
		client, err := redisconn.Open(node.URL())
		require.NoError(t, err)
		do(t.Context(), i, client)
		require.NoError(t, client.Close())
	}
}

// URL returns the value for KERB_REDIS_URL.
func (r *RedisServer) URL() string { return r.url }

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
	r.eachNode(t, func(ctx context.Context, _ int, node redis.UniversalClient) {
		require.NoError(t, node.FlushAll(ctx).Err())
	})
}

// Keys lists the keys that match a pattern.
func (r *RedisServer) Keys(t testing.TB, pattern string) []string {
	t.Helper()
	all := []string{}
	r.eachNode(t, func(ctx context.Context, _ int, node redis.UniversalClient) {
		keys, err := node.Keys(ctx, pattern).Result()
		require.NoError(t, err)
		all = append(all, keys...)
	})
	return all
}

// Stop ends the server, and its data is lost.
func (r *RedisServer) Stop() {
	for _, node := range r.nodes {
		node.Kill()
	}
}

// Start starts a stopped server again, empty, at the same address.
func (r *RedisServer) Start(t testing.TB) {
	t.Helper()
	for _, node := range r.nodes {
		require.NoError(t, node.Start(t.Context()))
	}
	if len(r.nodes) > 1 {
		r.waitForCluster(t)
	}
}
