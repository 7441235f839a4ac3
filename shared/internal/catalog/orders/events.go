package orders

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/money"
)

// orderEvent is the data of order.<state>. It has neither the pickup code nor the buyer's name or phone.
type orderEvent struct {
	OrderID    int64          `json:"order_id"`
	CityID     int64          `json:"city_id"`
	UserID     int64          `json:"user_id"`
	State      State          `json:"state"`
	Lines      []eventLine    `json:"lines"`
	Total      string         `json:"total"`
	Currency   money.Currency `json:"currency"`
	PickupDate Date           `json:"pickup_date"`
	catalog.SlotTimes
	PayBy     time.Time `json:"pay_by"`
	RefundDue bool      `json:"refund_due,omitempty"`
}

// eventLine leaves out the names, which could take a large order past a message's size.
type eventLine struct {
	catalog.CartItem
	RealPrice string `json:"real_price"`
	Amount    string `json:"amount"`
}

func (c *change) publishOrder(ctx context.Context, o *Order) error {
	lines := lists.Map(o.Lines, func(l Line) eventLine {
		return eventLine{catalog.CartItem{SpecID: l.SpecID, Quantity: l.Quantity}, l.RealPrice, l.Amount}
	})
	refundDue := o.State == Cancelled && o.PaidAt != nil
	data, err := json.Marshal(orderEvent{o.ID, o.CityID, o.UserID, o.State, lines, o.Total, o.Currency, o.PickupDate, o.SlotTimes, o.PayBy, refundDue})
	if err != nil {
		return err
	}
	return c.events.PublishEvent(ctx, c.Tx, event.Event{
		Topic: event.Orders, Type: "order." + string(o.State), Subject: strconv.FormatInt(o.ID, 10), OrderingKey: strconv.FormatInt(o.ID, 10), Time: c.Now,
		Data: data,
	})
}
