// Package catalogcore wires the catalog without imports and exports, for the
// functions that must not link the workbook library.
package catalogcore

import (
	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/mqapp"
	"github.com/kerb/kerb/shared/internal/auth"
	"github.com/kerb/kerb/shared/internal/catalog"
)

// Service returns the catalog.
func Service(rt *app.Runtime) *catalog.Service {
	return catalog.New(catalog.Config{
		DB: rt.DB, Redis: rt.Redis, Events: mqapp.Service(rt), Callers: rt.Sessions(), Directory: auth.Directory{},
		Limiter: rt.Limiter(), Metrics: rt.Metrics, Now: rt.Now,
	})
}

// Refresh returns the catalog-refresh function.
func Refresh(rt *app.Runtime) app.Job { return Service(rt).Refresh }
