package mq

import (
	"context"
	"fmt"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// Attempt is one send of a message.
type Attempt struct {
	At         time.Time `json:"at"`
	Status     int       `json:"status" doc:"The reply's HTTP status; 0 for a pull, or when no reply came."`
	DurationMS int64     `json:"duration_ms"`
	Excerpt    string    `json:"excerpt" doc:"The start of the reply's body."`
	Error      string    `json:"error,omitempty" doc:"What went wrong, when there is no status."`

	messageID int64
	serial    int32
}

func writeLog(ctx context.Context, tx *database.Tx, sub *subscription, attempts []Attempt, onDuplicate string) error {
	return database.BulkInsert[Attempt]{
		Into: "mq_send_log", Columns: "subscription_id, message_id, send_serial, send_time, http_status, duration_ms, excerpt, error",
		Values: func(a Attempt) []any {
			return []any{sub.id, a.messageID, a.serial, a.At, a.Status, a.DurationMS, a.Excerpt, a.Error}
		},
		OnDuplicate: onDuplicate,
	}.Run(ctx, tx, attempts)
}

// logPosts records POSTs, replacing any entry that logUnlogged inferred for them.
func logPosts(ctx context.Context, tx *database.Tx, sub *subscription, attempts []Attempt) error {
	return writeLog(ctx, tx, sub, attempts, database.Overwrite("send_time, http_status, duration_ms, excerpt, error"))
}

// isPlainSuccess reports a webhook's first send that got a 2xx with no body. Most
// sends are, and a row of the log for each would be a quarter of their cost.
func (sub *subscription) isPlainSuccess(o outcome) bool {
	return sub.mode == webhookMode && o.serial == 1 && o.reply.OK() && o.reply.Excerpt == ""
}

// acknowledgePlainSuccesses keeps each reply's status and duration in its result.
func acknowledgePlainSuccesses(ctx context.Context, tx *database.Tx, sub *subscription, outcomes []outcome) error {
	for len(outcomes) > 0 {
		status := outcomes[0].reply.Status
		var alike []outcome
		alike, outcomes = partition(outcomes, func(o outcome) bool { return o.reply.Status == status })
		results := make([]*result, len(alike))
		for i, o := range alike {
			results[i] = o.result
		}
		ids := numbers(results, messageOf)
		millis := numbers(alike, func(o outcome) int64 { return o.reply.Duration.Milliseconds() })
		set := fmt.Sprintf(`first_status = %d, first_ms = ELT(FIELD(message_id, %s), %s)`, status, ids, millis)
		if _, err := acknowledge(ctx, tx, sub, results, set); err != nil {
			return err
		}
	}
	return nil
}

// logUnlogged keeps the trace of the results' newest sends before another
// overwrites it. A pull, a plain success and one whose worker died have no
// entry until then.
func logUnlogged(ctx context.Context, tx *database.Tx, sub *subscription, results []*result) error {
	var attempts []Attempt
	for _, r := range results {
		if r.serial > 0 {
			attempts = append(attempts, sub.inferAttempt(r))
		}
	}
	return writeLog(ctx, tx, sub, attempts, "send_serial = send_serial")
}

// inferAttempt describes a result's newest send from the result alone.
func (sub *subscription) inferAttempt(r *result) Attempt {
	attempt := Attempt{At: r.sentAt, messageID: r.messageID, serial: r.serial}
	switch {
	case r.serial == 1 && r.firstStatus != 0:
		attempt.Status, attempt.DurationMS = r.firstStatus, r.firstMS
	case r.fault == nacked:
		attempt.Error = "nacked"
	case r.fault == unanswered && sub.mode == pullMode:
		attempt.Error = "not acknowledged"
	case r.fault == unanswered:
		attempt.Error = "no reply was recorded"
	}
	return attempt
}

// attemptsOf returns the recent sends of each result, oldest first, by message id.
func attemptsOf(ctx context.Context, q database.Querier, sub *subscription, results []*result) (map[int64][]Attempt, error) {
	attempts := map[int64][]Attempt{}
	add := func(a Attempt) {
		earlier := attempts[a.messageID]
		attempts[a.messageID] = append(earlier[max(0, len(earlier)+1-maxAttemptsShown):], a)
	}
	err := database.Each(ctx, q, func(row database.Row) error {
		var a Attempt
		err := row.Scan(&a.messageID, &a.serial, &a.At, &a.Status, &a.DurationMS, &a.Excerpt, &a.Error)
		add(a)
		return err
	}, `SELECT message_id, send_serial, send_time, http_status, duration_ms, excerpt, error FROM mq_send_log
		WHERE subscription_id = ? AND message_id IN `+idList(results, messageOf)+` ORDER BY message_id, send_serial`, sub.id)
	for _, r := range results {
		if logged := attempts[r.messageID]; r.serial > 0 && (len(logged) == 0 || logged[len(logged)-1].serial < r.serial) {
			attempt := sub.inferAttempt(r)
			if r.phase.pending() && r.fault == unanswered && sub.now().Before(attempt.At.Add(sub.ackTimeout)) {
				attempt.Error = "" // It still has time.
			}
			add(attempt)
		}
	}
	return attempts, err
}
