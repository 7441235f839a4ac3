package dispatch

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/idempotency"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/platform/ratelimit"
)

var (
	rideRequests = ratelimit.Limit{Name: "ride requests", Calls: 300, Per: time.Minute}

	errDriverBusy = problem.Conflict("driver_busy", "this driver is not free; pick another, or leave it out").At("driver_id")
)

// Journey is where a passenger wants to go.
type Journey struct {
	Pickup  Place `json:"pickup"`
	Dropoff Place `json:"dropoff"`
}

func (j Journey) check() error {
	if err := j.Pickup.Validate("pickup."); err != nil {
		return err
	}
	return j.Dropoff.Validate("dropoff.")
}

func (j Journey) metres() float64 { return geo.Distance(j.Pickup.Point, j.Dropoff.Point) }

// RideRequest asks for a ride.
type RideRequest struct {
	Journey
	DriverID *int64 `json:"driver_id,omitempty" minimum:"1" doc:"A driver from the list of nearby ones. Without it, Kerb assigns one."`
}

func (s *Service) requestRide(ctx context.Context, in *struct {
	idempotency.Header
	Body RideRequest
}) (*httpapi.Reply[Ride], error) {
	passengerID := httpapi.Caller(ctx).UserID
	if err := in.Body.check(); err != nil {
		return nil, err
	}
	if err := s.Limiter.Allow(ctx, rideRequests, strconv.FormatInt(passengerID, 10)); err != nil {
		return nil, err
	}
	driver, err := s.pickedDriver(ctx, in.Body.DriverID)
	if err != nil {
		return nil, err
	}

	var r *ride
	err = s.DB.InTx(ctx, func(tx *database.Tx) error {
		r = nil
		request := idempotency.Request{Scope: fmt.Sprint("ride:", passengerID), Key: in.IdempotencyKey, Body: in.Body}
		id, err := idempotency.Once(ctx, tx, request, func() (id int64, err error) {
			// A repeat would find its own driver busy, so this is asked only of a new request.
			if in.Body.DriverID != nil && (driver == nil || !driver.free(s.clock()) || driver.UserID == passengerID) {
				return 0, errDriverBusy
			}
			if r, err = s.createRide(ctx, tx, passengerID, in.Body); err != nil {
				return 0, err
			}
			return r.id, nil
		})
		if err == nil && r == nil {
			r, err = rideByID(ctx, tx, id)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.replyWith(ctx, r, s.afterChange(ctx, r, r.parties()))
}

// pickedDriver returns nil if no driver was picked, or if they are not logged in.
func (s *Service) pickedDriver(ctx context.Context, driverID *int64) (*session, error) {
	if driverID == nil {
		return nil, nil
	}
	picked := party{caller.Driver, *driverID}
	sessions, err := s.findSessions(ctx, []party{picked})
	return sessions.of(picked), err
}

func (s *Service) createRide(ctx context.Context, tx *database.Tx, passengerID int64, request RideRequest) (*ride, error) {
	tariff, err := fares.RatesAt(ctx, tx, request.Pickup.Point)
	if err != nil {
		return nil, err
	}
	now := s.now()
	r := &ride{
		state: Searching, version: 1, passengerID: passengerID, pickup: request.Pickup, dropoff: request.Dropoff,
		tariff: tariff, estimated: tariff.Estimate(request.metres()), requestedAt: now, searchEndsAt: now.Add(s.Settings.SearchTimeout),
	}
	if request.DriverID != nil {
		r.driverPicked = true
		r.offer(*request.DriverID, now, s.Settings.OfferTimeout)
	}
	r.id, err = database.Insert(ctx, tx, `
		INSERT INTO OBO_TABLE_ORDER (state, passenger_id, driver_id, driver_picked,
			pickup_lat, pickup_lon, pickup_address, dropoff_lat, dropoff_lon, dropoff_address,
			currency, tariff_base, tariff_per_km, tariff_per_minute, tariff_minimum, estimated_fare,
			requested_at, search_ends_at, offered_at, offer_ends_at)
		VALUES `+database.Values(1, 20),
		r.state, passengerID, request.DriverID, r.driverPicked,
		r.pickup.Lat, r.pickup.Lon, r.pickup.Address, r.dropoff.Lat, r.dropoff.Lon, r.dropoff.Address,
		tariff.Currency, tariff.Base, tariff.PerKm, tariff.PerMinute, tariff.Minimum, r.estimated,
		r.requestedAt, r.searchEndsAt, r.offeredAt, r.offerEndsAt)
	switch {
	case database.IsDuplicateOf(err, "one_open_ride_per_driver"):
		return nil, errDriverBusy
	case database.IsDuplicate(err):
		return nil, problem.Conflict("ride_open", "you have an open ride; finish or cancel it first")
	case err != nil:
		return nil, err
	}
	return r, s.announce(ctx, tx, now, r)
}
