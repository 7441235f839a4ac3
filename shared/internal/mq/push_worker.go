package mq

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/webhook"
)

const (
	// scanEvery is how often a worker that has sends out looks for other work.
	scanEvery = 50 * time.Millisecond
	// maxCouriers is how many subscriptions one worker serves at once. When
	// more are due, a courier makes way after its turn.
	maxCouriers = 128
	courierTurn = time.Second
	// deadlineMargin is kept free for recording the last outcomes.
	deadlineMargin = 2 * time.Second
	// longestRun ends a run that has no deadline.
	longestRun = 15 * time.Minute
)

// shift is the time that a worker has.
type shift struct {
	// lastClaim is the latest time at which a POST can start and still finish.
	lastClaim   time.Time
	longestPost time.Duration
}

func shiftFor(ctx context.Context) shift {
	length := longestRun
	if deadline, ok := ctx.Deadline(); ok {
		length = time.Until(deadline)
	}
	length -= min(deadlineMargin, length/4)
	longestPost := min(webhook.MaxDuration, length*3/4)
	return shift{lastClaim: time.Now().Add(length - longestPost), longestPost: longestPost}
}

func (s shift) over() bool { return !time.Now().Before(s.lastClaim) }

// worker is one run of Deliver. It starts a courier for each subscription that
// has something due, so that no endpoint waits for another.
type worker struct {
	*Service
	shift    shift
	couriers map[int64]*courier
	returns  chan *courier
	// failures are left to a later run.
	failures map[int64]error
	// calledHelp is set once another worker was woken to share the load.
	calledHelp bool
}

// Deliver sends what is due and buries what has run out of sends. It returns
// when nothing is left to do now, or before ctx's deadline, having asked for a
// wake-up at the next due time. Any number of runs may overlap.
func (s *Service) Deliver(ctx context.Context) error { return s.work(ctx, shiftFor(ctx)) }

func (s *Service) work(ctx context.Context, shift shift) error {
	w := &worker{
		Service: s, shift: shift,
		couriers: map[int64]*courier{}, returns: make(chan *courier, maxCouriers), failures: map[int64]error{},
	}
	for {
		// A scan follows every courier's return. Other workers passed over that
		// subscription while it was leased, and rely on this last look.
		began := time.Now()
		wait, hasWork, err := w.scan(ctx)
		idle, over := len(w.couriers) == 0, w.shift.over()
		if hasWork && (idle || over) {
			s.wake(ctx, wait)
		}
		if idle {
			for _, failure := range w.failures {
				err = errors.Join(err, failure)
			}
			return err
		}
		if over {
			w.await(nil) // Only a return can change anything now.
		} else {
			// With very many subscriptions, scanning must not become the work.
			w.await(time.After(max(scanEvery, 5*time.Since(began))))
		}
	}
}

// scan attends to what is due, and returns how long it is until the first thing
// that it left.
func (w *worker) scan(ctx context.Context) (wait time.Duration, hasWork bool, err error) {
	agendas, err := w.expireAll(ctx)
	if err != nil {
		return 0, false, fmt.Errorf("look for due results: %w", err)
	}
	// If not all get a courier, it shouldn't always be the same ones.
	rand.Shuffle(len(agendas), func(i, j int) { agendas[i], agendas[j] = agendas[j], agendas[i] })
	var next time.Time
	for _, a := range agendas {
		if w.failures[a.subscriptionID] == nil {
			next = earliest(next, earliest(a.expiry, w.attend(ctx, a)))
		}
	}
	if next.IsZero() {
		return 0, false, nil
	}
	return next.Sub(agendas[0].now), true, nil
}

// expireAll buries what has run out, and returns the agendas that result. It
// leaves a large heap to the next scan, since sends are waiting.
func (w *worker) expireAll(ctx context.Context) ([]agenda, error) {
	began := time.Now()
	for {
		agendas, err := w.agendas(ctx)
		if err != nil {
			return nil, err
		}
		if w.shift.over() || len(w.couriers) > 0 && time.Since(began) > scanEvery {
			return agendas, nil
		}
		expired := 0
		for _, a := range agendas {
			if a.expiryIsDue() {
				n, err := w.expire(ctx, a.subscriptionID)
				if err != nil {
					return nil, err
				}
				expired += n
			}
		}
		if expired == 0 {
			return agendas, nil
		}
	}
}

// attend gets a subscription's due messages moving. Failing that, it returns
// when to try again.
func (w *worker) attend(ctx context.Context, a agenda) time.Time {
	if !a.pushed {
		return time.Time{}
	}
	if c := w.couriers[a.subscriptionID]; c != nil {
		if a.isDue(a.sendAt()) {
			c.nudge()
		}
		return time.Time{}
	}
	// Another worker's lease matters again only if that worker dies.
	at := notBefore(a.sendAt(), a.leasedUntil)
	switch {
	case !a.isDue(at) || w.shift.over():
		return at
	case len(w.couriers) == maxCouriers:
		w.makeRoom(ctx)
		return at
	}
	c := newCourier(w.Service, a.subscriptionID, w.shift)
	w.couriers[a.subscriptionID] = c
	go func() {
		c.run(ctx)
		w.returns <- c
	}()
	return time.Time{}
}

func (w *worker) makeRoom(ctx context.Context) {
	if !w.calledHelp {
		w.calledHelp = true
		w.wake(ctx, 0)
	}
	for _, c := range w.couriers {
		if time.Since(c.startedAt) > courierTurn {
			c.retired.Store(true)
		}
	}
}

// await waits for a courier's return, or for the tick.
func (w *worker) await(tick <-chan time.Time) {
	select {
	case <-tick:
	case c := <-w.returns:
		w.dismiss(c)
		for len(w.returns) > 0 {
			w.dismiss(<-w.returns)
		}
	}
}

func (w *worker) dismiss(c *courier) {
	delete(w.couriers, c.subscriptionID)
	if c.err != nil {
		w.failures[c.subscriptionID] = fmt.Errorf("push to subscription %d: %w", c.subscriptionID, c.err)
	}
}
