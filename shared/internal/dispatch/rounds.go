package dispatch

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/dispatch/learning"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/deadline"
	"github.com/kerb/kerb/shared/internal/platform/lease"
	"github.com/kerb/kerb/shared/internal/platform/wake"
)

const (
	// roundInterval is the least time from a request to its round, and between
	// rounds while anyone waits. Riders who ask within it are matched jointly.
	roundInterval = time.Second
	// leaseTime is the longest that a crashed round holds up the next.
	leaseTime = 10 * time.Second
	// deadlineMargin is left, before the function's deadline, for handing over.
	deadlineMargin = 3 * time.Second

	nextRoundKey = "dispatch:next_round"
)

// Match runs one round: it drops those who have gone silent, ends offers and
// searches whose time is up, and offers waiting riders to free drivers. Then it
// plans where drivers should wait, and learns from the rides that have finished.
//
// Any number may be called at once. One does the quick work of all cities, and the
// others ask for a later round. What takes long comes after that lease is released
// and the next round is asked for, so that it holds up no other city.
func (s *Service) Match(ctx context.Context) error {
	work, cancel := deadline.Before(ctx, deadlineMargin)
	defer cancel()
	var crowds [][]unmatched
	acquired, err := s.withLease(work, string(wake.Match), func(held *lease.Lease) (err error) {
		crowds, err = s.round(work, held)
		return err
	})
	if !acquired {
		s.scheduleRound(ctx, roundInterval)
		return err
	}
	if err == nil {
		err = s.scheduleNext(ctx)
	}
	if err != nil {
		s.scheduleRound(ctx, 5*roundInterval)
		return err
	}
	for _, crowd := range crowds {
		err = errors.Join(err, s.matchCrowd(work, crowd))
	}
	return errors.Join(err, s.planHints(work), learning.FromRides(work, s.DB))
}

// withLease does the work if nobody else holds the name, and reports whether it did.
func (s *Service) withLease(ctx context.Context, name string, work func(*lease.Lease) error) (bool, error) {
	held, acquired, err := lease.Acquire(ctx, s.DB, name, leaseTime)
	if !acquired {
		return false, err
	}
	return true, errors.Join(work(held), held.Release(ctx, s.DB))
}

// round matches all but the riders of crowded cities, whom it returns.
func (s *Service) round(ctx context.Context, held *lease.Lease) (crowds [][]unmatched, err error) {
	if err := s.applyDeadlines(ctx); err != nil {
		return nil, err
	}
	rides, err := s.unmatchedRides(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.markBusy(ctx, replaceMarks, pickupsOf(rides)...); err != nil {
		return nil, err
	}
	others, crowds := splitCrowds(rides)
	return crowds, s.matchRides(ctx, held, others)
}

// applyDeadlines does what the passing of time has made due.
func (s *Service) applyDeadlines(ctx context.Context) error {
	// Expiry needs only MySQL, so it goes first and works while Redis is down.
	expired, err := s.expire(ctx)
	if err != nil {
		return err
	}
	if err := s.Bookings.RunDue(ctx); err != nil {
		// They stay due, and the riders who wait now still get their offers.
		slog.ErrorContext(ctx, "due bookings were left for the next round", "error", err)
	}
	if err := s.dropSilent(ctx); err != nil || !expired {
		return err
	}
	// Drivers whose offers lapsed are free for this very round.
	return s.syncChangedRides(ctx)
}

// expire reports whether anything was due.
func (s *Service) expire(ctx context.Context) (bool, error) {
	now := s.now()
	due, err := database.Collect(ctx, s.DB, database.Column[int64], `
		SELECT id FROM OBO_TABLE_ORDER FORCE INDEX (by_state)
		WHERE state = 'offered' AND offer_ends_at <= ? OR state = 'searching' AND search_ends_at <= ?`, now, now)
	if err != nil {
		return false, err
	}
	_, err = s.changeRides(ctx, skipLocked, due, (*ride).expire)
	return len(due) > 0, err
}

// dropSilent takes the silent out of the geo sets, and shows error for those who are on a ride.
func (s *Service) dropSilent(ctx context.Context) error {
	// A bound keeps a city that goes dark from holding up the others' offers.
	const most = 10_000
	cutoff := strconv.FormatInt(s.clock().silentBefore.UnixMilli(), 10)
	silent, err := s.Redis.ZRangeArgs(ctx, redis.ZRangeArgs{Key: lastSeenKey, ByScore: true, Start: "-inf", Stop: cutoff, Count: most}).Result()
	if err != nil {
		return err
	}
	return s.repairSets(ctx, silent)
}

// scheduleNext asks for a round for the first thing that will fall due.
func (s *Service) scheduleNext(ctx context.Context) error {
	if s.Waker == (wake.Off{}) {
		return nil
	}
	c := s.clock()
	var due *time.Time
	err := s.DB.QueryRowContext(ctx, `
		SELECT MIN(IF(state = 'offered', offer_ends_at, requested_at)) FROM OBO_TABLE_ORDER FORCE INDEX (by_state)
		WHERE state IN ('searching', 'offered')`).Scan(&due)
	if err != nil {
		return err
	}
	booked, err := s.Bookings.NextDue(ctx)
	if err != nil {
		return err
	}
	if booked != nil && (due == nil || booked.Before(*due)) {
		due = booked
	}
	oldest, err := s.Redis.ZRangeWithScores(ctx, lastSeenKey, 0, 0).Result()
	if err != nil {
		return err
	}
	if len(oldest) > 0 {
		if silent := time.UnixMilli(int64(oldest[0].Score)).Add(s.Settings.DriverSilence); due == nil || silent.Before(*due) {
			due = &silent
		}
	}
	if due != nil {
		s.scheduleRound(ctx, due.Sub(c.now))
	}
	return nil
}

// bookScript books a round, unless one is booked for no later. The key expires
// before its wake-up arrives, so a round always starts after whatever it spared
// a wake-up of its own.
//
//	KEYS[1]  the booking
//	ARGV[1]  the delay, in milliseconds
//	ARGV[2]  a token by which a call that the client repeats knows its own booking
//
// It returns 1 if the caller must send the wake-up.
var bookScript = redis.NewScript(`
local left = redis.call('PTTL', KEYS[1])
if left > 0 and left <= tonumber(ARGV[1]) and redis.call('GET', KEYS[1]) ~= ARGV[2] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[1])
return 1`)

// scheduleRound makes sure of a round within about the delay. Each round asks
// for the next, so one booking at a time is enough however many riders ask.
func (s *Service) scheduleRound(ctx context.Context, delay time.Duration) {
	if s.Waker == (wake.Off{}) {
		return
	}
	delay = min(max(delay, roundInterval), time.Minute)
	needed, err := bookScript.Run(ctx, s.Redis, []string{nextRoundKey}, delay.Milliseconds(), rand.Uint64()).Bool()
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "wake-ups for dispatch-match can't be merged", "error", err)
	}
	if needed || err != nil {
		s.Waker.Wake(ctx, wake.Match, delay)
	}
}
