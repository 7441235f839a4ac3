package catalog

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// A boundary is the start or end of a sale or banner. Prices never wait for one
// to be noticed: they are worked out from the clock. Settling only brings the
// versions and Redis into line, and whoever first finds a boundary passed does it.

// settle raises the versions for the boundaries that have passed since the city last changed.
func (c *change) settle(ctx context.Context) error {
	if !c.city.unsettledAt(c.now) {
		return nil
	}
	c.rescheduled = true
	c.mark(cityItem, c.city.ID)
	passed := []any{c.city.ID, c.city.SettledAt, c.now, c.city.SettledAt, c.now}
	const passedSQL = ` WHERE city_id = ? AND (starts_at > ? AND starts_at <= ? OR ends_at > ? AND ends_at <= ?)`

	banners, err := selectNumber(ctx, c.tx, `SELECT COUNT(*) FROM catalog_banner`+passedSQL, passed...)
	if err != nil {
		return err
	}
	if banners > 0 {
		c.raise(bannerVersion)
	}
	products, err := selectIDs(ctx, c.tx, `SELECT DISTINCT city_product_id FROM catalog_sale JOIN catalog_spec USING (spec_id)`+passedSQL, passed...)
	if err != nil {
		return err
	}
	return c.reviseProducts(ctx, products...)
}

func (c *change) findNextBoundary(ctx context.Context) error {
	if !c.rescheduled {
		return nil
	}
	c.city.NextBoundary = nil
	for _, query := range []string{
		`SELECT MIN(starts_at) FROM catalog_sale WHERE city_id = ? AND starts_at > ?`,
		`SELECT MIN(ends_at) FROM catalog_sale WHERE city_id = ? AND ends_at > ?`,
		`SELECT MIN(starts_at) FROM catalog_banner WHERE city_id = ? AND starts_at > ?`,
		`SELECT MIN(ends_at) FROM catalog_banner WHERE city_id = ? AND ends_at > ?`,
	} {
		next, err := database.Column[*time.Time](c.tx.QueryRowContext(ctx, query, c.city.ID, c.now))
		if err != nil {
			return err
		}
		c.city.NextBoundary = earlier(c.city.NextBoundary, next)
	}
	return nil
}

// passTime does what has fallen due in a city: it settles boundaries, and expires
// a batch of unpaid orders. It answers no one's write, so it doesn't wait for Redis.
func (s *Service) passTime(ctx context.Context, cityID int64) error {
	c, err := s.commit(ctx, theCity(cityID), func(c *change) error { return c.expireOrders(ctx) })
	if err == nil && c.touchedCatalog() {
		s.refill(ctx, cityID, database.WaitForLock)
	}
	return err
}

// tryPassTime is passTime for a read. The read is right without it, if a little behind in versions and stock.
func (s *Service) tryPassTime(ctx context.Context, cityID int64) {
	ctx, cancel := context.WithTimeout(ctx, s.patience.cityLock)
	defer cancel()
	_ = s.passTime(ctx, cityID) // The schedule tries again, and reports the error.
}

// settledCity is findCity with the versions up to date.
func (s *Service) settledCity(ctx context.Context, id int64) (city, error) {
	c, err := s.findCity(ctx, id)
	if err != nil || !c.unsettledAt(s.now()) {
		return c, err
	}
	s.tryPassTime(ctx, id)
	return s.findCity(ctx, id)
}
