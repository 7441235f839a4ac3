package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// State is how far a ride has come.
type State string

// The first four states are open; a ride never leaves the others.
const (
	Searching State = "searching"
	Offered   State = "offered"
	Accepted  State = "accepted"
	Started   State = "started"
	Finished  State = "finished"
	Cancelled State = "cancelled"
	NoDriver  State = "no_driver"
)

func (s State) open() bool { return s == Searching || s == Offered || s.underWay() }

// underWay reports whether a driver has taken the ride and it has not ended.
func (s State) underWay() bool { return s == Accepted || s == Started }

var errNoRide = problem.NotFound("no such ride")

// Place is a point and what people call it.
type Place struct {
	geo.Point
	Address string `json:"address,omitempty" maxLength:"255"`
}

// ride is a row of OBO_TABLE_ORDER.
type ride struct {
	id      int64
	state   State
	version int

	passengerID   int64
	driverID      int64 // 0 while there is none
	driverPicked  bool
	driverLeaving bool
	formerDrivers userIDs

	pickup, dropoff Place
	start, end      geo.Point // zero until known

	tariff    fares.Rates
	estimated money.Amount
	metres    *int64
	fare      *money.Amount

	requestedAt, searchEndsAt      time.Time
	offeredAt, offerEndsAt         *time.Time
	acceptedAt, startedAt, endedAt *time.Time
	cancelledBy                    *string
	cancelReason                   string
}

// party is someone in one role. An account may be a passenger on one ride and
// the driver of another.
type party struct {
	role caller.Role
	id   int64
}

func partyOf(who caller.Caller) party { return party{who.Role, who.UserID} }

func (r *ride) passenger() party { return party{caller.Passenger, r.passengerID} }
func (r *ride) driver() party    { return party{caller.Driver, r.driverID} }

func (r *ride) parties() []party {
	if r.driverID == 0 {
		return []party{r.passenger()}
	}
	return []party{r.passenger(), r.driver()}
}

func (r *ride) involves(p party) bool { return p == r.passenger() || p == r.driver() }

// leftBy reports whether p was once the ride's driver, and is no longer.
func (r *ride) leftBy(p party) bool {
	return p.role == caller.Driver && slices.Contains(r.formerDrivers, p.id)
}

// userIDs is a column that holds a JSON array.
type userIDs []int64

// Scan implements sql.Scanner.
func (ids *userIDs) Scan(column any) error {
	text, ok := column.([]byte)
	if !ok {
		return errors.New("a list of user ids is not text")
	}
	if string(text) == "[]" {
		return nil
	}
	return json.Unmarshal(text, (*[]int64)(ids))
}

func (ids userIDs) String() string {
	text, _ := json.Marshal(append([]int64{}, ids...)) // Numbers always encode.
	return string(text)
}

const rideColumns = `id, state, version, passenger_id, COALESCE(driver_id, 0), driver_picked, driver_leaving, former_drivers,
	pickup_lat, pickup_lon, pickup_address, dropoff_lat, dropoff_lon, dropoff_address,
	COALESCE(start_lat, 0), COALESCE(start_lon, 0), COALESCE(end_lat, 0), COALESCE(end_lon, 0),
	currency, tariff_base, tariff_per_km, tariff_per_minute, tariff_minimum, estimated_fare, distance_m, fare,
	requested_at, search_ends_at, offered_at, offer_ends_at, accepted_at, started_at, ended_at, cancelled_by, cancel_reason`

func scanRide(row database.Row) (*ride, error) {
	r := &ride{}
	return r, row.Scan(&r.id, &r.state, &r.version, &r.passengerID, &r.driverID, &r.driverPicked, &r.driverLeaving, &r.formerDrivers,
		&r.pickup.Lat, &r.pickup.Lon, &r.pickup.Address, &r.dropoff.Lat, &r.dropoff.Lon, &r.dropoff.Address,
		&r.start.Lat, &r.start.Lon, &r.end.Lat, &r.end.Lon,
		&r.tariff.Currency, &r.tariff.Base, &r.tariff.PerKm, &r.tariff.PerMinute, &r.tariff.Minimum, &r.estimated, &r.metres, &r.fare,
		&r.requestedAt, &r.searchEndsAt, &r.offeredAt, &r.offerEndsAt, &r.acceptedAt, &r.startedAt, &r.endedAt, &r.cancelledBy, &r.cancelReason)
}

// selectRides returns the rides that the rest of a SELECT, from WHERE on, picks.
func selectRides(ctx context.Context, q database.Querier, rest string, args ...any) ([]*ride, error) {
	return database.Collect(ctx, q, scanRide, `SELECT `+rideColumns+` FROM OBO_TABLE_ORDER `+rest, args...)
}

func rideByID(ctx context.Context, q database.Querier, id int64) (*ride, error) {
	rides, err := selectRides(ctx, q, `WHERE id = ?`, id)
	if err != nil {
		return nil, err
	}
	if len(rides) == 0 {
		return nil, errNoRide
	}
	return rides[0], nil
}

// openRides returns the open rides of any of the parties.
func openRides(ctx context.Context, q database.Querier, parties ...party) ([]*ride, error) {
	ids := map[caller.Role][]int64{}
	for _, p := range parties {
		ids[p.role] = append(ids[p.role], p.id)
	}
	passengers, args := database.In(ids[caller.Passenger])
	drivers, driverArgs := database.In(ids[caller.Driver])
	return selectRides(ctx, q, `WHERE open_passenger_id IN `+passengers+` OR open_driver_id IN `+drivers, append(args, driverArgs...)...)
}

// save writes all that can change in a ride, whose row the caller has locked.
func (r *ride) save(ctx context.Context, tx *database.Tx) error {
	r.version++
	startLat, startLon := coordinates(r.start)
	endLat, endLon := coordinates(r.end)
	_, err := tx.ExecContext(ctx, `
		UPDATE OBO_TABLE_ORDER SET state = ?, version = ?, mirrored = FALSE,
			driver_id = NULLIF(?, 0), driver_leaving = ?, former_drivers = ?,
			start_lat = ?, start_lon = ?, end_lat = ?, end_lon = ?, distance_m = ?, fare = ?,
			search_ends_at = ?, offered_at = ?, offer_ends_at = ?, accepted_at = ?, started_at = ?, ended_at = ?,
			cancelled_by = ?, cancel_reason = ?
		WHERE id = ?`,
		r.state, r.version, r.driverID, r.driverLeaving, r.formerDrivers.String(),
		startLat, startLon, endLat, endLon, r.metres, r.fare,
		r.searchEndsAt, r.offeredAt, r.offerEndsAt, r.acceptedAt, r.startedAt, r.endedAt,
		r.cancelledBy, r.cancelReason, r.id)
	return err
}

// coordinates gives NULLs for the zero point, which is never a real position.
func coordinates(p geo.Point) (lat, lon *float64) {
	if p == (geo.Point{}) {
		return nil, nil
	}
	return &p.Lat, &p.Lon
}
