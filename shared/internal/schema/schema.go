// Package schema holds the migrations. A released migration is never edited:
// a change is a new file, and database.SchemaVersion follows it.
package schema

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

//go:embed sql/*.sql
var files embed.FS

// Apply runs the migrations that the database lacks and returns their names.
// Any number of callers may run at once.
//
// DDL commits by itself, so a crash can leave a file half applied. Every
// statement must therefore be safe to run again.
func Apply(ctx context.Context, db *database.DB) ([]string, error) {
	sources, err := fs.Sub(files, "sql")
	if err != nil {
		return nil, err
	}
	locker, err := lock.NewMySQLTableLocker(
		lock.WithTableName("kerb_schema_lock"),
		lock.WithTableLeaseDuration(15*time.Second),
		lock.WithTableLockTimeout(time.Second, 300),
	)
	if err != nil {
		return nil, err
	}
	provider, err := goose.NewProvider(goose.DialectMySQL, db.DB, sources,
		goose.WithTableName(database.VersionTable), goose.WithLocker(locker), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return nil, err
	}
	results, err := provider.Up(ctx)
	if err != nil {
		return nil, fmt.Errorf("migrate: %w", err)
	}
	applied := make([]string, len(results))
	for i, result := range results {
		applied[i] = result.Source.Path
	}
	return applied, nil
}
