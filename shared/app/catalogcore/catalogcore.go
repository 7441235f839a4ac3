// Package catalogcore wires the catalog without imports and exports, for the
// functions that must not link the workbook library.
package catalogcore

import (
	"context"
	"errors"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/mqapp"
	"github.com/kerb/kerb/shared/internal/auth"
	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/catalog/orders"
	"github.com/kerb/kerb/shared/internal/ledger"
)

// Service returns the catalog.
func Service(rt *app.Runtime) *catalog.Service {
	service, _ := wire(rt)
	return service
}

// Orders returns the catalog's orders.
func Orders(rt *app.Runtime) *orders.Service {
	_, service := wire(rt)
	return service
}

func wire(rt *app.Runtime) (*catalog.Service, *orders.Service) {
	events := mqapp.Service(rt)
	goods := catalog.New(catalog.Config{DB: rt.DB, Redis: rt.Redis, Events: events, Audit: rt.Audit(), Callers: rt.Sessions(), Metrics: rt.Metrics, Now: rt.Now})
	sales := orders.New(orders.Config{DB: rt.DB, Catalog: goods, Events: events, Ledger: ledger.Book{}, Directory: auth.Directory{}, Limiter: rt.Limiter(), Now: rt.Now})
	goods.SetOrders(sales)
	return goods, sales
}

// Refresh returns the catalog-refresh function, which repairs Redis: first its
// sessions, then the catalog.
func Refresh(rt *app.Runtime) app.Job {
	sessions, goods := rt.Sessions(), Service(rt)
	return func(ctx context.Context) error {
		return errors.Join(sessions.RepeatRevocations(ctx), goods.Refresh(ctx))
	}
}
