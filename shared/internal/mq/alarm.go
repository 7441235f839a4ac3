package mq

import (
	"context"
	"sync"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/wake"
)

const (
	// longestAlarm is within what SQS can delay. The run that it starts sets
	// the next one.
	longestAlarm = 10 * time.Minute
	// alarmSlack lets two readings of one due time count as the same.
	alarmSlack = 20 * time.Millisecond
)

// alarm asks for mq-deliver to run.
//
// Every run ends by asking for the next, so without care each wake-up would
// start a chain that lasts as long as there is future work. A request is
// therefore dropped when this process has an earlier one outstanding: that run
// is yet to start, will see the same work, and will ask again.
type alarm struct {
	waker wake.Waker

	mu   sync.Mutex
	next time.Time
}

func (a *alarm) ring(ctx context.Context, delay time.Duration) {
	delay = min(max(delay, 0), longestAlarm)
	if delay == 0 || a.set(delay) {
		a.waker.Wake(ctx, wake.Deliver, delay)
	}
}

func (a *alarm) ringAfterCommit(ctx context.Context, tx *database.Tx, delay time.Duration) {
	tx.AfterCommit(func() { a.ring(ctx, delay) })
}

// set reports whether a wake-up is needed, and if so notes it as outstanding.
func (a *alarm) set(delay time.Duration) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now().Round(0) // The wall clock, which runs on while Lambda has the process frozen.
	if a.next.After(now) && a.next.Before(now.Add(delay+alarmSlack)) {
		return false
	}
	a.next = now.Add(delay)
	return true
}
