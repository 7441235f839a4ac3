package dispatch

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// HasArea reports whether a grant may name the area. The name must match to the byte.
func (*Service) HasArea(ctx context.Context, q database.Querier, name string) (bool, error) {
	stored, err := database.Collect(ctx, q, database.Column[string], `SELECT name FROM dispatch_area WHERE name = ?`, name)
	return len(stored) == 1 && stored[0] == name, err
}
