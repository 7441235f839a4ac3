package catalog

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// backlogLife is how long one read of the to-do table is trusted, from its start.
const backlogLife = time.Second

// backlog is this process's knowledge of which cities have to-do rows, and so
// must not be read from Redis.
type backlog struct {
	db       *database.DB
	timeouts *Timeouts
	mu       sync.Mutex // held to replace latest
	latest   atomic.Pointer[staleCities]
}

// staleCities is the result of one read of the to-do table.
type staleCities struct {
	began  time.Time
	cities []int64
	// refillClaimed is set by the one read that tries to shorten the backlog.
	refillClaimed atomic.Bool
}

// fresh asks both clocks: the wall clock can be set back, and the monotonic one may stop while a process is frozen.
func (l *staleCities) fresh() bool {
	now := time.Now()
	return l != nil && now.Sub(l.began) < backlogLife && now.Round(0).Sub(l.began) < backlogLife
}

func (l *staleCities) contains(cityID int64) bool { return slices.Contains(l.cities, cityID) }

// current must be called before reading Redis, not after: by then another
// process may have replaced the stale value and cleared the to-do rows.
func (b *backlog) current(ctx context.Context) *staleCities {
	if last := b.latest.Load(); last.fresh() {
		return last
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	last := b.latest.Load()
	if last.fresh() {
		return last
	}
	// Other reads are waiting for this query, so it outlives its own caller.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), b.timeouts.StaleCities)
	defer cancel()
	next := &staleCities{began: time.Now()}
	var err error
	if next.cities, err = citiesBehind(ctx, b.db); err != nil && last != nil {
		// The shop stays open through a MySQL outage, on what was last known.
		next.cities = last.cities
	}
	b.latest.Store(next)
	return next
}

// add lists cities at once, for the process that failed to project them.
func (b *backlog) add(cities []int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	next := &staleCities{cities: cities}
	if last := b.latest.Load(); last != nil {
		next.began = last.began
		next.cities = slices.Compact(slices.Sorted(slices.Values(slices.Concat(cities, last.cities))))
	}
	b.latest.Store(next)
}
