package redisconn_test

import (
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/remote"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestAFailureNamesTheCommandAndNoValue(t *testing.T) {
	t.Parallel()
	server := testenv.StartRedis(t)
	client, ctx := server.Client(t), t.Context()
	require.Equal(t, redis.Nil, client.Get(ctx, "absent").Err())
	require.NoError(t, redis.NewScript("return 1").Run(ctx, client, []string{"key"}).Err())

	err := client.Do(ctx, "nonsense", "secret").Err()
	require.ErrorContains(t, err, "Redis NONSENSE in redisconn_test.TestAFailure")
	require.NotContains(t, err.Error(), "secret")
	_, unavailable := remote.Unavailable(err)
	require.False(t, unavailable)

	server.Stop()
	pipe := client.Pipeline()
	get := pipe.Get(ctx, "secret")
	_, err = pipe.Exec(ctx)
	for _, err := range []error{err, get.Err(), client.Get(ctx, "secret").Err()} {
		name, _ := remote.Unavailable(err)
		require.Equal(t, "Redis", name)
		require.NotContains(t, err.Error(), "secret")
	}
}
