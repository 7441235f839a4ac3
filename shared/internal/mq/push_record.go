package mq

import (
	"context"
	"fmt"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/receipt"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lease"
)

// recordAndClaim is one transaction between a pusher and the database. It records
// the sends that have ended and claims the next, and takes, renews or gives up
// the lease, so that all of it costs one sync to disk.
type recordAndClaim struct {
	subscriptionID int64
	startedAt      time.Time
	outcomes       []outcome
	// outstanding counts the pusher's sends that have not ended.
	outstanding  int
	first, renew bool
	mayClaim     bool
	ahead, bytes int

	// These two are passed in and handed back. A nil lease is not held.
	lease   *lease.Lease
	sockets share

	sub   *subscription
	sends []*send
	err   error
}

// commit runs x even if ctx has ended: the sends that it records were made.
func (s *Service) commit(ctx context.Context, x *recordAndClaim) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTerm)
	defer cancel()
	before := x.lease
	x.err = s.db.InTx(ctx, func(tx *database.Tx) error {
		x.lease, x.sends = before, nil
		return x.run(ctx, tx)
	})
	if x.err != nil || x.first && len(x.sends) == 0 {
		// What was due is locked by someone else. Looking again at once would spin.
		time.Sleep(pusherPause)
	}
}

func (x *recordAndClaim) run(ctx context.Context, tx *database.Tx) (err error) {
	if x.first {
		if err := x.takeLease(ctx, tx); err != nil {
			return err
		}
	}
	if x.sub, err = loadSubscription(ctx, tx, x.subscriptionID); err != nil {
		return err
	}
	if !x.sub.deleted {
		if x.sub, err = record(ctx, tx, x.sub, x.outcomes); err != nil {
			return fmt.Errorf("record outcomes: %w", err)
		}
	}
	if err := x.renewLease(ctx, tx); err != nil || x.lease == nil {
		return err
	}
	if x.mayClaim && x.sub.isRunning() {
		if x.sends, err = x.claim(ctx, tx); err != nil {
			return fmt.Errorf("claim: %w", err)
		}
	}
	if x.outstanding == 0 && len(x.sends) == 0 {
		if err := lockSubscription(ctx, tx, x.subscriptionID); err != nil {
			return err
		}
		err, x.lease = x.lease.Release(ctx, tx), nil
	}
	return err
}

// takeLease never waits, because whoever writes the lease holds the
// subscription's lock.
func (x *recordAndClaim) takeLease(ctx context.Context, tx *database.Tx) (err error) {
	if err := tryLockSubscription(ctx, tx, x.subscriptionID); err != nil {
		return err
	}
	x.lease, _, err = lease.Acquire(ctx, tx, fmt.Sprint(leasePrefix, x.subscriptionID), leaseTerm)
	return err
}

func (x *recordAndClaim) renewLease(ctx context.Context, tx *database.Tx) error {
	if x.first || !x.renew || x.lease == nil {
		return nil
	}
	if err := lockSubscription(ctx, tx, x.subscriptionID); err != nil {
		return err
	}
	held, err := x.lease.Renew(ctx, tx, leaseTerm)
	if !held {
		x.lease = nil
	}
	return err
}

func (x *recordAndClaim) claim(ctx context.Context, tx *database.Tx) ([]*send, error) {
	sub := x.sub
	x.sockets.ask(sub.maxConcurrency)
	if sub.breaker.Holds(sub.now()) {
		if x.outstanding > 0 {
			return nil, nil
		}
		return claimProbe(ctx, tx, sub)
	}
	q := claimLimits{immediate: x.sockets.size - x.outstanding, bytes: x.bytes, grace: commitTime}
	if q.messages = q.immediate + x.ahead; q.messages <= 0 || q.bytes <= 0 {
		return nil, nil
	}
	if x.ahead > 0 {
		q.grace += maxWait
	}
	return claim(ctx, tx, sub, q)
}

// record writes down how sends ended, and returns the subscription as that
// leaves it. Recording the same outcomes again is harmless.
func record(ctx context.Context, tx *database.Tx, sub *subscription, outcomes []outcome) (*subscription, error) {
	var (
		attempts  []Attempt
		delivered []*result
		faults    = map[fault][]receipt.Send{}
		unsent    []receipt.Send
	)
	plain, others := partition(outcomes, sub.isPlainSuccess)
	if err := acknowledgePlainSuccesses(ctx, tx, sub, plain); err != nil {
		return nil, err
	}
	for _, o := range others {
		id := receipt.Send{Message: o.messageID, Serial: o.serial}
		switch {
		case o.unsent:
			unsent = append(unsent, id)
			continue
		case o.reply.Outage():
			faults[endpointDown] = append(faults[endpointDown], id)
		case !o.reply.OK():
			faults[sendFailed] = append(faults[sendFailed], id)
		case sub.mode == webhookMode:
			delivered = append(delivered, o.result)
		}
		attempts = append(attempts, o.attempt())
	}
	if err := logPosts(ctx, tx, sub, attempts); err != nil {
		return nil, err
	}
	returned, err := lockOpenSends(ctx, tx, sub, unsent)
	if err != nil {
		return nil, err
	}
	if err := unclaim(ctx, tx, sub, returned); err != nil {
		return nil, err
	}
	if _, err := acknowledge(ctx, tx, sub, delivered); err != nil {
		return nil, err
	}
	for why, sends := range faults {
		if err := recordFailures(ctx, tx, sub, sends, why); err != nil {
			return nil, err
		}
	}
	return updateHold(ctx, tx, sub, outcomes)
}

func recordFailures(ctx context.Context, tx *database.Tx, sub *subscription, sends []receipt.Send, why fault) error {
	open, err := lockOpenSends(ctx, tx, sub, sends)
	if err != nil {
		return err
	}
	if sub.mode == pushMode {
		// The consumer may yet acknowledge it, so it keeps its time.
		return updateResults(ctx, tx, sub, open, why.set())
	}
	return fail(ctx, tx, sub, open, why, 0)
}
