// Package dispatch matches riders with drivers and follows each ride from its
// request to its fare.
//
// Invariants:
//   - A ride is a MySQL row, and changes only under its row lock, together with
//     its event. Unique indexes allow a passenger or a driver one open ride.
//   - Session hashes and geo sets only mirror those rows. settle rebuilds them
//     from MySQL, after each change and again in the next round, so a crash or a
//     flush costs logins and positions but never a ride.
//   - A position report from a settled session touches only Redis.
//   - Phones and exact positions pass between the parties only from acceptance
//     until the ride ends, and never enter an event.
//   - Every time comes from Service.Now.
package dispatch

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
	"github.com/kerb/kerb/shared/internal/platform/ratelimit"
	"github.com/kerb/kerb/shared/internal/platform/settings"
	"github.com/kerb/kerb/shared/internal/platform/wake"
)

// Sessions is what dispatch needs from auth. A call that takes a pipeline
// returns a function that gives its result once the pipeline has run.
type Sessions interface {
	Authenticate(ctx context.Context, token string) (caller.Caller, error)
	// Find lists the keys of the accounts' sessions, some of which may have expired.
	Find(ctx context.Context, q database.Querier, userIDs []int64) ([]caller.Caller, error)
	// Read gives nobody if the session has ended.
	Read(ctx context.Context, pipe redis.Pipeliner, key string) func() caller.Caller
	// Peek gives the user id, which is 0 if the session has ended, and one field.
	Peek(ctx context.Context, pipe redis.Pipeliner, key, field string) func() (int64, string)
	// Swap writes only if no other Swap has since the session was read, and any guarded field is as it was.
	Swap(ctx context.Context, pipe redis.Pipeliner, read caller.Caller, guarded string, fields map[string]string) func() bool
	// Set writes regardless, and gives whether what was read is the latest Swap's work.
	Set(ctx context.Context, pipe redis.Pipeliner, read caller.Caller, field, value string) func() bool
}

// Directory gives people's names, phones and vehicles.
type Directory interface {
	Profiles(ctx context.Context, q database.Querier, userIDs []int64) (map[int64]caller.Profile, error)
}

// Publisher announces changes in the transaction that makes them.
type Publisher interface {
	PublishEvents(ctx context.Context, tx *database.Tx, events ...event.Event) error
}

// Service is the rules of rides.
type Service struct {
	DB       *database.DB
	Redis    redis.UniversalClient
	Settings settings.Settings
	Limiter  *ratelimit.Limiter
	Waker    wake.Waker
	Metrics  *metrics.Recorder
	Now      func() time.Time

	Sessions  Sessions
	Directory Directory
	Publisher Publisher
}

// now has the precision of MySQL's columns, so a time reads back as it was written.
func (s *Service) now() time.Time { return s.Now().UTC().Truncate(time.Millisecond) }
