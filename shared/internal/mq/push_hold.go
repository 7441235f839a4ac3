package mq

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/breaker"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// observe applies what a send showed about the endpoint.
func (sub *subscription) observe(o outcome) {
	switch ended := o.at.Add(o.reply.Duration); {
	case o.unsent || o.reply.Abandoned || o.url != sub.url:
	case o.reply.Gone():
		sub.paused, sub.gone, sub.breaker = true, true, sub.breaker.Answered(ended)
	case o.reply.Outage():
		sub.breaker = sub.breaker.Failed(breaker.Failure{Message: o.messageID, Probe: o.probe, RetryAfter: o.reply.RetryAfter}, ended)
	default:
		sub.breaker = sub.breaker.Answered(ended)
	}
}

// updateHold stores what the outcomes mean for the breaker. While an endpoint
// is well, that is nothing, and takes no statement.
func updateHold(ctx context.Context, tx *database.Tx, sub *subscription, outcomes []outcome) (*subscription, error) {
	anyFailed := slices.ContainsFunc(outcomes, func(o outcome) bool { return !o.unsent && (o.reply.Outage() || o.reply.Gone()) })
	if len(outcomes) == 0 || !anyFailed && sub.breaker.Clear() {
		return sub, nil
	}
	sub, err := reloadLocked(ctx, tx, sub.id)
	if err != nil {
		return nil, err
	}
	wasTripped := sub.breaker.Tripped()
	for _, o := range outcomes {
		sub.observe(o)
	}
	return sub, saveHold(ctx, tx, sub, wasTripped)
}

// saveHold writes the breaker and the pause, under the subscription's lock.
//
// A retry's delay is there to outlast an outage. Once the breaker has taken
// over that job, the messages that met the outage fall due at once: as probes
// while it lasts, and with the backlog when it ends. Only a last send keeps its
// delay until the endpoint is back.
func saveHold(ctx context.Context, tx *database.Tx, sub *subscription, wasTripped bool) error {
	streak, _ := json.Marshal(sub.breaker.Streak) // Numbers always encode.
	if _, err := tx.ExecContext(ctx, `
		UPDATE mq_consumer_topic_relation
		SET paused = ?, gone = ?, breaker_streak = ?, breaker_seconds = ?, breaker_time = ?, retry_after_time = ?
		WHERE subscription_id = ?`,
		sub.paused, sub.gone, streak, sub.breaker.Wait.Seconds(), orNull(sub.breaker.Since), orNull(sub.breaker.RetryAt), sub.id); err != nil {
		return err
	}
	mostSends := sub.maxRedeliveries
	if sub.breaker.Tripped() {
		mostSends--
	} else if !wasTripped {
		return nil
	}
	_, err := tx.ExecContext(ctx, `
		UPDATE `+resultsByDue+` SET due_time = NOW(6)
		WHERE subscription_id = ? AND phase = 'queued' AND due_time > NOW(6) AND fault = 'endpoint_down' AND consume_count <= ?`,
		sub.id, mostSends)
	return err
}

func orNull(t time.Time) sql.NullTime { return sql.NullTime{Time: t, Valid: !t.IsZero()} }

// claimProbe claims the due message that was sent least, if the breaker allows
// one that was sent so often.
func claimProbe(ctx context.Context, tx *database.Tx, sub *subscription) ([]*send, error) {
	const mostRedeliveries = 3
	for count := 0; count <= mostRedeliveries && !sub.now().Before(sub.breaker.NextSend(count == 0)); count++ {
		sends, err := claim(ctx, tx, sub, claimLimits{
			messages: 1, immediate: 1, bytes: 1, grace: commitTime, only: fmt.Sprint(" AND consume_count = ", count),
		})
		if err != nil {
			return nil, err
		}
		if len(sends) > 0 {
			sends[0].probe = true
			return sends, nil
		}
	}
	return nil, nil
}
