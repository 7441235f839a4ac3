package client

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// inFlight holds the messages that one Consume has pulled and not yet answered.
//
// One goroutine, keep, makes every call about them. That batches the calls,
// and means that an extension never overtakes a nack and undoes it.
type inFlight struct {
	subscription *Subscription
	capacity     int
	ackTimeout   time.Duration
	onError      func(error)

	outcomes chan outcome
	released chan struct{}

	mu       sync.Mutex
	receipts map[string]struct{}
}

type outcome struct {
	receipt string
	handled bool
}

func newInFlight(s *Subscription, capacity int, ackTimeout time.Duration, onError func(error)) *inFlight {
	return &inFlight{
		subscription: s,
		capacity:     capacity,
		ackTimeout:   ackTimeout,
		onError:      onError,
		outcomes:     make(chan outcome, capacity),
		released:     make(chan struct{}, 1),
		receipts:     map[string]struct{}{},
	}
}

// waitForRoom returns how many more messages fit, or zero if ctx ends first.
func (h *inFlight) waitForRoom(ctx context.Context) int {
	for {
		h.mu.Lock()
		room := h.capacity - len(h.receipts)
		h.mu.Unlock()
		if room > 0 {
			return room
		}
		select {
		case <-h.released:
		case <-ctx.Done():
			return 0
		}
	}
}

func (h *inFlight) add(receipt string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.receipts[receipt] = struct{}{}
}

// finish records what a message's handler returned.
func (h *inFlight) finish(receipt string, err error) {
	if err != nil {
		h.onError(err)
	}
	h.outcomes <- outcome{receipt: receipt, handled: err == nil}
}

// close ends keep, after the last finish.
func (h *inFlight) close() { close(h.outcomes) }

// keep answers finished messages and extends the others. Extending at a third
// of the timeout lets one extension fail without harm.
func (h *inFlight) keep(ctx context.Context) {
	ticker := time.NewTicker(h.ackTimeout / 3)
	defer ticker.Stop()
	for {
		select {
		case first, open := <-h.outcomes:
			if !open {
				return
			}
			batch := []outcome{first}
			for range len(h.outcomes) {
				batch = append(batch, <-h.outcomes)
			}
			h.answer(ctx, batch)
		case <-ticker.C:
			h.extend(ctx)
		}
	}
}

func (h *inFlight) answer(ctx context.Context, batch []outcome) {
	var acks, nacks []string
	for _, o := range batch {
		if o.handled {
			acks = append(acks, o.receipt)
		} else {
			nacks = append(nacks, o.receipt)
		}
	}
	h.report(h.subscription.post(ctx, "ack", acks...))
	h.report(h.subscription.post(ctx, "nack", nacks...))

	h.mu.Lock()
	for _, o := range batch {
		delete(h.receipts, o.receipt)
	}
	h.mu.Unlock()
	select {
	case h.released <- struct{}{}:
	default:
	}
}

func (h *inFlight) extend(ctx context.Context) {
	h.mu.Lock()
	receipts := slices.Collect(maps.Keys(h.receipts))
	h.mu.Unlock()
	h.report(h.subscription.post(ctx, "extend", receipts...))
}

func (h *inFlight) report(err error) {
	if err != nil {
		h.onError(err)
	}
}
