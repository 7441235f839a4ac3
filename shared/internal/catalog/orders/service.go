// Package orders sells the catalog's groceries for pickup.
//
// Invariants:
//   - An order changes only under its city's lock, in one transaction with its
//     stock and its event.
//   - An order keeps its lines as they were sold, whatever the catalog does later.
//   - An unpaid order holds its stock and its place until pay_by. Whoever first
//     finds it overdue expires it.
package orders

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/ratelimit"
)

// Catalog is what orders need from the catalog. A catalog.View prices a cart and
// lists slots; a catalog.Change moves stock.
type Catalog interface {
	catalog.Audiences
	ViewOf(ctx context.Context, who catalog.Audience, cityID int64) (catalog.View, error)
	Sell(ctx context.Context, pickCity catalog.CityPicker, edit func(*catalog.Change) error) error
	TryApplyDueChanges(ctx context.Context, cityID int64)
}

// Directory gives the names and phones of buyers.
type Directory interface {
	Profiles(ctx context.Context, q database.Querier, userIDs []int64) (map[int64]caller.Profile, error)
}

// Config is what a Service works with. Limiter may be nil.
type Config struct {
	DB        *database.DB
	Catalog   Catalog
	Events    catalog.Publisher
	Directory Directory
	Limiter   *ratelimit.Limiter
	Now       func() time.Time
}

// Service takes and keeps orders.
type Service struct {
	db        *database.DB
	catalog   Catalog
	events    catalog.Publisher
	directory Directory
	limiter   *ratelimit.Limiter
	now       func() time.Time
}

// New returns a Service. The catalog must then be given it, with SetOrders.
func New(c Config) *Service {
	return &Service{db: c.DB, catalog: c.Catalog, events: c.Events, directory: c.Directory, limiter: c.Limiter, now: c.Now}
}

// A change is a transaction that holds one city's lock.
type change struct {
	*catalog.Change
	events catalog.Publisher
}

func (s *Service) within(c *catalog.Change) *change { return &change{c, s.events} }

// changeOrder runs edit under a city's lock, and returns the order as a reply shows it.
func (s *Service) changeOrder(ctx context.Context, pickCity catalog.CityPicker, edit func(*change) (*Order, error)) (o *Order, err error) {
	err = s.catalog.Sell(ctx, pickCity, func(c *catalog.Change) (err error) {
		if o, err = edit(s.within(c)); err != nil {
			return err
		}
		return s.addCustomers(ctx, c.Tx, o)
	})
	return o, err
}
