package dispatch

import (
	"context"
	"log/slog"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/personal"
)

// Bookings is the rides that are asked for ahead of time. Package bookings
// implements it, with the help of this file.
type Bookings interface {
	Routes(api *httpapi.API)
	RunDue(ctx context.Context) error
	NextDue(ctx context.Context) (*time.Time, error)
	CancelWaiting(ctx context.Context, tx *database.Tx, passengerID int64) error
	Erase(ctx context.Context, tx *database.Tx, passengerID int64) error
	Export(ctx context.Context, passengerID, afterID int64, limit int) ([]personal.Record, error)
}

// BookedRide is a booking whose time has come.
type BookedRide struct {
	BookingID, PassengerID int64
	Guest                  bool
	Request                RideRequest
	PickupAt, SearchEndsAt time.Time
}

// OpenBooked makes a booking's ride. It refuses with ride_open or
// outside_service_area, and then leaves the transaction as it was.
func (s *Service) OpenBooked(ctx context.Context, tx *database.Tx, b BookedRide) (int64, error) {
	// The insert would wait for a stalled change to the passenger's ride, and the round with it.
	open, err := database.Collect(ctx, tx, database.Column[int64],
		`SELECT id FROM OBO_TABLE_ORDER FORCE INDEX (one_open_ride_per_passenger) WHERE open_passenger_id = ? FOR UPDATE NOWAIT`, b.PassengerID)
	if len(open) > 0 || database.IsLocked(err) {
		return 0, errRideOpen
	}
	if err != nil {
		return 0, err
	}
	zone, err := fares.ZoneAt(ctx, tx, b.Request.Pickup.Point)
	if err != nil {
		return 0, err
	}
	r := s.newRide(Rider{b.PassengerID, b.Guest, zone}, b.Request, 0)
	r.bookingID, r.pickupAt, r.searchEndsAt = &b.BookingID, &b.PickupAt, b.SearchEndsAt
	if err := s.createRide(ctx, tx, zone, r); err != nil {
		return 0, err
	}
	tx.AfterCommit(func() {
		if err := s.offerToPreferred(ctx, r, b.Request.DriverID); err != nil {
			slog.WarnContext(ctx, "a booked ride goes to any driver", "ride_id", r.id, "error", err)
		}
	})
	return r.id, nil
}

// offerToPreferred offers a new ride to the driver whom its booking asked for,
// if there is one and they are free.
func (s *Service) offerToPreferred(ctx context.Context, r *ride, driverID *int64) error {
	driver, err := s.pickedDriver(ctx, s.DB, driverID)
	if err != nil || !driver.canCarry(r.passengerID, s.clock()) {
		return err
	}
	if locked, err := s.lockedDrivers(ctx, []int64{driver.UserID}); err != nil || len(locked) > 0 {
		return err
	}
	offered, err := s.changeRides(ctx, skipLocked, []int64{r.id}, func(current *ride, now time.Time) {
		if current.version == r.version {
			current.offer(driver.UserID, now, s.Settings.OfferTimeout)
		}
	})
	for _, r := range offered {
		s.afterChange(ctx, r, r.parties())
	}
	return err
}

// RideState returns the state of a ride.
func (s *Service) RideState(ctx context.Context, q database.Querier, rideID int64) (state State, err error) {
	err = q.QueryRowContext(ctx, `SELECT state FROM OBO_TABLE_ORDER WHERE id = ?`, rideID).Scan(&state)
	return state, err
}

// CancelRide cancels a ride for the caller, as its own route does.
func (s *Service) CancelRide(ctx context.Context, rideID int64, reason string) error {
	_, err := s.cancel(ctx, &cancelRequest{RidePath{strconv.FormatInt(rideID, 10)}, &Cancellation{reason}})
	return err
}

// RoundAt asks for a round at about the given time, or sooner.
func (s *Service) RoundAt(ctx context.Context, at time.Time) { s.scheduleRound(ctx, at.Sub(s.now())) }
