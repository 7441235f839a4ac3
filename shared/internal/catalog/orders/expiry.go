package orders

import (
	"context"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// ExpiryBatch is how many orders one transaction expires.
const ExpiryBatch = 100

// expireOrders expires a batch of the city's overdue orders.
func (c *change) expireOrders(ctx context.Context) error {
	orders, err := loadOrders(ctx, c.Tx, `state = 'unpaid' AND city_id = ? AND pay_by <= ? ORDER BY pay_by LIMIT ?`, c.City.ID, c.Now, ExpiryBatch)
	if err != nil {
		return err
	}
	for _, r := range orders {
		if err := c.expire(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) expire(ctx context.Context, r *record) error {
	if err := c.move(ctx, r, Expired); err != nil {
		return err
	}
	return c.save(ctx, r)
}

// ExpireOverdue expires a batch of a city's overdue orders, within a change of the catalog.
func (s *Service) ExpireOverdue(ctx context.Context, c *catalog.Change) error {
	return s.within(c).expireOrders(ctx)
}

// OverdueCities lists the cities that have orders to expire.
func (s *Service) OverdueCities(ctx context.Context) ([]int64, error) {
	return s.citiesWithOverdue(ctx, "TRUE")
}

// citiesWithOverdue takes a condition on the orders.
func (s *Service) citiesWithOverdue(ctx context.Context, where string, args ...any) ([]int64, error) {
	return database.Collect(ctx, s.db, database.Column[int64], `SELECT DISTINCT city_id FROM catalog_order WHERE state = 'unpaid' AND pay_by <= ? AND `+where,
		append([]any{s.now()}, args...)...)
}

// expireNow lets a request expire the orders that it is about to depend on, without waiting for the schedule.
func (s *Service) expireNow(ctx context.Context, where string, args ...any) error {
	cities, err := s.citiesWithOverdue(ctx, where, args...)
	for _, id := range cities {
		s.catalog.TryApplyDueChanges(ctx, id)
	}
	return err
}
