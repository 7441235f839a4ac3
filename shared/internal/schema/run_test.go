package schema_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/schema"
	"github.com/kerb/kerb/shared/internal/testenv"
)

const addColour = `ALTER TABLE mq_topic_template ADD COLUMN colour INT NOT NULL DEFAULT 7, ADD KEY by_colour (colour)`

// withTopics returns a database with the template and the tables of two topics.
func withTopics(t *testing.T) *database.DB {
	db := testenv.Open(t, testenv.EmptySchema(t))
	exec(t, db, "CREATE TABLE mq_topic_template (id SERIAL)",
		"CREATE TABLE mq_message_a_1 LIKE mq_topic_template", "CREATE TABLE mq_message_b_2 LIKE mq_topic_template")
	return db
}

func exec(t *testing.T, q database.Querier, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		_, err := q.ExecContext(t.Context(), statement)
		require.NoError(t, err)
	}
}

func column(t *testing.T, db *database.DB, query string) []string {
	t.Helper()
	values, err := database.Collect(t.Context(), db, database.Column[string], query)
	require.NoError(t, err)
	return values
}

func colouredTables(t *testing.T, db *database.DB) []string {
	return column(t, db, `SELECT table_name FROM information_schema.statistics WHERE table_schema = DATABASE() AND index_name = 'by_colour'`)
}

func TestAnAdditionReachesTopicsThatAreMadeMeanwhile(t *testing.T) {
	t.Parallel()
	db := withTopics(t)
	exec(t, db, "CREATE TABLE mq_message_consume_result (id SERIAL)")
	want := []string{"mq_topic_template", "mq_message_a_1", "mq_message_b_2"}
	var migration errgroup.Group
	migration.Go(func() error {
		_, err := schema.ApplySQL(t.Context(), db, addColour)
		return err
	})
	makeTopic := func() {
		table := fmt.Sprint("mq_message_new_", len(want))
		exec(t, db, "CREATE TABLE "+table+" LIKE mq_topic_template")
		want = append(want, table)
	}
	testenv.WaitFor(t, "the migration to reach the topics", func() bool {
		makeTopic()
		return len(colouredTables(t, db)) > 1
	})
	require.NoError(t, migration.Wait())
	makeTopic()
	require.ElementsMatch(t, want, colouredTables(t, db))
}

func TestOnlyWhatATableLacksIsAdded(t *testing.T) {
	t.Parallel()
	db := withTopics(t)
	exec(t, db, "ALTER TABLE mq_message_a_1 ADD COLUMN colour INT")
	_, err := schema.ApplySQL(t.Context(), db, addColour)
	require.NoError(t, err)
	require.Len(t, colouredTables(t, db), 3)
}

func TestAChangeThatWouldBlockWritesIsRefused(t *testing.T) {
	t.Parallel()
	db := withTopics(t)
	exec(t, db, "ALTER TABLE mq_message_a_1 ADD COLUMN n INT")
	_, err := schema.ApplySQL(t.Context(), db, "ALTER TABLE mq_message_a_1 ADD COLUMN twice INT AS (2 * n) STORED")
	require.ErrorContains(t, err, "LOCK=NONE is not supported")
}

func TestAMigrationBehindAnOpenTransactionLetsWritesByAndGoesOnInTheNextRun(t *testing.T) {
	t.Parallel()
	db := withTopics(t)
	open, err := db.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	defer func() { _ = open.Rollback() }()
	exec(t, open, "INSERT INTO mq_message_b_2 () VALUES ()")

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var first errgroup.Group
	first.Go(func() error {
		_, err := schema.ApplySQL(ctx, db, addColour)
		return err
	})
	testenv.WaitFor(t, "the ALTER to wait", func() bool {
		exec(t, open, "DO 1") // An idle transaction would be ended.
		return len(column(t, db, `SELECT id FROM information_schema.processlist
			WHERE db = DATABASE() AND info LIKE 'ALTER TABLE mq_message_b_2%' AND state LIKE '%metadata lock'`)) > 0
	})
	exec(t, db, "INSERT INTO mq_message_b_2 () VALUES ()")
	stop()
	require.ErrorIs(t, first.Wait(), context.Canceled)
	require.NotContains(t, colouredTables(t, db), "mq_message_b_2")

	require.NoError(t, open.Commit())
	applied, err := schema.ApplySQL(t.Context(), db, addColour)
	require.NoError(t, err)
	require.Equal(t, []string{"9999_next.sql"}, applied)
	require.Equal(t, []string{"7", "7"}, column(t, db, "SELECT colour FROM mq_message_b_2"))
}
