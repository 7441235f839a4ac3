package dispatch_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/dispatch"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/dispatch/learning"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// pastTrips go the way of journey(centre), 4 km as the crow flies.
func pastTrips(count int, at string, metres, seconds float64) learning.PastTrips {
	var batch learning.PastTrips
	for i := range count {
		from := east(float64(i))
		batch.Trips = append(batch.Trips, learning.PastTrip{Pickup: from, Dropoff: from.Moved(4000, 0), PickupAt: at, DistanceM: metres, DurationSeconds: seconds})
	}
	return batch
}

func (c *city) teach(batch learning.PastTrips) learning.Lesson {
	return testenv.Decode[learning.Lesson](c.admin.Post(api+"/past-trips", batch).Expect(http.StatusOK))
}

func (p *person) quoteAt(pickupAt string) dispatch.Quote {
	body := journey(centre)
	if pickupAt != "" {
		body["pickup_at"] = pickupAt
	}
	return testenv.Decode[dispatch.Quote](p.Post(api+"/quotes", body).Expect(http.StatusOK))
}

func TestPastTripsShapeQuotesEstimatesAndETAs(t *testing.T) {
	t.Parallel()
	c := newCity(t)
	rider, driver := c.passenger(), c.driverAt(east(2000))
	straight := rider.quoteAt("")
	require.Equal(t, "straight_line", straight.Basis)
	require.InDelta(t, 800, straight.DurationSeconds, 1)

	batch := pastTrips(60, "2013-03-01T08:10:00", 6000, 400)
	batch.Trips[0].DistanceM, batch.Trips[0].DurationSeconds = 5e6, 1
	require.Equal(t, learning.Lesson{Learned: 59, Implausible: 1}, c.teach(batch))
	quote := rider.quoteAt("")
	require.Equal(t, "past_trips", quote.Basis)
	require.InEpsilon(t, 6000, quote.DistanceM, 0.011)
	require.InEpsilon(t, 400, quote.DurationSeconds, 0.011)
	require.InEpsilon(t, 200, *quote.ETASeconds, 0.05)

	slices.Reverse(batch.Trips)
	require.Equal(t, learning.Lesson{Known: 60}, c.teach(batch))
	accuracy := testenv.Decode[learning.Accuracy](c.admin.Post(api+"/past-trips/check", pastTrips(5, "2013-03-01T08:10:00", 7500, 0)).Expect(http.StatusOK))
	require.InDelta(t, -20, accuracy.Distance.BiasPercent, 1)
	require.Zero(t, accuracy.Fare, "without a duration the true fare is unknown")
	require.Equal(t, quote, rider.quoteAt(""))

	booked := journey(centre)
	booked["pickup_at"] = c.now().Add(24 * time.Hour)
	booking := testenv.Decode[dispatch.Quote](rider.Post(api+"/bookings", booked).Expect(http.StatusCreated))
	require.Equal(t, quote.EstimatedFare, booking.EstimatedFare)

	id := rider.pick(driver)
	require.Equal(t, quote.EstimatedFare, driver.drive(id, "accept").EstimatedFare)
	require.InEpsilon(t, 100, *driver.moveTo(east(1000)).Ride.ETASeconds, 0.02)
	driver.moveTo(centre)
	driver.drive(id, "start")
	require.InEpsilon(t, 400, *driver.moveTo(centre).Ride.ETASeconds, 0.02)

	c.admin.Delete(api + "/past-trips").Expect(http.StatusNoContent)
	require.Equal(t, straight.EstimatedFare, rider.quoteAt("").EstimatedFare)
	require.Equal(t, 59, c.teach(batch).Learned)
}

func TestHoursAreThoseOfTheArea(t *testing.T) {
	t.Parallel()
	c := newCity(t)
	c.admin.Put(api+"/areas/town", object{
		"center": centre, "radius_m": 9000, "currency": "USD", "time_zone": "America/New_York",
		"tariff": object{"base": "2.00", "per_km": "1.00", "per_minute": "0.20", "minimum": "5.00"},
	}).Expect(http.StatusCreated)
	c.teach(pastTrips(100, "2013-01-10T08:30:00", 5000, 1200))
	c.teach(pastTrips(100, "2013-01-11T04:30:00Z", 5000, 400)) // 23:30 there

	rider := c.passenger()
	require.InEpsilon(t, 1200, rider.quoteAt("2031-07-01T12:15:00Z").DurationSeconds, 0.05, "08:15 in summer")
	require.InEpsilon(t, 400, rider.quoteAt("2031-07-01T23:15:00-04:00").DurationSeconds, 0.05)

	bad := pastTrips(30, "2013-01-10T08:30:00", 9000, 900)
	bad.Trips[29].PickupAt = "noon"
	require.Contains(t, string(c.admin.Post(api+"/past-trips", bad).Expect(http.StatusUnprocessableEntity).Body), "trips[29].pickup_at")
	require.Equal(t, 2, c.count(`SELECT COUNT(*) FROM dispatch_trip_batch`))
}

func TestFinishedRidesAreLearnedOnceByTheSchedule(t *testing.T) {
	t.Parallel()
	c := newCity(t, map[string]string{"KERB_DRIVER_SILENCE": "1h"})
	riders, drivers := c.enrol("passenger", 20), c.enrol("driver", 20)
	ids := make([]string, len(riders))
	for i, driver := range drivers {
		ids[i] = riders[i].pick(driver.readyAt(centre))
		driver.drive(ids[i], "accept", "start")
	}
	// Each goes 1.5 km out of the way and back, which makes 5 km in 500 s.
	for _, at := range []geo.Point{centre.Moved(2000, 1500), centre.Moved(4000, 0)} {
		c.pass(250 * time.Second)
		for _, driver := range drivers {
			driver.moveTo(at)
		}
	}
	for i, driver := range drivers[1:] {
		driver.drive(ids[i+1], "finish")
	}
	c.round()
	c.round()
	require.Equal(t, "straight_line", riders[0].quoteAt("").Basis, "19 rides are too few, however often they are read")

	drivers[0].drive(ids[0], "finish")
	for range 2 { // They are learned again after all is forgotten.
		c.round()
		quote := riders[0].quoteAt("")
		require.InEpsilon(t, 5000, quote.DistanceM, 0.011)
		require.InEpsilon(t, 500, quote.DurationSeconds, 0.011)
		c.admin.Delete(api + "/past-trips").Expect(http.StatusNoContent)
	}
}
