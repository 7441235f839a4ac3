package etag

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

func TestIfMatchAdmitsOnlyTheCurrentState(t *testing.T) {
	t.Parallel()
	now, before := Of("topic", 1, "open"), Of("topic", 1, "closed")
	for _, header := range []string{"", "*", now.Field(), Tag(now, "any view").ETag, before.Field() + ", W/" + now.Field()} {
		require.NoError(t, Precondition{header}.Require(now), header)
	}
	for _, header := range []string{before.Field(), Tag(before, "any view").ETag, `""`} {
		require.True(t, problem.HasCode(Precondition{header}.Require(now), "stale_etag"), header)
	}
	require.NotEqual(t, Of("ab", "c"), Of("a", "bc"))
}

func TestNothingMatchesAThingThatIsGone(t *testing.T) {
	t.Parallel()
	require.NoError(t, Precondition{}.Require())
	require.Error(t, Precondition{"*"}.Require())
	require.Error(t, Precondition{Of(1).Field()}.Require())
}
