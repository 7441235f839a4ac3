package sizes

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEachStepChangesOneThingAboutRedis(t *testing.T) {
	t.Parallel()
	for _, from := range ladder {
		for _, to := range ladder {
			at := from
			for _, name := range Steps(from.Name, to.Name) {
				next, _ := Named(name)
				changes := 0
				for _, differs := range []bool{at.RedisType != next.RedisType, at.RedisNodes != next.RedisNodes, at.Failover != next.Failover} {
					if differs {
						changes++
					}
				}
				require.LessOrEqual(t, changes, 1, "%s to %s", at.Name, name)
				require.False(t, next.Failover && next.RedisNodes < 2, "%s has nothing to fail over to", name)
				at = next
			}
			require.Equal(t, to, at)
		}
	}
}
