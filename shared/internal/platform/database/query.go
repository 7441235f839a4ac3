package database

import (
	"context"
)

// Row is one result row: a *sql.Row or the current row of a *sql.Rows.
type Row interface {
	Scan(dest ...any) error
}

// Collect runs a query and scans each row. The slice is never nil, so it
// encodes as [] in JSON.
func Collect[T any](ctx context.Context, q Querier, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	items := []T{}
	err := Each(ctx, q, func(row Row) error {
		item, err := scan(row)
		items = append(items, item)
		return err
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return items, nil
}

// Each runs a query and calls visit for each row. The connection is busy
// meanwhile, so visit must not run statements.
func Each(ctx context.Context, q Querier, visit func(Row) error, query string, args ...any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Column scans a row of one column.
func Column[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

// Changed runs a statement and returns how many rows it changed. A row that
// already had the new values doesn't count.
func Changed(ctx context.Context, q Querier, query string, args ...any) (int64, error) {
	result, err := q.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Insert runs an INSERT and returns the id of its first row. The rows of one
// plain INSERT get consecutive ids.
func Insert(ctx context.Context, q Querier, query string, args ...any) (int64, error) {
	result, err := q.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}
