package schema_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/schema"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestConcurrentRunsApplyEachMigrationOnce(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("sql/*.sql")
	require.NoError(t, err)
	require.Len(t, files, database.SchemaVersion)

	db := testenv.Open(t, testenv.EmptySchema(t))
	migrated, err := db.IsMigrated(t.Context())
	require.NoError(t, err)
	require.False(t, migrated)

	var runs errgroup.Group
	var applied [2][]string
	for i := range applied {
		runs.Go(func() (err error) {
			applied[i], err = schema.Apply(t.Context(), db)
			return err
		})
	}
	require.NoError(t, runs.Wait())
	require.Len(t, append(applied[0], applied[1]...), len(files))
	migrated, err = db.IsMigrated(t.Context())
	require.NoError(t, err)
	require.True(t, migrated)
}

func TestAMigrationThatCrashedBeforeItWasRecordedRunsAgain(t *testing.T) {
	t.Parallel()
	db := testenv.New(t).DB
	_, err := db.ExecContext(t.Context(), "DELETE FROM "+database.VersionTable+" WHERE version_id > 0")
	require.NoError(t, err)
	applied, err := schema.Apply(t.Context(), db)
	require.NoError(t, err)
	require.Len(t, applied, database.SchemaVersion)
}
