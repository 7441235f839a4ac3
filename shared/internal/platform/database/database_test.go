package database_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func withCounters(t *testing.T) *database.DB {
	t.Helper()
	return addCounters(t, testenv.Open(t, testenv.EmptySchema(t)))
}

func addCounters(t *testing.T, db *database.DB) *database.DB {
	t.Helper()
	for _, statement := range []string{
		"CREATE TABLE counters (id INT PRIMARY KEY, name VARCHAR(8), n INT, UNIQUE KEY one_name (name))",
		"INSERT INTO counters VALUES (0, 'a', 0), (1, 'b', 0)",
	} {
		_, err := db.ExecContext(t.Context(), statement)
		require.NoError(t, err)
	}
	return db
}

func counts(t *testing.T, q database.Querier) []int {
	t.Helper()
	n, err := database.Collect(t.Context(), q, database.Column[int], "SELECT n FROM counters ORDER BY id")
	require.NoError(t, err)
	return n
}

func TestADeadlocksVictimRunsAgainAndItsHooksOnce(t *testing.T) {
	t.Parallel()
	db := withCounters(t)
	var bothLocked sync.WaitGroup
	bothLocked.Add(2)
	var attempts, hooks atomic.Int32
	var group errgroup.Group
	for first := range 2 {
		meet := sync.OnceFunc(func() { bothLocked.Done(); bothLocked.Wait() })
		group.Go(func() error {
			return db.InTx(t.Context(), func(tx *database.Tx) error {
				attempts.Add(1)
				tx.AfterCommit(func() { hooks.Add(1) })
				for _, id := range []int{first, 1 - first} {
					if _, err := tx.ExecContext(t.Context(), "UPDATE counters SET n = n + 1 WHERE id = ?", id); err != nil {
						return err
					}
					meet()
				}
				return nil
			})
		})
	}
	require.NoError(t, group.Wait())
	require.Equal(t, []int{2, 2}, counts(t, db))
	require.Greater(t, attempts.Load(), int32(2))
	require.Equal(t, int32(2), hooks.Load())
}

func TestADeadlocksVictimCommitsNothingEvenIfItIgnoresTheError(t *testing.T) {
	t.Parallel()
	db := withCounters(t)
	var bothLocked sync.WaitGroup
	bothLocked.Add(2)
	var group errgroup.Group
	for first := range 2 {
		meet := sync.OnceFunc(func() { bothLocked.Done(); bothLocked.Wait() })
		group.Go(func() error {
			return db.InTx(t.Context(), func(tx *database.Tx) error {
				for _, id := range []int{first, 1 - first, first} {
					_, _ = tx.ExecContext(t.Context(), "UPDATE counters SET n = n + 1 WHERE id = ?", id)
					meet()
				}
				return nil
			})
		})
	}
	require.NoError(t, group.Wait())
	require.Equal(t, []int{3, 3}, counts(t, db))
}

func TestFailedWorkLeavesNothingAndRunsNoHook(t *testing.T) {
	t.Parallel()
	db := withCounters(t)
	failure := errors.New("no")
	err := db.InTx(t.Context(), func(tx *database.Tx) error {
		tx.AfterCommit(func() { t.Error("the hook ran") })
		_, err := tx.ExecContext(t.Context(), "UPDATE counters SET n = 9")
		return errors.Join(err, failure)
	})
	require.ErrorIs(t, err, failure)
	require.Equal(t, []int{0, 0}, counts(t, db))
}

func TestConnectionsAreInUTCAndReadCommitted(t *testing.T) {
	t.Parallel()
	db := withCounters(t)
	require.NoError(t, db.InTx(t.Context(), func(tx *database.Tx) error {
		require.Equal(t, []int{0, 0}, counts(t, tx))
		_, err := db.ExecContext(t.Context(), "UPDATE counters SET n = TIMESTAMPDIFF(HOUR, UTC_TIMESTAMP(), NOW()) + 1")
		require.Equal(t, []int{1, 1}, counts(t, tx))
		return err
	}))
}

func TestErrorsAreToldApart(t *testing.T) {
	t.Parallel()
	db := withCounters(t)
	_, err := db.ExecContext(t.Context(), "INSERT INTO counters VALUES (2, 'a', 0)")
	require.True(t, database.IsDuplicateOf(err, "one_name"))
	require.False(t, database.IsDuplicateOf(err, "name"))
	require.False(t, database.IsUnavailable(err))
	_, err = db.ExecContext(t.Context(), "DELETE FROM absent")
	require.True(t, database.IsMissingTable(err))
}
