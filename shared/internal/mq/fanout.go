package mq

import (
	"context"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// store inserts the drafts, sets their ids, and inserts one result for each
// subscription that wants each.
func (s *Service) store(ctx context.Context, tx *database.Tx, to audience, userID int64, drafts []*draft) error {
	if len(drafts) == 0 {
		return nil
	}
	if err := insertMessages(ctx, tx, to.topic, userID, drafts); err != nil {
		return err
	}
	var (
		debts  []debt
		places []place
		delays []time.Duration
	)
	for i := range to.listeners {
		l := &to.listeners[i]
		for _, d := range drafts {
			if !l.wants(d) {
				continue
			}
			debts = append(debts, debt{l, d})
			if d.orderingKey != "" {
				places = append(places, place{l.id, d.orderingKey, d.id})
			}
			if l.pushed {
				delays = append(delays, d.delay)
			}
		}
	}
	for batch := range slices.Chunk(debts, batchRows) {
		if err := insertResults(ctx, tx, batch); err != nil {
			return err
		}
	}
	if len(delays) > 0 {
		s.wakeAfterCommit(ctx, tx, slices.Min(delays))
	}
	return joinLines(ctx, tx, places)
}

// insertMessages, like insertResults, names only the columns that some row
// needs. Parsing the values is most of what these statements cost the server.
func insertMessages(ctx context.Context, tx *database.Tx, topic topicRef, userID int64, drafts []*draft) error {
	columns := `app_id, topic_id, content, content_type`
	plain := userID == 0 && !slices.ContainsFunc(drafts, func(d *draft) bool { return len(d.attributes) > 0 || d.orderingKey != "" })
	if !plain {
		columns += `, attributes, ordering_key, create_user_id, last_update_user_id`
	}
	var values []any
	for _, d := range drafts {
		attributes := d.attributes.Encode()
		d.wireSize = wireSize(d.content, d.contentType, attributes)
		if values = append(values, topic.app, topic.id, d.content, d.contentType); !plain {
			values = append(values, attributes, d.orderingKey, userID, userID)
		}
	}
	first, err := database.Insert(ctx, tx,
		`INSERT INTO `+topic.table()+` (`+columns+`) VALUES `+database.Values(len(drafts), len(values)/len(drafts)), values...)
	for i, d := range drafts {
		d.id = first + int64(i)
	}
	return err
}

// debt is a message that a subscription is owed.
type debt struct {
	to *listener
	*draft
}

func insertResults(ctx context.Context, tx *database.Tx, debts []debt) error {
	columns, row := `subscription_id, message_id, consumer_id, wire_size`, `(?,?,?,?)`
	plain := !slices.ContainsFunc(debts, func(d debt) bool { return d.orderingKey != "" || d.delay > 0 })
	if !plain {
		columns, row = columns+`, ordering_key, due_time`, `(?,?,?,?,?,NOW(6) + INTERVAL ? SECOND)`
	}
	var values []any
	for _, d := range debts {
		if values = append(values, d.to.id, d.id, d.to.consumer, d.wireSize); !plain {
			values = append(values, d.orderingKey, d.delay.Seconds())
		}
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO mq_message_consume_result (`+columns+`) VALUES `+repeatSQL(row, ",", len(debts)), values...)
	return err
}
