package orders

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// State is where an order is in its life.
type State string

// The states. The last three are final.
const (
	Unpaid    State = "unpaid"
	Paid      State = "paid"
	Collected State = "collected"
	Cancelled State = "cancelled"
	Expired   State = "expired"
)

// Order is groceries to be collected in one slot.
type Order struct {
	ID         int64          `json:"order_id"`
	CityID     int64          `json:"city_id"`
	UserID     int64          `json:"user_id"`
	State      State          `json:"state" enum:"unpaid,paid,collected,cancelled,expired"`
	Lines      []Line         `json:"lines" doc:"As sold."`
	Total      string         `json:"total"`
	Currency   money.Currency `json:"currency"`
	PickupDate Date           `json:"pickup_date" format:"date"`
	catalog.SlotTimes
	PickupCode string     `json:"pickup_code" doc:"Unique in its city on its date."`
	PayBy      time.Time  `json:"pay_by"`
	CreatedAt  time.Time  `json:"created_at"`
	PaidAt     *time.Time `json:"paid_at"`
	EndedAt    *time.Time `json:"ended_at" doc:"When it was collected, cancelled or found expired."`
	Customer   Customer   `json:"customer"`

	lines []catalog.CartLine
}

// Customer is the buyer as their account is now. An erased account leaves it empty.
type Customer struct {
	Name  string `json:"name"`
	Phone string `json:"phone"`
}

// maxLinesLoaded is more lines than one reply can hold, so a page always ends
// before an order whose lines were cut off.
const maxLinesLoaded = 40_000

// loadOrders takes the rest of a query that gives orders newest first.
func loadOrders(ctx context.Context, q database.Querier, where string, args ...any) ([]*Order, error) {
	orders, err := database.Collect(ctx, q, scanOrder, `
		SELECT order_id, city_id, user_id, state, total, currency, pickup_date, begin_minute, end_minute,
			pickup_code, pay_by, created_at, paid_at, ended_at
		FROM catalog_order WHERE `+where, args...)
	if err != nil || len(orders) == 0 {
		return nil, err
	}
	byID := map[int64]*Order{}
	in, ids := database.In(lists.Map(orders, func(o *Order) int64 { byID[o.ID] = o; return o.ID }))
	return orders, database.Each(ctx, q, func(row database.Row) error {
		var id int64
		var l catalog.CartLine
		if err := row.Scan(&id, &l.SpecID, &l.ProductID, &l.ProductName, &l.SpecName, &l.SKU, &l.Price, &l.Quantity, &l.TakesStock); err != nil {
			return err
		}
		byID[id].addLine(l)
		return nil
	}, `
		SELECT order_id, spec_id, city_product_id, city_product_name, spec_name, sku, real_price, quantity, took_stock
		FROM catalog_order_line WHERE order_id IN `+in+` ORDER BY order_id DESC, line_number LIMIT ?`, append(ids, maxLinesLoaded)...)
}

func scanOrder(row database.Row) (*Order, error) {
	var o Order
	var total money.Amount
	var day time.Time
	var begin, end catalog.TimeOfDay
	err := row.Scan(&o.ID, &o.CityID, &o.UserID, &o.State, &total, &o.Currency, &day, &begin, &end,
		&o.PickupCode, &o.PayBy, &o.CreatedAt, &o.PaidAt, &o.EndedAt)
	o.Total, o.PickupDate, o.SlotTimes = o.Currency.Format(total), dateAt(day), catalog.SlotTimes{BeginTime: begin.String(), EndTime: end.String()}
	return &o, err
}

func (o *Order) addLine(l catalog.CartLine) {
	o.lines, o.Lines = append(o.lines, l), append(o.Lines, showLine(l, o.Currency))
}

// loadOrder gives a buyer a 404 for someone else's order.
func loadOrder(ctx context.Context, q database.Querier, who caller.Caller, id int64) (*Order, error) {
	orders, err := loadOrders(ctx, q, `order_id = ? AND (user_id = ? OR ?)`, id, who.UserID, who.Has(caller.ScopeOrders))
	if err != nil {
		return nil, err
	}
	if len(orders) == 0 {
		return nil, noSuchOrder(id)
	}
	return orders[0], nil
}

func noSuchOrder(id int64) error { return problem.NotFound("there is no order %d", id) }

