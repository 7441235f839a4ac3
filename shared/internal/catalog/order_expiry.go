package catalog

import "context"

// ExpiryBatch is how many orders one transaction expires.
const ExpiryBatch = 100

// expireOrders expires a batch of the city's overdue orders.
func (c *Change) expireOrders(ctx context.Context) error {
	orders, err := loadOrders(ctx, c.Tx, `state = 'unpaid' AND city_id = ? AND pay_by <= ? ORDER BY pay_by LIMIT ?`, c.City.ID, c.Now, ExpiryBatch)
	if err != nil {
		return err
	}
	for _, o := range orders {
		if err := c.moveOrder(ctx, o, Expired); err != nil {
			return err
		}
	}
	return nil
}

// citiesWithOverdue takes a condition on the orders.
func (s *Service) citiesWithOverdue(ctx context.Context, where string, args ...any) ([]int64, error) {
	return selectIDs(ctx, s.db, `SELECT DISTINCT city_id FROM catalog_order WHERE state = 'unpaid' AND pay_by <= ? AND `+where,
		append([]any{s.now()}, args...)...)
}

// expireOverdue lets a request expire the orders that it is about to depend on, without waiting for the schedule.
func (s *Service) expireOverdue(ctx context.Context, where string, args ...any) error {
	cities, err := s.citiesWithOverdue(ctx, where, args...)
	for _, id := range cities {
		s.TryApplyDueChanges(ctx, id)
	}
	return err
}
