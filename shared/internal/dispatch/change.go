package dispatch

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/event"
)

// batchSize is how many rides share a transaction or a query. It keeps locks
// short and statements small.
const batchSize = 200

// lockMode says what a change does about a ride that another transaction holds.
type lockMode string

// A request waits for its own ride. A round serves everyone, so it leaves a
// locked ride for the next round.
const (
	waitForLock lockMode = "FOR UPDATE"
	skipLocked  lockMode = "FOR UPDATE SKIP LOCKED"
)

// changeRides calls apply on each of the rides, under its row lock, and commits
// what it changed together with the events. It returns the rides as they then
// are, less any that were skipped or would have given a driver a second open ride.
func (s *Service) changeRides(ctx context.Context, mode lockMode, ids []int64, apply func(r *ride, now time.Time)) ([]*ride, error) {
	var all []*ride
	for batch := range slices.Chunk(ids, batchSize) {
		var rides []*ride
		err := s.DB.InTx(ctx, func(tx *database.Tx) (err error) {
			rides, err = s.changeBatch(ctx, tx, mode, batch, apply)
			return err
		})
		if err != nil {
			return nil, err
		}
		all = append(all, rides...)
	}
	return all, nil
}

func (s *Service) changeBatch(ctx context.Context, tx *database.Tx, mode lockMode, ids []int64, apply func(*ride, time.Time)) ([]*ride, error) {
	in, args := database.In(ids)
	locked, err := selectRides(ctx, tx, `FORCE INDEX (PRIMARY) WHERE id IN `+in+` ORDER BY id `+string(mode), args...)
	if err != nil {
		return nil, err
	}
	now := s.now()
	var rides, moved []*ride
	for _, r := range locked {
		state, leaving := r.state, r.driverLeaving
		apply(r, now)
		if r.state != state || r.driverLeaving != leaving {
			// A duplicate undoes only its own statement.
			if err := r.save(ctx, tx); database.IsDuplicate(err) {
				continue
			} else if err != nil {
				return nil, err
			}
		}
		rides = append(rides, r)
		if r.state != state {
			moved = append(moved, r)
		}
	}
	return rides, s.announce(ctx, tx, now, moved...)
}

// eventData is the data of every ride.<state> event.
type eventData struct {
	Facts
	// Version rises with each change of the ride, so a consumer can tell old news.
	Version int `json:"version"`
}

// announce publishes the state that each ride has just entered.
func (s *Service) announce(ctx context.Context, tx *database.Tx, now time.Time, rides ...*ride) error {
	if len(rides) == 0 {
		return nil
	}
	events := make([]event.Event, len(rides))
	for i, r := range rides {
		data, err := json.Marshal(eventData{Facts: r.facts(), Version: r.version})
		if err != nil {
			return err
		}
		id := strconv.FormatInt(r.id, 10)
		events[i] = event.Event{Topic: event.Rides, Type: "ride." + string(r.state), Subject: id, OrderingKey: id, Time: now, Data: data}
	}
	return s.Publisher.PublishEvents(ctx, tx, events...)
}
