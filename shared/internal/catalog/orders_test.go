package catalog

import (
	"cmp"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// order books tomorrow's 16:00 slot, which has no limit in a furnished city.
func (s *shop) order(userID int, cityID int64, cart ...CartItem) response {
	return s.book(userID, cityID, tomorrow, "16:00", cart...)
}

func (s *shop) book(userID int, cityID int64, day, begin string, cart ...CartItem) response {
	return s.buyer(userID).Post(path("/cities/%d/orders", cityID), NewOrder{Items: cart, PickupDate: day, BeginTime: begin})
}

func (s *shop) stock(specID int64) int64 {
	s.t.Helper()
	return *items[Spec](s.staff.Get(path("/specs?ids=%d", specID)))[0].Stock
}

func (s *shop) availability(day string) Availability {
	s.t.Helper()
	return ok[Availability](s.public.Get(path("/cities/1/availability?date=%s", day)))
}

func (s *shop) orderEventTypes() []string {
	return mapped(s.events(event.Orders), func(e event.Event) string { return e.Type })
}

// The specs of the first furnished city.
var (
	counted   = CartItem{SpecID: 1, Quantity: 1} // 6.72, 5 in stock
	uncounted = CartItem{SpecID: 2, Quantity: 1} // 12.00
)

func newFurnishedShop(t *testing.T) *shop {
	t.Helper()
	s := newShop(t)
	s.furnish(s.addCity())
	return s
}

func TestAnOrderKeepsItsLinesAsSoldFromPlacingToCollection(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.addSale(1, "5", 0, time.Minute)

	placed := created[Order](s.order(7, 1, CartItem{1, 2}, uncounted))
	require.Equal(t, Line{1, 1, "白萝卜", "小份", "", "5.00", 2, "10.00"}, placed.Lines[0])
	require.Equal(t, []any{unpaid, "22.00", "18:00", opening.Add(30 * time.Minute), Customer{"Buyer 7", "+15550007"}},
		[]any{placed.State, placed.Total, placed.EndTime, placed.PayBy, placed.Customer})
	require.Regexp(t, `^\d{6}$`, placed.PickupCode)
	require.Equal(t, placed, ok[Order](s.buyer(7).Get(path("/orders/%d", placed.ID))))
	s.staff.Delete(path("/products/1")).Expect(http.StatusNoContent)

	s.counter.Post(path("/orders/1/collected"), nil).ExpectProblem(http.StatusConflict, "order_unpaid")
	for _, step := range []string{"paid", "paid", "collected", "collected", "paid"} {
		require.Equal(t, placed.Lines, ok[Order](s.counter.Post(path("/orders/1/%s", step), nil)).Lines)
	}
	s.counter.Post(path("/orders/1/cancel"), nil).ExpectProblem(http.StatusConflict, "order_collected")

	require.Equal(t, []string{"order.unpaid", "order.paid", "order.collected"}, s.orderEventTypes())
	last := s.events(event.Orders)[2]
	require.Equal(t, "1", last.OrderingKey)
	require.JSONEq(t, `{"order_id": 1, "city_id": 1, "user_id": 7, "state": "collected", "total": "22.00", "currency": "CNY",
		"lines": [{"spec_id": 1, "quantity": 2, "real_price": "5.00", "amount": "10.00"}, {"spec_id": 2, "quantity": 1, "real_price": "12.00", "amount": "12.00"}],
		"pickup_date": "2030-03-02", "begin_time": "16:00", "end_time": "18:00", "pay_by": "2030-03-01T04:30:00Z"}`, string(last.Data))
}

func TestTwentyBuyersAtOnceGetTwoPlacesOrTheLastTwoInStock(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.patchSpec(1, object{"stock": 2})

	require.Equal(t, map[string]int{"201": 2, "slot_full": 18}, atOnce(20, func(i int) response { return s.book(i+1, 1, tomorrow, "08:00", uncounted) }))
	require.Zero(t, *s.availability(tomorrow).Items[0].PlacesLeft)
	require.Equal(t, 2, *s.availability("2030-03-03").Items[0].PlacesLeft)

	require.Equal(t, map[string]int{"201": 2, "out_of_stock": 18}, atOnce(20, func(i int) response { return s.order(i+1, 1, counted) }))
	require.Zero(t, s.stock(1))
}

func TestARefusedOrderTakesNothing(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	foreign := s.addProduct(s.addCity(), "Elsewhere", "1").Specs[0].ID
	s.patchSpec(2, object{"on_sale": false})

	s.order(7, 1, CartItem{1, 3}, CartItem{1, 3}).ExpectProblem(http.StatusConflict, "out_of_stock")
	s.order(7, 1, counted, uncounted).ExpectProblem(http.StatusConflict, "not_on_sale")
	s.order(7, 1, counted, CartItem{foreign, 1}).ExpectProblem(http.StatusUnprocessableEntity, "unknown_spec")
	s.book(7, 1, tomorrow, "09:00", counted).ExpectProblem(http.StatusUnprocessableEntity, "unknown_slot")
	detail := s.buyer(7).Post(path("/cities/1/orders"), NewOrder{[]CartItem{counted}, tomorrow, "08:00", new("6.71")}).ExpectProblem(http.StatusConflict, "price_changed")
	require.Equal(t, "expected_total: the total is now 6.72", detail)

	require.EqualValues(t, 5, s.stock(1))
	require.Equal(t, 2, *s.availability(tomorrow).Items[0].PlacesLeft)
	require.Empty(t, s.orderEventTypes())
}

func TestAnOrderMovesVersionsOnlyWhenASpecSellsOutOrComesBack(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	before := s.dump()
	want := s.versions(1).Versions

	created[Order](s.order(7, 1, CartItem{1, 4}, uncounted))
	require.Equal(t, before, s.dump())

	last := created[Order](s.order(7, 1, counted))
	want.Product++
	require.Equal(t, want, s.versions(1).Versions)
	require.False(t, s.product(1).Specs[0].Available)

	ok[Order](s.buyer(7).Post(path("/orders/%d/cancel", last.ID), nil))
	want.Product++
	require.Equal(t, want, s.versions(1).Versions)
	require.True(t, s.product(1).Specs[0].Available)

	ok[Order](s.buyer(7).Post(path("/orders/1/cancel"), nil))
	require.Equal(t, want, s.versions(1).Versions)
	require.EqualValues(t, 5, s.stock(1))
}

func TestAnUnpaidOrderGivesBackItsStockAndPlaceWhoeverNoticesFirst(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	for name, notice := range map[string]func(id int64){
		"the schedule": func(int64) { s.refresh() },
		"a quote":      func(int64) { require.True(t, s.quoteFor(1, counted).Lines[0].Available) },
		"the slots":    func(int64) { require.Equal(t, 2, *s.availability(tomorrow).Items[0].PlacesLeft) },
		"its buyer":    func(id int64) { require.Equal(t, expired, ok[Order](s.buyer(7).Get(path("/orders/%d", id))).State) },
		"a list":       func(int64) { require.Empty(t, items[Order](s.counter.Get(path("/orders?state=unpaid")))) },
		"a payment": func(id int64) {
			s.counter.Post(path("/orders/%d/paid", id), nil).ExpectProblem(http.StatusConflict, "order_expired")
		},
	} {
		o := created[Order](s.book(7, 1, tomorrow, "08:00", CartItem{1, 5}))
		s.wait(30*time.Minute - time.Microsecond)
		s.refresh()
		require.Zero(t, s.stock(1), name)

		s.wait(time.Microsecond)
		notice(o.ID)
		require.EqualValues(t, 5, s.stock(1), name)
		require.Equal(t, "1", s.hash("spec_id:1")["available"], name)
		types := s.orderEventTypes()
		require.Equal(t, []string{"order.unpaid", "order.expired"}, types[len(types)-2:], name)
	}
}

func TestTheScheduleExpiresMoreThanOneBatch(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	for i := range expiryBatch + 1 {
		s.order(i+1, 1, uncounted).Expect(http.StatusCreated)
	}
	s.wait(time.Hour)
	s.refresh()
	require.Len(t, s.orderEventTypes(), 2*(expiryBatch+1))
}

func TestPayingRacesExpiryWithOneOutcome(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	// The payment's clock says that it is in time, and the schedule's that it isn't.
	late := s.otherProcess(func(c *Config) { c.Now = func() time.Time { return s.now().Add(time.Hour) } })
	s.patchSpec(1, object{"stock": 100})
	left := int64(100)

	for i := range 20 {
		o := created[Order](s.order(i+1, 1, counted))
		done := make(chan error)
		go func() { done <- late.passAllTime(t.Context()) }()
		payment := s.counter.Post(path("/orders/%d/paid", o.ID), nil)
		require.NoError(t, <-done)

		state := ok[Order](s.counter.Get(path("/orders/%d", o.ID))).State
		if state == paid {
			payment.Expect(http.StatusOK)
			left--
		} else {
			payment.ExpectProblem(http.StatusConflict, "order_expired")
		}
		require.Equal(t, left, s.stock(1))
		require.Equal(t, []string{"order.unpaid", "order." + string(state)}, s.orderEventTypes()[2*i:])
	}
}

func TestOnlyStaffCancelAPaidOrderAndARefundIsThenDue(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	created[Order](s.order(7, 1, counted, uncounted))
	s.buyer(7).Post(path("/orders/1/paid"), nil).ExpectProblem(http.StatusForbidden, "forbidden")
	ok[Order](s.counter.Post(path("/orders/1/paid"), nil))
	s.buyer(7).Post(path("/orders/1/cancel"), nil).ExpectProblem(http.StatusConflict, "order_paid")
	s.staff.Delete(path("/cities/1")).ExpectProblem(http.StatusConflict, "order_open")
	s.patchSpec(2, object{"stock": 3})

	for range 2 {
		require.Equal(t, cancelled, ok[Order](s.counter.Post(path("/orders/1/cancel"), nil)).State)
	}

	// Stock that the order never took is not given back.
	require.Equal(t, []int64{5, 3}, []int64{s.stock(1), s.stock(2)})
	require.Len(t, s.orderEventTypes(), 3)
	require.Contains(t, string(s.events(event.Orders)[2].Data), `"refund_due":true`)
	s.counter.Post(path("/orders/1/paid"), nil).ExpectProblem(http.StatusConflict, "order_cancelled")
	s.staff.Delete(path("/cities/1")).Expect(http.StatusNoContent)
	require.Equal(t, cancelled, ok[Order](s.buyer(7).Get(path("/orders/1"))).State)
}

func TestABuyerHoldsThreeUnpaidOrdersAcrossAllCities(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	other, _ := s.furnish(s.addCity())
	carts := []CartItem{uncounted, {other.Specs[1].ID, 1}}
	hasOpenOrder := func() bool {
		open, err := s.HasOpenOrder(t.Context(), s.db, 7)
		require.NoError(t, err)
		return open
	}

	require.Equal(t, map[string]int{"201": 3, "too_many_unpaid": 7}, atOnce(10, func(i int) response { return s.order(7, int64(1+i%2), carts[i%2]) }))
	require.True(t, hasOpenOrder())

	s.wait(time.Hour)
	require.False(t, hasOpenOrder())
	for range maxUnpaidOrders {
		created[Order](s.order(7, 1, uncounted))
	}
}

func TestAnIdempotencyKeyPlacesOneOrder(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	place := func(userID int, quantity int64) response {
		return s.buyer(userID).With("Idempotency-Key", "k").Post(path("/cities/1/orders"), NewOrder{Items: []CartItem{{1, quantity}}, PickupDate: tomorrow, BeginTime: "08:00"})
	}
	require.Equal(t, map[string]int{"201": 5}, atOnce(5, func(int) response { return place(7, 2) }))
	require.Equal(t, ok[Order](s.buyer(7).Get(path("/orders/1"))), created[Order](place(7, 2)))
	require.EqualValues(t, 3, s.stock(1))

	place(7, 1).ExpectProblem(http.StatusConflict, "idempotency_key_reused")
	require.EqualValues(t, 8, created[Order](place(8, 2)).UserID)
}

func TestBuyersSeeTheirOwnOrdersAndTheCounterFiltersAll(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	first := created[Order](s.book(7, 1, tomorrow, "08:00", uncounted))
	created[Order](s.book(8, 1, today, "16:00", uncounted))
	ok[Order](s.counter.Post(path("/orders/1/paid"), nil))
	created[Order](s.book(7, 1, tomorrow, "16:00", uncounted))
	list := func(client testenv.Client, query string) []int64 {
		return mapped(allPages[Order](client, path("/orders?limit=1&%s", query)), func(o Order) int64 { return o.ID })
	}

	require.Equal(t, []int64{3, 1}, list(s.buyer(7), ""))
	s.buyer(8).Get(path("/orders/1")).ExpectProblem(http.StatusNotFound, "not_found")
	s.buyer(8).Post(path("/orders/1/cancel"), nil).ExpectProblem(http.StatusNotFound, "not_found")
	s.staff.Get(path("/orders")).ExpectProblem(http.StatusForbidden, "forbidden")
	for query, want := range map[string][]int64{
		"city_id=1":               {3, 2, 1},
		"city_id=2":               {},
		"pickup_date=" + tomorrow: {3, 1},
		"begin_time=16:00":        {3, 2},
		"state=paid":              {1},
		"begin_time=8:00&pickup_code=" + first.PickupCode: {1},
	} {
		require.Equal(t, want, list(s.counter, query), query)
	}
}

func TestListingAndBookingAgreeAroundTheCutoffAndMidnight(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.staff.Put(path("/cities/1/config"), object{"order_time_line": "22:00", "order_days_ahead": "2"}).Expect(http.StatusOK)
	s.staff.Put(path("/cities/1/pickup-slots"), object{"items": []SlotTimes{{"08:00", "10:00"}, {"23:00", "24:00"}}}).Expect(http.StatusOK)
	buyer := 0

	// Each word is a day from February 28, and says which slots are open: Morning, Night or none.
	for _, c := range []struct{ inShanghai, want string }{
		{"2030-03-01T21:59", "- N MN MN - "},
		{"2030-03-01T22:01", "- - MN MN - "},
		{"2030-03-01T23:59", "- - MN MN - "},
		{"2030-03-02T00:01", "- - MN MN MN "},
		{"2030-03-02T10:00", "- - N MN MN "},
	} {
		instant, err := time.Parse(time.RFC3339, c.inShanghai+":00+08:00")
		require.NoError(t, err)
		s.wait(instant.Sub(s.now()))
		letters := map[string]string{"08:00": "M", "23:00": "N"}
		var listed, booked string
		for _, day := range []string{"2030-02-28", today, tomorrow, "2030-03-03", "2030-03-04"} {
			var listedToday, bookedToday string
			for _, slot := range s.availability(day).Items {
				listedToday += letters[slot.BeginTime]
			}
			for _, begin := range []string{"08:00", "23:00"} {
				if buyer++; s.book(buyer, 1, day, begin, uncounted).Status == http.StatusCreated {
					bookedToday += letters[begin]
				}
			}
			listed, booked = listed+cmp.Or(listedToday, "-")+" ", booked+cmp.Or(bookedToday, "-")+" "
		}
		require.Equal(t, c.want, listed, c.inShanghai)
		require.Equal(t, c.want, booked, c.inShanghai)
	}
	require.Equal(t, date(tomorrow), s.availability("").Date)
}
