// Package mq is the message queue: apps, their topics and subscriptions, and
// delivery that is at least once and at most four times.
//
// Invariants:
//   - A message commits together with one result for each subscription that
//     wants it. Results are the only record of deliveries; none is in Redis.
//   - A send is counted, and its result's next due time set, before it is made.
//     So a crash leaves the result to fall due again, and never adds a send.
//   - Every due time is on the database's clock.
//   - Of the pending results that share an ordering key, only the first in line
//     is sent, and the first in line is never left blocked.
//   - A dead letter holds its key only under on_dead: block.
//   - Only the holder of a subscription's lease posts to its endpoint.
//   - Publishing takes no lock that delivery holds, and runs no DDL.
package mq

import (
	"context"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/webhook"
	"github.com/kerb/kerb/shared/internal/platform/audit"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
	"github.com/kerb/kerb/shared/internal/platform/ratelimit"
	"github.com/kerb/kerb/shared/internal/platform/wake"
)

// Directory is what the queue needs from auth, to name an app's owner.
type Directory interface {
	Profiles(ctx context.Context, q database.Querier, userIDs []int64) (map[int64]caller.Profile, error)
}

// Config is what the queue works with.
type Config struct {
	DB        *database.DB
	Waker     wake.Waker
	Metrics   *metrics.Recorder
	Directory Directory
	Audit     audit.Log
	Limiter   *ratelimit.Limiter
	// PushAllow lists the non-public ranges that pushes may reach.
	PushAllow []netip.Prefix
}

// Service is the queue. Any number may share one database.
type Service struct {
	db         *database.DB
	metrics    *metrics.Recorder
	directory  Directory
	audit      audit.Log
	limiter    *ratelimit.Limiter
	recipients recipientCache
	waker      wake.Waker
	sender     *webhook.Sender
	// All pushers of the process share these.
	memory, sockets *pool
	// lastPending lists the subscriptions that the last scan found work for.
	lastPending atomic.Pointer[[]int64]
}

// New returns a Service. It connects to nothing.
func New(config Config) *Service {
	return &Service{
		db:        config.DB,
		metrics:   config.Metrics,
		directory: config.Directory,
		audit:     config.Audit,
		limiter:   config.Limiter,
		waker:     config.Waker,
		sender:    webhook.NewSender(config.PushAllow),
		memory:    &pool{free: 16 << 20, floor: 64 << 10},
		// Lambda allows 1,024 open files.
		sockets: &pool{free: 512, floor: 2},
	}
}

// wake asks for a run of mq-deliver.
func (s *Service) wake(ctx context.Context, delay time.Duration) {
	s.waker.Wake(ctx, wake.Deliver, delay)
}

func (s *Service) wakeAfterCommit(ctx context.Context, tx *database.Tx, delay time.Duration) {
	tx.AfterCommit(func() { s.wake(ctx, delay) })
}