// cityOfOrder needs no lock, as an order never moves to another city.
func cityOfOrder(ctx context.Context, id int64) catalog.CityPicker {
	return func(tx *database.Tx) (int64, error) {
		cityID, err := database.Column[int64](tx.QueryRowContext(ctx, `SELECT city_id FROM catalog_order WHERE order_id = ?`, id))
		return cityID, database.OrAbsent(err, noSuchOrder(id))
	}
}

func (s *Service) addCustomers(ctx context.Context, q database.Querier, orders ...*Order) error {
	profiles, err := s.directory.Profiles(ctx, q, lists.Map(orders, func(o *Order) int64 { return o.UserID }))
	for _, o := range orders {
		o.Customer = Customer{profiles[o.UserID].Name, profiles[o.UserID].Phone}
	}
	return err
}

func (s *Service) getOrder(ctx context.Context, in *catalog.IDPath) (*httpapi.Reply[*Order], error) {
	if err := s.expireNow(ctx, "order_id = ?", in.ID); err != nil {
		return nil, err
	}
	o, err := loadOrder(ctx, s.db, httpapi.Caller(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(o, s.addCustomers(ctx, s.db, o))
}

// OrderFilter narrows a list of orders.
type OrderFilter struct {
	CityID     int64  `query:"city_id" minimum:"1"`
	PickupDate string `query:"pickup_date" example:"2027-01-31"`
	BeginTime  string `query:"begin_time" example:"08:00"`
	State      string `query:"state" enum:"unpaid,paid,collected,cancelled,expired"`
	PickupCode string `query:"pickup_code" maxLength:"64"`
}

func (s *Service) listOrders(ctx context.Context, in *struct {
	OrderFilter
	cursor.Params
}) (*httpapi.Reply[cursor.Page[*Order]], error) {
	before, cursorErr := cursor.After[int64](in.Params)
	day, dayErr := parseDate("pickup_date", cmp.Or(in.PickupDate, "2000-01-01"))
	begin, beginErr := catalog.ParseTimeOfDay("begin_time", cmp.Or(in.BeginTime, "00:00"))
	if err := cmp.Or(cursorErr, dayErr, beginErr); err != nil {
		return nil, err
	}
	who := httpapi.Caller(ctx)
	var where database.Conditions
	where.AddIf(!who.Has(caller.ScopeOrders), "user_id = ?", who.UserID)
	where.AddIf(in.CityID != 0, "city_id = ?", in.CityID)
	if err := s.expireNow(ctx, where.SQL(), where.Args()...); err != nil {
		return nil, err
	}
	where.AddIf(in.PickupDate != "", "pickup_date = ?", day)
	where.AddIf(in.BeginTime != "", "begin_minute = ?", begin)
	where.AddIf(in.State != "", "state = ?", in.State)
	where.AddIf(in.PickupCode != "", "pickup_code = ?", strings.TrimSpace(in.PickupCode))
	where.AddIf(before != 0, "order_id < ?", before)
	orders, err := loadOrders(ctx, s.db, where.SQL()+` ORDER BY order_id DESC LIMIT ?`, where.Args(in.Limit+1)...)
	if err != nil {
		return nil, err
	}
	if err := s.addCustomers(ctx, s.db, orders...); err != nil {
		return nil, err
	}
	return httpapi.JSON(cursor.Cut(in.Params, orders, func(o *Order) int64 { return o.ID }))
}

// HasOpenOrder reports whether an account has an order to pay for or to collect.
func (s *Service) HasOpenOrder(ctx context.Context, q database.Querier, userID int64) (bool, error) {
	return hasOpenOrder(ctx, q, "user_id", userID, s.now())
}

// RequireNoneOpen refuses the deletion of a city that has orders to pay for or to collect.
func (s *Service) RequireNoneOpen(ctx context.Context, c *catalog.Change) error {
	// An overdue order still counts here, as nothing can expire it once its city is gone.
	open, err := hasOpenOrder(ctx, c.Tx, "city_id", c.City.ID, time.Unix(0, 0))
	if err == nil && open {
		return problem.Conflict("order_open", "the city has orders that are unpaid or not yet collected; close it instead")
	}
	return err
}

func hasOpenOrder(ctx context.Context, q database.Querier, column string, id int64, now time.Time) (bool, error) {
	return database.Column[bool](q.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM catalog_order WHERE `+column+` = ? AND (state = 'paid' OR state = 'unpaid' AND pay_by > ?))`, id, now))
}
