package dispatch_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/dispatch"
	"github.com/kerb/kerb/shared/internal/dispatch/bookings"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// As the test of random interleavings, with bookings, guests, assignment, arrivals and no-shows.
func TestRandomInterleavingsAtTheDeskNeverOpenOrChargeTwice(t *testing.T) {
	t.Parallel()
	w := &world{city: newCity(t), random: rand.New(rand.NewPCG(7, 0))}
	w.openArea("town", centre, object{"tariff": object{
		"base": "3", "per_km": "2", "per_minute": "0", "minimum": "5", "per_wait_minute": "0.60", "free_wait_seconds": 1, "no_show_fee": "7",
	}})
	for range 3 {
		w.drivers, w.passengers = append(w.drivers, w.register("driver").readyAt(centre)), append(w.passengers, w.register("passenger"))
	}
	// The scheduler decides how soon all of these have happened.
	const covered = `SELECT EXISTS (SELECT 1 FROM OBO_TABLE_ORDER WHERE booking_id IS NOT NULL)
		AND EXISTS (SELECT 1 FROM OBO_TABLE_ORDER WHERE guest AND accepted_at IS NOT NULL)
		AND (SELECT COUNT(DISTINCT step) FROM dispatch_step WHERE step IN ('assigned', 'no_show')) = 2`
	for bursts := 0; bursts < 40 || w.count(covered) == 0; bursts++ {
		require.Less(t, bursts, 800, "no booking was due, no guest or assignment taken, or no passenger absent")
		w.burst(w.randomDeskCall)
		w.pass(time.Second)
		w.round()
		w.check()
	}
	w.checkBookingsAndFees()
}

// randomDeskCall often races a call with its own repeat, or with its rival.
func (w *world) randomDeskCall(logins *[]*person) func() testenv.Response {
	driver, passenger := w.oneOf(w.drivers), w.oneOf(w.passengers)
	dueSoon := 15*time.Minute + time.Duration(w.random.IntN(5))*time.Second
	race := func(calls ...func() testenv.Response) func() testenv.Response {
		return func() testenv.Response {
			return slices.MaxFunc(atOnce(calls...), func(a, b testenv.Response) int { return a.Status - b.Status })
		}
	}
	switch roll := w.random.IntN(100); {
	case roll < 4:
		return func() testenv.Response { return w.tryToBook(passenger.Client, journey(centre), dueSoon) }
	case roll < 6:
		return func() testenv.Response { return w.tryToBook(w.admin, forGuest(centre), dueSoon) }
	case roll < 10:
		return func() testenv.Response { return w.admin.Post(api+"/rides", forGuest(centre)) }
	case roll < 13:
		path := api + "/bookings/" + strconv.Itoa(1+w.random.IntN(8)) + "/cancel"
		return func() testenv.Response { return w.admin.Post(path, nil) }
	case roll < 60 || len(w.open) == 0:
		return w.randomCall(logins)
	}
	ride := w.open[w.random.IntN(len(w.open))]
	take := func(who testenv.Client, step string) func() testenv.Response {
		return func() testenv.Response { return who.Post(api+"/rides/"+ride.RideID+"/"+step, nil) }
	}
	assign := func() testenv.Response { return w.tryToAssign(ride.RideID, driver) }
	own := slices.IndexFunc(w.drivers, func(p *person) bool { return p.rides(ride) })
	if own < 0 {
		return race(assign, assign)
	}
	itsDriver := w.drivers[own].Client
	switch {
	case ride.State == dispatch.Offered:
		return race(assign, take(itsDriver, "accept"))
	case ride.ArrivedAt == nil:
		return race(func() testenv.Response { return itsDriver.Put(api+"/location", ride.Pickup.Point) }, take(itsDriver, "arrive"))
	}
	rival := take(itsDriver, "start")
	if i := slices.IndexFunc(w.passengers, func(p *person) bool { return p.rides(ride) }); i >= 0 {
		rival = take(w.passengers[i].Client, "cancel")
	}
	return race(take(itsDriver, "no-show"), take(itsDriver, "no-show"), rival)
}

// checkBookingsAndFees looks back over every ride and booking.
func (w *world) checkBookingsAndFees() {
	rides := items[dispatch.Ride](w.admin.Get(api + "/rides?limit=1000"))
	ridesOf := map[string][]string{}
	for _, r := range rides {
		if r.BookingID != nil {
			ridesOf[*r.BookingID] = append(ridesOf[*r.BookingID], r.RideID)
		}
		ride := w.ride(r.RideID)
		fees := slices.DeleteFunc(fareLines(ride), func(line string) bool { return !strings.Contains(line, "_fee ") })
		require.LessOrEqual(w.t, len(fees), 1, "ride %s", r.RideID)
		if len(fees) == 1 || slices.Contains(stepNames(ride), "no_show") {
			require.Equal(w.t, dispatch.Cancelled, ride.State)
			require.Equal(w.t, "7.00", *ride.FinalTotal, "ride %s has %v after %v", r.RideID, fareLines(ride), stepNames(ride))
		}
	}
	for _, b := range items[bookings.Booking](w.admin.Get(api + "/bookings?limit=1000")) {
		if b.RideID == nil {
			require.Empty(w.t, ridesOf[b.BookingID])
		} else {
			require.Equal(w.t, []string{*b.RideID}, ridesOf[b.BookingID])
		}
	}
}
