package mq

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// phase is where a result stands. Users see the first three as "pending".
type phase string

const (
	// queued is sent when it falls due, for the first time or again.
	queued phase = "queued"
	// lastSend has used its sends, and dies when it falls due. It has its own
	// part of the index, to be found behind any backlog.
	lastSend phase = "last_send"
	// blocked waits for its ordering key, with no due time.
	blocked phase = "blocked"

	acked     phase = "acked"
	dead      phase = "dead"
	discarded phase = "discarded"
)

// never is the due time of a result that is blocked or finished.
const never = `'9999-12-31'`

const isPending = `phase IN ('last_send', 'queued', 'blocked')`

func (p phase) pending() bool { return p == queued || p == lastSend || p == blocked }

// fault is why a result's newest send has not finished it. A send starts as
// unanswered, which therefore needs no write when its time runs out.
type fault string

const (
	unanswered   fault = "ack_timeout"
	nacked       fault = "nacked"
	sendFailed   fault = "send_failed"
	endpointDown fault = "endpoint_down"
)

// Each statement names its index. This table's statistics swing from empty to
// millions of rows in seconds, and a wrong plan locks rows that aren't its own.
const (
	resultsByID  = `mq_message_consume_result FORCE INDEX (PRIMARY)`
	resultsByDue = `mq_message_consume_result FORCE INDEX (by_due)`
)

// result is the state of one message in one subscription.
type result struct {
	messageID int64
	phase     phase
	// count is the sends since publishing or the last replay; serial, in all.
	count       int
	serial      int32
	sentAt      time.Time
	fault       fault
	orderingKey string
	wireSize    int
	// firstStatus and firstMS describe the first send, if it got a 2xx with no body.
	firstStatus int
	firstMS     int64
}

const resultColumns = `message_id, phase, consume_count, send_serial, send_time, fault, ordering_key, wire_size, first_status, first_ms`

func (r *result) fields() []any {
	return []any{&r.messageID, &r.phase, &r.count, &r.serial, &r.sentAt, &r.fault, &r.orderingKey, &r.wireSize, &r.firstStatus, &r.firstMS}
}

func scanResult(row database.Row) (*result, error) {
	var r result
	return &r, row.Scan(r.fields()...)
}

func messageOf(r *result) int64 { return r.messageID }

// exhausted reports that the result may not be sent again.
func (sub *subscription) exhausted(r *result) bool { return r.count > sub.maxRedeliveries }

// lockResults reads and locks the results whose message ids are in the SQL list.
func lockResults(ctx context.Context, tx *database.Tx, sub *subscription, ids string) ([]*result, error) {
	return database.Collect(ctx, tx, scanResult,
		`SELECT `+resultColumns+` FROM `+resultsByID+` WHERE subscription_id = ? AND message_id IN `+ids+` FOR UPDATE`, sub.id)
}

// updateResults applies an SQL assignment list to results.
func updateResults(ctx context.Context, tx *database.Tx, sub *subscription, results []*result, set string) error {
	for batch := range slices.Chunk(results, batchRows) {
		if _, err := tx.ExecContext(ctx,
			`UPDATE `+resultsByID+` SET `+set+` WHERE subscription_id = ? AND `+amongMessages(batch, messageOf), sub.id); err != nil {
			return err
		}
	}
	return nil
}

func (f fault) set() string { return `fault = '` + string(f) + `'` }

// acknowledge finishes results, even dead ones: an ACK counts however late. It
// makes any further SQL assignments, and reports whether other results may now go.
func acknowledge(ctx context.Context, tx *database.Tx, sub *subscription, results []*result, set ...string) (unblocked bool, err error) {
	if len(results) == 0 {
		return false, nil
	}
	set = append(set, `phase = 'acked', consume_status = 'Y', due_time = `+never+`, fault = 'none'`)
	if _, err := tx.ExecContext(ctx, `UPDATE `+resultsByID+` SET `+strings.Join(set, ", ")+`
		WHERE subscription_id = ? AND `+amongMessages(results, messageOf)+` AND status = 'A'`, sub.id); err != nil {
		return false, err
	}
	return leaveLines(ctx, tx, sub, results)
}

// markDead makes locked results dead letters. Their fault becomes the reason.
func markDead(ctx context.Context, tx *database.Tx, sub *subscription, results []*result) error {
	if err := updateResults(ctx, tx, sub, results, `phase = 'dead', due_time = `+never); err != nil {
		return err
	}
	_, err := leaveLines(ctx, tx, sub, results)
	return err
}

// fail ends the newest send of locked results. Each falls due after the pause
// and its retry's delay, or dies now if it has no send left.
func fail(ctx context.Context, tx *database.Tx, sub *subscription, results []*result, why fault, pause time.Duration) error {
	if err := updateResults(ctx, tx, sub, results, why.set()+`, phase = 'queued', due_time = `+sub.dueSQL(pause)); err != nil {
		return err
	}
	spent, _ := partition(results, sub.exhausted)
	return markDead(ctx, tx, sub, spent)
}

// expire marks dead a batch of results whose last send went unanswered, and returns
// how many it dealt with.
func (s *Service) expire(ctx context.Context, subscriptionID int64) (n int, err error) {
	err = s.db.InTx(ctx, func(tx *database.Tx) error {
		if err := tryLockSubscription(ctx, tx, subscriptionID); err != nil {
			return err
		}
		sub, err := loadSubscription(ctx, tx, subscriptionID)
		if err != nil {
			return err
		}
		due, err := lockDue(ctx, tx, sub, `phase = 'last_send'`, batchRows)
		if err != nil {
			return err
		}
		n = len(due)
		// Some have a send left after all, if max_redeliveries was raised.
		spent, retryable := partition(due, sub.exhausted)
		if err := updateResults(ctx, tx, sub, retryable, `phase = 'queued'`); err != nil {
			return err
		}
		return markDead(ctx, tx, sub, spent)
	})
	if errors.Is(err, errBusy) {
		return 0, nil // They stay due.
	}
	return n, err
}

func partition[T any](items []T, test func(T) bool) (passed, failed []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		} else {
			failed = append(failed, item)
		}
	}
	return passed, failed
}
