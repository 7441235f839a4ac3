package dispatch

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/assign"
	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
)

const (
	// metresPerSecondWaited is how much pickup distance a second's wait is worth.
	metresPerSecondWaited = 1.0
	// maxRiders is how many are solved for at once, the earliest first. It
	// bounds the solver to seconds even if all stand at one spot.
	maxRiders = 1000
	// A round that keeps choosing drivers who have gone checks them all after
	// solvesBeforeFullCheck, and makes do with the pairs that it has after maxSolves.
	solvesBeforeFullCheck, maxSolves = 3, 6
)

// waitingRiders returns those of the rides that are searching, with only the fields
// that matching reads. It leaves out locked ones, which could get no offer and would only tie up a driver.
func (s *Service) waitingRiders(ctx context.Context, ids []int64) ([]*ride, error) {
	in, args := database.In(ids)
	return database.Collect(ctx, s.DB, func(row database.Row) (*ride, error) {
		r := &ride{}
		return r, row.Scan(&r.id, &r.version, &r.passengerID, &r.formerDrivers, &r.pickup.Lat, &r.pickup.Lon, &r.requestedAt, &r.searchRadius)
	}, `SELECT id, version, passenger_id, former_drivers, pickup_lat, pickup_lon, requested_at, search_radius_m
		FROM OBO_TABLE_ORDER FORCE INDEX (PRIMARY) WHERE state = 'searching' AND id IN `+in+` ORDER BY id `+string(skipLocked), args...)
}

// pairing is a driver chosen for a ride as it was at some version.
type pairing struct {
	driverID int64
	version  int
}

// makeOffers pairs riders with free drivers. A ride that has changed meanwhile,
// or whose driver was just picked by someone else, waits for the next round.
func (s *Service) makeOffers(ctx context.Context, riders []*ride) error {
	pairs, err := s.pair(ctx, riders)
	if err != nil {
		return err
	}
	rides, err := s.changeRides(ctx, skipLocked, slices.Sorted(maps.Keys(pairs)), func(r *ride, now time.Time) {
		if p := pairs[r.id]; r.version == p.version {
			r.offer(p.driverID, now, s.Settings.OfferTimeout)
		}
	})
	for _, r := range rides {
		if r.state == Offered && len(r.formerDrivers) == 0 {
			s.Metrics.Record(metrics.TimeToMatch, r.offeredAt.Sub(r.requestedAt).Seconds())
		}
	}
	return err
}

// pair chooses drivers for the riders, by ride id. The geo set gives only keys
// and places, so the chosen drivers' sessions are read afterwards; if one proves
// not to be free, or is the rider, the problem is solved again without them.
func (s *Service) pair(ctx context.Context, riders []*ride) (map[int64]pairing, error) {
	drivers, problem, err := s.buildProblem(ctx, riders)
	if err != nil || len(drivers) == 0 {
		return nil, err
	}
	solve := assign.Joint
	if s.Settings.MatchPolicy == "nearest" {
		solve = assign.Nearest
	}
	for attempt := 1; ; attempt++ {
		var served, chosen []int
		var keys, gone []string
		for rider, driver := range solve(problem) {
			if driver != assign.Unassigned {
				served, chosen, keys = append(served, rider), append(chosen, driver), append(keys, drivers[driver].key)
			}
		}
		sessions, err := s.readSessions(ctx, keys)
		if err != nil {
			return nil, err
		}
		locked, err := s.lockedDrivers(ctx, userIDsOf(sessions))
		if err != nil {
			return nil, err
		}
		c := s.clock()
		pairs := make(map[int64]pairing, len(served))
		for i, driver := range sessions {
			switch r := riders[served[i]]; {
			case driver == nil || !driver.free(c) || slices.Contains(locked, driver.UserID):
				gone, problem.Absent = append(gone, keys[i]), append(problem.Absent, chosen[i])
			case driver.UserID == r.passengerID || slices.Contains(r.formerDrivers, driver.UserID):
				problem.Riders[served[i]].Barred = append(problem.Riders[served[i]].Barred, chosen[i])
			default:
				pairs[r.id] = pairing{driverID: driver.UserID, version: r.version}
			}
		}
		if err := s.repairSets(ctx, gone); err != nil || len(pairs) == len(served) || attempt == maxSolves {
			return pairs, err
		}
		if attempt == solvesBeforeFullCheck {
			unavailable, err := s.unavailableDrivers(ctx, drivers)
			if err != nil {
				return nil, err
			}
			problem.Absent = slices.Compact(slices.Sorted(slices.Values(append(problem.Absent, unavailable...))))
		}
	}
}

