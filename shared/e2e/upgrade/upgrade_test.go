package upgrade

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestTodayFinishesTheWorkOfTheReleaseWhichKeepsWorking(t *testing.T) {
	t.Parallel()
	program := buildRelease(t)
	vars := map[string]string{
		local.MySQLVariable: testenv.EmptySchema(t), local.RedisVariable: testenv.StartRedis(t).URL(),
		"KERB_RATE_LIMITS": "off", "KERB_WAKE": "off", "KERB_OFFER_TIMEOUT": "1h", "KERB_DRIVER_SILENCE": "1h", "KERB_SEARCH_TIMEOUT": "1h",
	}
	release := startRelease(t, program, vars)
	beforeMigrating, acrossMigrating := release.begin("before"), release.begin("across")

	stack, err := local.Start(t.Context(), local.Options{Vars: vars})
	require.NoError(t, err)
	t.Cleanup(stack.Close)
	today := newVersion(t, stack.Handler, release.adminKey)

	t.Log("Today's code finishes what the release began.")
	today.finish(beforeMigrating)

	t.Log("The release, which never stopped, works on the new schema, and today's code copes with what it writes there.")
	release.finish(acrossMigrating)
	today.finish(release.begin("after"))
	for _, f := range local.Functions {
		if f.Scheduled {
			require.NoError(t, stack.Run(t.Context(), f.Name))
		}
	}

	t.Log("The release takes no grant in one city for a right in all.")
	refusesNarrowRights(release, today)

	t.Log("Both push to one webhook at once, in order and at most four times.")
	pushSideBySide(t, program, vars, stack, today)

	t.Log("After a rollback, the release starts, and finishes what today's code began.")
	startRelease(t, program, vars).finish(today.begin("rollback"))
}
