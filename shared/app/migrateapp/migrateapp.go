// Package migrateapp wires the migrate function.
package migrateapp

import (
	"context"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/mqapp"
	"github.com/kerb/kerb/shared/internal/auth"
	"github.com/kerb/kerb/shared/internal/schema"
)

// Result says what a run changed.
type Result struct {
	Applied      []string `json:"applied"`
	AdminCreated bool     `json:"admin_created"`
}

// Migrate returns the migrate function. It brings the schema up to date and
// makes the first admin, and is safe to run again.
func Migrate(rt *app.Runtime) func(context.Context) (Result, error) {
	return func(ctx context.Context) (result Result, err error) {
		if result.Applied, err = schema.Apply(ctx, rt.DB); err != nil {
			return result, err
		}
		if err := mqapp.EnsureTopics(ctx, rt); err != nil {
			return result, err
		}
		password, err := rt.AdminPassword(ctx)
		if err != nil {
			return result, err
		}
		result.AdminCreated, err = auth.EnsureAdmin(ctx, rt.DB, rt.Settings.AdminUsername, password)
		return result, err
	}
}
