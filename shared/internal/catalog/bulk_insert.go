package catalog

import (
	"context"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lists"
)

// statementBytes keeps a statement of long descriptions far below max_allowed_packet.
const statementBytes = 1 << 20

// A bulkInsert writes any number of rows to one table, in statements of bounded size.
type bulkInsert[T any] struct {
	into    string
	columns string
	values  func(T) []any
	// overwrite makes a row replace the one with its primary key, the first column.
	overwrite bool
	// gotID, if set, is told each new row's id.
	gotID func(row T, id int64)
}

func (b bulkInsert[T]) run(ctx context.Context, tx *database.Tx, rows []T) error {
	for len(rows) > 0 {
		var args []any
		count := 0
		for size := 0; count < min(len(rows), BatchSize) && size < statementBytes; count++ {
			for _, value := range b.values(rows[count]) {
				text, _ := value.(string)
				size += len(text)
				args = append(args, value)
			}
		}
		firstID, err := database.Insert(ctx, tx, b.statement(count), args...)
		if err != nil {
			return err
		}
		for i := 0; b.gotID != nil && i < count; i++ {
			b.gotID(rows[i], firstID+int64(i))
		}
		rows = rows[count:]
	}
	return nil
}

func (b bulkInsert[T]) statement(rows int) string {
	columns := strings.Fields(b.columns)
	statement := "INSERT INTO " + b.into + " (" + strings.Join(columns, ", ") + ") VALUES " + database.Values(rows, len(columns))
	if !b.overwrite {
		return statement
	}
	assignments := lists.Map(columns[1:], func(column string) string { return column + " = VALUES(" + column + ")" })
	return statement + " ON DUPLICATE KEY UPDATE " + strings.Join(assignments, ", ")
}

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
	if err := (bulkInsert[T]{into: into, columns: columns, values: values, overwrite: true}).run(ctx, tx, changed); err != nil {
		return err
	}
	_, otherColumns, _ := strings.Cut(columns, " ")
	return bulkInsert[T]{
		into: into, columns: otherColumns,
		values: func(row T) []any { return values(row)[1:] },
		gotID:  func(row T, id int64) { *row.key() = id },
	}.run(ctx, tx, created)
}
