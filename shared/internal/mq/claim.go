package mq

import (
	"context"
	"fmt"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/receipt"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// maxClaimRounds bounds how many batches of blocked or spent results one claim
// clears out of its way. The next claim goes on from there.
const maxClaimRounds = 10

// claimLimits is how much a claim may take.
type claimLimits struct {
	messages int
	// bytes may be overshot by the last message taken.
	bytes int
	// immediate is how many of the messages will be sent at once. Only those may
	// be last sends: a crash would kill a waiting one without a try.
	immediate int
	// grace is added to the ACK timeout, for the time until a send begins.
	grace time.Duration
	// only, if set, is a further SQL condition.
	only string
}

// send is a claimed message: counted, and about to be given to the consumer.
type send struct {
	*result
	message *message
	// probe says that it tests an endpoint that was down.
	probe bool
}

func (sub *subscription) receiptFor(s *send) string {
	return sub.receiptKey.Issue(receipt.Send{Message: s.messageID, Serial: s.serial})
}

// claim counts a send for each of the results that have been due longest, and
// sets when each falls due again.
func claim(ctx context.Context, tx *database.Tx, sub *subscription, q claimLimits) ([]*send, error) {
	taken, err := pick(ctx, tx, sub, q)
	if err != nil || len(taken) == 0 {
		return nil, err
	}
	if err := logUnlogged(ctx, tx, sub, taken); err != nil {
		return nil, err
	}
	if err := beginTurns(ctx, tx, sub, taken); err != nil {
		return nil, err
	}
	// Assignments run in order, so the last two see the new count.
	if err := updateResults(ctx, tx, sub, taken, fmt.Sprintf(`
		send_serial = send_serial + 1, send_time = NOW(6), %s, consume_count = consume_count + 1,
		phase = IF(consume_count > %d, 'last_send', 'queued'), due_time = %s`,
		unanswered.set(), sub.maxRedeliveries, sub.dueSQL(sub.ackTimeout+q.grace))); err != nil {
		return nil, err
	}
	messages, err := loadMessages(ctx, tx, sub.topic, amongMessages(taken, messageOf))
	if err != nil {
		return nil, err
	}
	sends := make([]*send, 0, len(taken))
	for _, r := range taken {
		r.count, r.serial = r.count+1, r.serial+1
		// A message that was deleted by hand runs out of sends like any other.
		if m := messages[r.messageID]; m != nil {
			sends = append(sends, &send{result: r, message: m})
		}
	}
	return sends, nil
}

// pick locks and returns the due results that fit the claimLimits.
func pick(ctx context.Context, tx *database.Tx, sub *subscription, q claimLimits) ([]*result, error) {
	for round, window := 1, q.messages; ; round, window = round+1, min(8*window, batchRows) {
		due, err := lockDue(ctx, tx, sub, `phase = 'queued'`+q.only, window)
		if err != nil {
			return nil, err
		}
		// Spent ones are here only if max_redeliveries was lowered.
		spent, live := partition(due, sub.exhausted)
		if err := markDead(ctx, tx, sub, spent); err != nil {
			return nil, err
		}
		free, err := blockOutOfTurn(ctx, tx, sub, live)
		if err != nil {
			return nil, err
		}
		if len(due) < window || len(free) >= q.messages || round == maxClaimRounds {
			return q.fit(sub, free), nil
		}
	}
}

func (q claimLimits) fit(sub *subscription, results []*result) []*result {
	for i, r := range results {
		if i == q.messages || q.bytes <= 0 || i >= q.immediate && r.count == sub.maxRedeliveries {
			return results[:i]
		}
		q.bytes -= r.wireSize
	}
	return results
}

// lockDue walks the index in its own order, so it locks only what it returns.
func lockDue(ctx context.Context, tx *database.Tx, sub *subscription, where string, limit int) ([]*result, error) {
	return database.Collect(ctx, tx, scanResult, `
		SELECT `+resultColumns+` FROM `+resultsByDue+`
		WHERE subscription_id = ? AND `+where+` AND due_time <= NOW(6)
		ORDER BY due_time, message_id LIMIT ? FOR UPDATE SKIP LOCKED`, sub.id, limit)
}

// unclaim undoes the claim of locked results that were never sent. They return
// to the front of the queue.
func unclaim(ctx context.Context, tx *database.Tx, sub *subscription, results []*result) error {
	return updateResults(ctx, tx, sub, results,
		`send_serial = send_serial - 1, consume_count = consume_count - 1, phase = 'queued', due_time = create_time`)
}
