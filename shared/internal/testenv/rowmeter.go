package testenv

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// A RowMeter is a database that counts the rows which the server visits for it.
// That shows a bad query plan without a clock.
type RowMeter struct {
	// DB has one connection, so its session's counters see every statement.
	DB *database.DB
	t  testing.TB
}

// NewRowMeter returns a meter on the test's schema, and freezes the tables'
// statistics. Call it while they are nearly empty: the planner then works from
// stale statistics, as it does after a first import or a burst of writes.
func (e *Env) NewRowMeter(t testing.TB) RowMeter {
	t.Helper()
	db := Open(t, e.Settings.MySQLDSN)
	db.SetMaxOpenConns(1)
	tables, err := database.Collect(t.Context(), db, database.Column[string], "SHOW TABLES")
	require.NoError(t, err)
	for _, table := range tables {
		_, err := db.ExecContext(t.Context(), "ALTER TABLE "+table+" STATS_AUTO_RECALC = 0")
		require.NoError(t, err)
	}
	return RowMeter{db, t}
}

// During returns how many rows the server stepped through while work ran.
func (m RowMeter) During(work func()) int {
	m.t.Helper()
	before := m.total()
	work()
	return m.total() - before
}

func (m RowMeter) total() (rows int) {
	require.NoError(m.t, database.Each(m.t.Context(), m.DB, func(row database.Row) error {
		var count int
		err := row.Scan(new(string), &count)
		rows += count
		return err
	}, `SHOW SESSION STATUS WHERE Variable_name IN ('Handler_read_next', 'Handler_read_prev', 'Handler_read_rnd_next')`))
	return rows
}
