package mq

import (
	"context"
	"database/sql"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/breaker"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lease"
)

// subscriptionSchedule is when a subscription next needs attention. A zero time means never.
type subscriptionSchedule struct {
	subscriptionID         int64
	pushed, paused, usable bool
	breaker                breaker.State
	// due is the earliest due time of a queued result. unsentDue is that of
	// one never sent, and is read only while the breaker is tripped.
	due, unsentDue time.Time
	// expiry is when the first unanswered last send runs out.
	expiry      time.Time
	leasedUntil time.Time
	now         time.Time
}

const leasePrefix = "mq-push:"

// earliestDue is a subquery that reads one index entry, however many results
// there are.
func earliestDue(where string) string {
	return `(SELECT due_time FROM ` + resultsByDue + ` WHERE subscription_id = r.subscription_id AND ` + where + `
		ORDER BY subscription_id, phase, due_time LIMIT 1)`
}

var selectSchedules = `
	SELECT r.subscription_id, r.mode <> 'pull', r.paused,
		r.status = 'A' AND r.state = 'approved' AND a.state = 'approved' AND a.owner_active,
		r.breaker_seconds, r.breaker_time, r.retry_after_time,
		` + earliestDue(`phase = 'queued'`) + ` AS due,
		IF(r.breaker_seconds > 0, ` + earliestDue(`phase = 'queued' AND consume_count = 0`) + `, NULL),
		` + earliestDue(`phase = 'last_send'`) + ` AS expiry,
		` + lease.ExpirySQL(`CONCAT('`+leasePrefix+`', r.subscription_id)`) + `, NOW(6)
	FROM mq_consumer_topic_relation r STRAIGHT_JOIN mq_registed_app a ON a.id = r.consumer_row_id `

func scanSchedule(row database.Row) (subscriptionSchedule, error) {
	var (
		a                                                   subscriptionSchedule
		wait                                                int
		since, retryAt, due, unsentDue, expiry, leasedUntil sql.NullTime
	)
	err := row.Scan(&a.subscriptionID, &a.pushed, &a.paused, &a.usable, &wait, &since, &retryAt,
		&due, &unsentDue, &expiry, &leasedUntil, &a.now)
	a.breaker = breaker.State{Wait: seconds(wait), Since: since.Time, RetryAt: retryAt.Time}
	a.due, a.unsentDue, a.expiry, a.leasedUntil = due.Time, unsentDue.Time, expiry.Time, leasedUntil.Time
	return a, err
}

// schedules reads those of all subscriptions that have something pending.
func (s *Service) schedules(ctx context.Context) ([]subscriptionSchedule, error) {
	return database.Collect(ctx, s.db, scanSchedule, selectSchedules+`WHERE r.status = 'A' HAVING due IS NOT NULL OR expiry IS NOT NULL`)
}

func (s *Service) scheduleOf(ctx context.Context, subscriptionID int64) (subscriptionSchedule, error) {
	return scanSchedule(s.db.QueryRowContext(ctx, selectSchedules+`WHERE r.subscription_id = ?`, subscriptionID))
}

// sendAt is when the next message may go out.
func (a subscriptionSchedule) sendAt() time.Time {
	if a.paused || !a.usable {
		return time.Time{}
	}
	return earliest(notBefore(a.due, a.breaker.NextSend(false)), notBefore(a.unsentDue, a.breaker.NextSend(true)))
}

func (a subscriptionSchedule) isDue(at time.Time) bool { return !at.IsZero() && !at.After(a.now) }

func (a subscriptionSchedule) expiryIsDue() bool { return a.isDue(a.expiry) }

// notBefore delays a time, unless it is never.
func notBefore(at, limit time.Time) time.Time {
	if !at.IsZero() && limit.After(at) {
		return limit
	}
	return at
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
