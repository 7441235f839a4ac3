package database_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

// The outage tests in infra/soak show the other half: a silent server ends a statement.
func TestASlowStatementOnALiveServerRunsToItsEnd(t *testing.T) {
	t.Parallel()
	var interrupted bool
	err := testenv.Open(t, testenv.EmptySchema(t)).QueryRowContext(t.Context(), "SELECT SLEEP(9)").Scan(&interrupted)
	require.NoError(t, err)
	require.False(t, interrupted)
}
