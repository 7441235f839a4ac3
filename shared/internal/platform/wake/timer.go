package wake

import (
	"context"
	"sync"
	"time"
)

// grain is the step to which delays are rounded up, so that wake-ups for about
// the same moment share a timer.
const grain = 20 * time.Millisecond

// Timer is the Waker of the local stack, where it stands in for SQS.
type Timer struct {
	// ready holds at most one wake-up for each target. One is enough: the run
	// that takes it starts after every request that it stands for.
	ready map[Target]chan struct{}

	mu      sync.Mutex
	pending map[appointment]bool
}

type appointment struct {
	target Target
	grains int64
}

// NewTimer returns a Timer. Its wake-ups wait until Serve takes them.
func NewTimer() *Timer {
	return &Timer{
		ready:   map[Target]chan struct{}{Deliver: make(chan struct{}, 1), Match: make(chan struct{}, 1)},
		pending: map[appointment]bool{},
	}
}

// Wake implements Waker.
func (t *Timer) Wake(_ context.Context, target Target, delay time.Duration) {
	if delay <= 0 {
		t.signal(target)
		return
	}
	at := time.Now().Add(delay + grain).Truncate(grain)
	key := appointment{target, at.UnixNano() / int64(grain)}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pending[key] {
		return
	}
	t.pending[key] = true
	time.AfterFunc(time.Until(at), func() {
		t.mu.Lock()
		delete(t.pending, key)
		t.mu.Unlock()
		t.signal(target)
	})
}

func (t *Timer) signal(target Target) {
	select {
	case t.ready[target] <- struct{}{}:
	default:
	}
}

// Serve calls run for each of target's wake-ups until ctx ends. Several Serve
// calls for one target run it concurrently, as several Lambda environments would.
func (t *Timer) Serve(ctx context.Context, target Target, run func()) {
	for ctx.Err() == nil {
		select {
		case <-t.ready[target]:
			run()
		case <-ctx.Done():
		}
	}
}
