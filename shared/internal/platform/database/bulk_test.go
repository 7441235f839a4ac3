package database_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestABulkInsertGivesEachRowItsIDAcrossStatements(t *testing.T) {
	t.Parallel()
	db := testenv.Open(t, testenv.EmptySchema(t))
	_, err := db.ExecContext(t.Context(), "CREATE TABLE notes (id INT AUTO_INCREMENT PRIMARY KEY, body TEXT)")
	require.NoError(t, err)
	bodies := make([]string, 2500)
	for i := range bodies {
		bodies[i] = strconv.Itoa(i)
	}
	told := map[int64]string{}
	require.NoError(t, database.BulkInsert[string]{
		Into: "notes", Columns: "body",
		Values: func(body string) []any { return []any{body} },
		GotID:  func(body string, id int64) { told[id] = body },
	}.Run(t.Context(), db, bodies))
	require.NoError(t, database.BulkInsert[int]{
		Into: "notes", Columns: "id, body", Row: "(?, 'new')", OnDuplicate: database.Overwrite("body"),
		Values: func(id int) []any { return []any{id} },
	}.Run(t.Context(), db, []int{1}))
	told[1] = "new"

	stored := map[int64]string{}
	require.NoError(t, database.Each(t.Context(), db, func(row database.Row) error {
		var id int64
		var body string
		err := row.Scan(&id, &body)
		stored[id] = body
		return err
	}, "SELECT id, body FROM notes"))
	require.Len(t, stored, len(bodies))
	require.Equal(t, told, stored)
}
