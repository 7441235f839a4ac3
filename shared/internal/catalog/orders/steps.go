package orders

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/etag"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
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

// step moves an order to a state, if the caller still sees it as it is.
func (s *Service) step(ctx context.Context, in OrderPath, to State) (*etag.Reply[*Order], error) {
	return tagged(s.changeOrder(ctx, in.ID, "order."+string(to), func(c *change, r *record) error {
		if err := in.Require(r.stamp()); err != nil || r.state.hasReached(to) {
			return err
		}
		if !r.state.canBecome(to, httpapi.Caller(ctx).InCity(caller.ScopeOrders, r.cityID)) {
			return r.wrongState("make it " + string(to))
		}
		return c.move(ctx, r, to)
	}))
}

// cancel refuses any field: a caller who sends lines means to cancel only those.
func (s *Service) cancel(ctx context.Context, in *struct {
	OrderPath
	Body *struct{}
}) (*etag.Reply[*Order], error) {
	return s.step(ctx, in.OrderPath, Cancelled)
}

func (s *Service) collect(ctx context.Context, in *OrderPath) (*etag.Reply[*Order], error) {
	return s.step(ctx, *in, Collected)
}

// move changes the record and publishes the event. Its caller saves the record.
func (c *change) move(ctx context.Context, r *record, to State) error {
	if r.state = to; to == Paid {
		r.paidAt, r.paidInLedger = &c.Now, true
	} else {
		r.endedAt = &c.Now
	}
	if to.isCalledOff() {
		if err := c.MoveStock(ctx, stockIn(r.bag(), +1)); err != nil {
			return err
		}
	}
	return c.publish(ctx, string(to), r.event())
}
