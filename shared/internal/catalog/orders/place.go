package orders

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/idempotency"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/platform/ratelimit"
)

// NewOrder is the request to order.
type NewOrder struct {
	Items         []catalog.CartItem `json:"items" minItems:"1" maxItems:"200"`
	PickupDate    string             `json:"pickup_date" example:"2027-01-31"`
	BeginTime     string             `json:"begin_time" example:"08:00"`
	ExpectedTotal *string            `json:"expected_total,omitempty" doc:"The total that the buyer saw. If it has changed, the reply is 409 price_changed."`
}

// MaxUnpaidOrders is how many unpaid orders one buyer may hold, in all cities.
const MaxUnpaidOrders = 3

// orderRate keeps one account from flooding a city with orders that it cancels at once.
var orderRate = ratelimit.Limit{Name: "orders", Calls: 120, Per: time.Minute}

func (s *Service) placeOrder(ctx context.Context, in *struct {
	catalog.CityPath
	idempotency.Header
	Body NewOrder
}) (*httpapi.Reply[*Order], error) {
	buyer := httpapi.Caller(ctx).UserID
	if err := s.limiter.Allow(ctx, orderRate, strconv.FormatInt(buyer, 10)); err != nil {
		return nil, err
	}
	// An overdue order in another city would count against the buyer's three.
	if err := s.expireNow(ctx, "user_id = ?", buyer); err != nil {
		return nil, err
	}
	request := idempotency.Request{Scope: "order:" + strconv.FormatInt(buyer, 10), Key: in.IdempotencyKey, Body: []any{in.CityID, in.Body}}
	return httpapi.JSON(s.changeOrder(ctx, catalog.TheCity(in.CityID), func(c *change) (*Order, error) {
		return idempotency.Once(ctx, c.Tx, request, func() (*Order, error) { return c.placeOrder(ctx, buyer, in.Body) })
	}))
}

// placeOrder prices the cart, and takes its stock and a place in the slot.
func (c *change) placeOrder(ctx context.Context, buyer int64, request NewOrder) (*Order, error) {
	if !c.City.Open {
		return nil, problem.NotFound("there is no city %d", c.City.ID)
	}
	if err := c.expireOrders(ctx); err != nil {
		return nil, err
	}
	cal, err := loadCalendar(ctx, c.View())
	day, dayErr := parseDate("pickup_date", request.PickupDate)
	begin, beginErr := catalog.ParseTimeOfDay("begin_time", request.BeginTime)
	slot, slotErr := cal.slotAt(day, begin)
	if err := cmp.Or(err, dayErr, beginErr, slotErr); err != nil {
		return nil, err
	}
	lines, total, err := c.View().PriceCart(ctx, request.Items)
	if err := cmp.Or(err, requireSellable(lines), c.requireTotal(request.ExpectedTotal, total), c.requirePlace(ctx, day, slot)); err != nil {
		return nil, err
	}
	o := &Order{
		CityID: c.City.ID, UserID: buyer, State: Unpaid, Total: c.City.Currency.Format(total), Currency: c.City.Currency,
		PickupDate: day, SlotTimes: slot.SlotTimes, PayBy: catalog.Storable(c.Now.Add(cal.rules.HoldFor)), CreatedAt: c.Now,
	}
	for _, l := range lines {
		o.addLine(l)
	}
	if err := c.insertOrder(ctx, o, total, slot); err != nil {
		return nil, err
	}
	if err := c.MoveStock(ctx, lines, -1); err != nil {
		return nil, err
	}
	return o, c.publishOrder(ctx, o)
}

func requireSellable(lines []catalog.CartLine) error {
	for i, l := range lines {
		switch l.Fault {
		case catalog.UnknownSpec:
			return problem.New(http.StatusUnprocessableEntity, string(l.Fault), "this city has no spec %d", l.SpecID).At(catalog.Element("items", i, "spec_id"))
		case catalog.NotOnSale:
			return problem.Conflict(string(l.Fault), "%s (spec %d) is not on sale", l.ProductName, l.SpecID).At(catalog.Element("items", i, "spec_id"))
		case catalog.OutOfStock:
			return problem.Conflict(string(l.Fault), "there is not enough of %s (spec %d)", l.ProductName, l.SpecID).At(catalog.Element("items", i, "quantity"))
		}
	}
	return nil
}

func (c *change) requireTotal(expected *string, total money.Amount) error {
	if expected == nil {
		return nil
	}
	seen, err := c.City.Currency.Parse(*expected)
	if err != nil {
		return problem.Invalid("expected_total", "%v", err)
	}
	if seen != total {
		return problem.Conflict("price_changed", "the total is now %s", c.City.Currency.Format(total)).At("expected_total")
	}
	return nil
}

func (c *change) requirePlace(ctx context.Context, day Date, slot catalog.Slot) error {
	if slot.Capacity == nil {
		return nil
	}
	open, err := openSlots(ctx, c.View(), day, []catalog.Slot{slot})
	if err == nil && *open[0].PlacesLeft == 0 {
		return problem.Conflict("slot_full", "the slot at %s on %s is full", slot.BeginTime, day).At("begin_time")
	}
	return err
}

// codeAttempts is how many pickup codes may turn out taken. It runs out only if nearly all are.
const codeAttempts = 100

// insertOrder lets unique keys pick the pickup code and one of the buyer's unpaid
// places. The city's lock can't guard those places, as they are shared by all cities.
func (c *change) insertOrder(ctx context.Context, o *Order, total money.Amount, slot catalog.Slot) (err error) {
	for place, attempt := 1, 1; ; attempt++ {
		o.PickupCode = newPickupCode()
		o.ID, err = database.Insert(ctx, c.Tx, `
			INSERT INTO catalog_order (city_id, user_id, state, total, currency, pickup_date, begin_minute, end_minute,
				pickup_code, unpaid_place, pay_by, created_at) VALUES `+database.Values(1, 12),
			o.CityID, o.UserID, o.State, total, o.Currency, o.PickupDate, slot.Begin, slot.End, o.PickupCode, place, o.PayBy, o.CreatedAt)
		if database.IsDuplicateOf(err, "three_unpaid") {
			place++
		}
		switch {
		case err == nil:
			return c.insertLines(ctx, o)
		case !database.IsDuplicate(err):
			return err
		case place > MaxUnpaidOrders:
			return problem.Conflict("too_many_unpaid", "you have %d unpaid orders; pay for or cancel one first", MaxUnpaidOrders)
		case attempt == codeAttempts:
			return problem.Conflict("slot_full", "the city has no pickup code left on %s", o.PickupDate).At("pickup_date")
		}
	}
}

// newPickupCode returns six digits that can't be guessed from other orders'.
func newPickupCode() string {
	var random [8]byte
	_, _ = rand.Read(random[:]) // It never fails.
	return fmt.Sprintf("%06d", binary.BigEndian.Uint64(random[:])%1_000_000)
}

func (c *change) insertLines(ctx context.Context, o *Order) error {
	number := 0
	return database.BulkInsert[catalog.CartLine]{
		Into:    "catalog_order_line",
		Columns: "order_id, line_number, spec_id, city_product_id, city_product_name, spec_name, sku, real_price, quantity, took_stock",
		Values: func(l catalog.CartLine) []any {
			number++
			return []any{o.ID, number, l.SpecID, l.ProductID, l.ProductName, l.SpecName, l.SKU, l.Price, l.Quantity, l.TakesStock}
		},
	}.Run(ctx, c.Tx, o.lines)
}
