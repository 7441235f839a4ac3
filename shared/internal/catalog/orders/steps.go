package orders

import (
	"context"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// canBecome is the order's state machine.
func (from State) canBecome(to State, byStaff bool) bool {
	switch from {
	case Unpaid:
		return to == Paid || to == Cancelled || to == Expired
	case Paid:
		return to == Collected || to == Cancelled && byStaff
	default:
		return false
	}
}

// hasReached is true for a step that already happened. Repeating it changes nothing.
func (from State) hasReached(to State) bool {
	return from == to || from == Collected && to == Paid
}

// stepTo returns the handler that moves an order to a state.
func (s *Service) stepTo(to State) func(context.Context, *catalog.IDPath) (*httpapi.Reply[*Order], error) {
	return func(ctx context.Context, in *catalog.IDPath) (*httpapi.Reply[*Order], error) {
		who := httpapi.Caller(ctx)
		// A payment that came in time isn't made late by waiting for the city's lock.
		arrived := s.now()
		o, err := s.changeOrder(ctx, cityOfOrder(ctx, in.ID), func(c *change) (*Order, error) {
			o, err := loadOrder(ctx, c.Tx, who, in.ID)
			switch {
			case err != nil:
				return nil, err
			case o.State == Unpaid && !arrived.Before(o.PayBy):
				return o, c.moveOrder(ctx, o, Expired)
			case o.State.canBecome(to, who.Has(caller.ScopeOrders)):
				return o, c.moveOrder(ctx, o, to)
			}
			return o, nil
		})
		// The refusal comes after the commit, which may have expired the order.
		if err == nil && !o.State.hasReached(to) {
			err = problem.Conflict("order_"+string(o.State), "order %d is %s, so you can't make it %s", o.ID, o.State, to)
		}
		return httpapi.JSON(o, err)
	}
}

func (c *change) moveOrder(ctx context.Context, o *Order, to State) error {
	if o.State = to; to == Paid {
		o.PaidAt = &c.Now
	} else {
		o.EndedAt = &c.Now
	}
	_, err := c.Tx.ExecContext(ctx, `UPDATE catalog_order SET state = ?, unpaid_place = NULL, paid_at = ?, ended_at = ? WHERE order_id = ?`,
		o.State, o.PaidAt, o.EndedAt, o.ID)
	if err == nil && (to == Cancelled || to == Expired) {
		err = c.MoveStock(ctx, o.lines, +1)
	}
	if err != nil {
		return err
	}
	return c.publishOrder(ctx, o)
}
