package catalog

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// canBecome is the order's state machine.
func (from orderState) canBecome(to orderState, byStaff bool) bool {
	switch from {
	case unpaid:
		return to == paid || to == cancelled || to == expired
	case paid:
		return to == collected || to == cancelled && byStaff
	default:
		return false
	}
}

// hasReached is true for a step that already happened. Repeating it changes nothing.
func (from orderState) hasReached(to orderState) bool {
	return from == to || from == collected && to == paid
}

// stepTo returns the handler that moves an order to a state.
func (s *Service) stepTo(to orderState) func(context.Context, *IDPath) (*httpapi.Reply[*Order], error) {
	return func(ctx context.Context, in *IDPath) (*httpapi.Reply[*Order], error) {
		who := httpapi.Caller(ctx)
		// A payment that came in time isn't made late by waiting for the city's lock.
		arrived := s.now()
		itsCity := func(tx *database.Tx) (int64, error) { return orderTable.cityOf(ctx, tx, in.ID) }
		o, err := s.changeOrder(ctx, itsCity, func(c *change) (*Order, error) {
			o, err := loadOrder(ctx, c.tx, who, in.ID)
			switch {
			case err != nil:
				return nil, err
			case o.State == unpaid && !arrived.Before(o.PayBy):
				return o, c.moveOrder(ctx, o, expired)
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

func (c *change) moveOrder(ctx context.Context, o *Order, to orderState) error {
	if o.State = to; to == paid {
		o.PaidAt = &c.now
	} else {
		o.EndedAt = &c.now
	}
	err := c.exec(ctx, `UPDATE catalog_order SET state = ?, unpaid_place = NULL, paid_at = ?, ended_at = ? WHERE order_id = ?`,
		o.State, o.PaidAt, o.EndedAt, o.ID)
	if err == nil && (to == cancelled || to == expired) {
		err = c.moveStock(ctx, o.lines, +1)
	}
	if err != nil {
		return err
	}
	return c.announceOrder(ctx, o)
}

// expiryBatch is how many orders one transaction expires.
const expiryBatch = 100

// expireOrders expires a batch of the city's overdue orders.
func (c *change) expireOrders(ctx context.Context) error {
	orders, err := loadOrders(ctx, c.tx, `state = 'unpaid' AND city_id = ? AND pay_by <= ? ORDER BY pay_by LIMIT ?`, c.city.ID, c.now, expiryBatch)
	if err != nil {
		return err
	}
	for _, o := range orders {
		if err := c.moveOrder(ctx, o, expired); err != nil {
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
		s.tryPassTime(ctx, id)
	}
	return err
}

// orderEvent is the data of order.<state>. It has neither the pickup code nor the buyer's name or phone.
type orderEvent struct {
	OrderID    int64          `json:"order_id"`
	CityID     int64          `json:"city_id"`
	UserID     int64          `json:"user_id"`
	State      orderState     `json:"state"`
	Lines      []eventLine    `json:"lines"`
	Total      string         `json:"total"`
	Currency   money.Currency `json:"currency"`
	PickupDate date           `json:"pickup_date"`
	SlotTimes
	PayBy     time.Time `json:"pay_by"`
	RefundDue bool      `json:"refund_due,omitempty"`
}

// eventLine leaves out the names, which could take a large order past a message's size.
type eventLine struct {
	CartItem
	RealPrice string `json:"real_price"`
	Amount    string `json:"amount"`
}

func (c *change) announceOrder(ctx context.Context, o *Order) error {
	lines := mapped(o.Lines, func(l Line) eventLine { return eventLine{CartItem{l.SpecID, l.Quantity}, l.RealPrice, l.Amount} })
	refundDue := o.State == cancelled && o.PaidAt != nil
	return c.events.PublishEvent(ctx, c.tx, event.Event{
		Topic: event.Orders, Type: "order." + string(o.State), Subject: decimal(o.ID), OrderingKey: decimal(o.ID), Time: c.now,
		Data: toJSON(orderEvent{o.ID, o.CityID, o.UserID, o.State, lines, o.Total, o.Currency, o.PickupDate, o.SlotTimes, o.PayBy, refundDue}),
	})
}
