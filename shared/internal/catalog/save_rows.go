package catalog

import (
	"context"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// A keyedRow is a record that either has its id or is waiting for one.
type keyedRow interface{ key() *int64 }

// saveRows inserts the rows whose id is 0, which get theirs, and overwrites the
// others. The first of the columns, and of the values, is the id.
func saveRows[T keyedRow](ctx context.Context, tx *database.Tx, into, columns string, rows []T, values func(T) []any) error {
	var created, changed []T
	for _, row := range rows {
		if *row.key() == 0 {
			created = append(created, row)
		} else {
			changed = append(changed, row)
		}
	}
	_, otherColumns, _ := strings.Cut(columns, ", ")
	overwrite := database.BulkInsert[T]{Into: into, Columns: columns, Values: values, OnDuplicate: database.Overwrite(otherColumns)}
	if err := overwrite.Run(ctx, tx, changed); err != nil {
		return err
	}
	return database.BulkInsert[T]{
		Into: into, Columns: otherColumns,
		Values: func(row T) []any { return values(row)[1:] },
		GotID:  func(row T, id int64) { *row.key() = id },
	}.Run(ctx, tx, created)
}