func userIDsOf(sessions []*session) []int64 {
	var ids []int64
	for _, session := range sessions {
		if session != nil {
			ids = append(ids, session.UserID)
		}
	}
	return ids
}

// lockedDrivers returns those of the drivers whom an uncommitted transaction is
// giving a ride, or taking one from. An offer to one would wait for it at the
// unique index. No plain read shows such a row, so this probes for its lock,
// halving the list until it finds whose it is.
func (s *Service) lockedDrivers(ctx context.Context, ids []int64) ([]int64, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	in, args := database.In(ids)
	_, err := database.Collect(ctx, s.DB, database.Column[int64],
		`SELECT id FROM OBO_TABLE_ORDER FORCE INDEX (one_open_ride_per_driver) WHERE open_driver_id IN `+in+` FOR UPDATE NOWAIT`, args...)
	switch {
	case !database.IsLocked(err):
		return nil, err
	case len(ids) == 1:
		return ids, nil
	}
	first, err := s.lockedDrivers(ctx, ids[:len(ids)/2])
	if err != nil {
		return nil, err
	}
	second, err := s.lockedDrivers(ctx, ids[len(ids)/2:])
	return slices.Concat(first, second), err
}

// unavailableDrivers returns the indexes of the drivers who are not free after all.
func (s *Service) unavailableDrivers(ctx context.Context, drivers []placed) ([]int, error) {
	sessions, err := s.readSessions(ctx, keysOf(drivers))
	if err != nil {
		return nil, err
	}
	c := s.clock()
	var indexes []int
	var keys []string
	for i, driver := range sessions {
		if driver == nil || !driver.free(c) {
			indexes, keys = append(indexes, i), append(keys, drivers[i].key)
		}
	}
	return indexes, s.repairSets(ctx, keys)
}

// buildProblem gathers the free drivers in reach of any rider, and states the problem.
func (s *Service) buildProblem(ctx context.Context, riders []*ride) ([]placed, assign.Problem, error) {
	problem := assign.Problem{Radius: fares.DefaultSearchRadius}
	var boxes []geo.Box
	var former []int64
	for _, r := range riders {
		boxes, former = append(boxes, geo.Around(r.pickup.Point, r.searchRadius)), append(former, r.formerDrivers...)
	}
	drivers, err := s.driversIn(ctx, 0, boxes...)
	if err != nil {
		return nil, problem, err
	}
	indexes, err := s.indexesOf(ctx, former, drivers)
	if err != nil {
		return nil, problem, err
	}
	for _, driver := range drivers {
		problem.Drivers = append(problem.Drivers, driver.Point)
	}
	now := s.now()
	for _, r := range riders {
		rider := assign.Rider{At: r.pickup.Point, Radius: r.searchRadius, Priority: now.Sub(r.requestedAt).Seconds() * metresPerSecondWaited}
		for _, id := range r.formerDrivers {
			if index, free := indexes[id]; free {
				rider.Barred = append(rider.Barred, index)
			}
		}
		problem.Riders = append(problem.Riders, rider)
	}
	return drivers, problem, nil
}

// indexesOf finds the accounts among the drivers.
func (s *Service) indexesOf(ctx context.Context, userIDs []int64, drivers []placed) (map[int64]int, error) {
	slices.Sort(userIDs)
	owners := map[string]int64{}
	for batch := range slices.Chunk(slices.Compact(userIDs), 4*batchSize) {
		sessions, err := s.Sessions.Find(ctx, s.DB, batch)
		if err != nil {
			return nil, err
		}
		for _, who := range sessions {
			owners[who.SessionKey] = who.UserID
		}
	}
	indexes := map[int64]int{}
	for i, driver := range drivers {
		if id, listed := owners[driver.key]; listed {
			indexes[id] = i
		}
	}
	return indexes, nil
}
