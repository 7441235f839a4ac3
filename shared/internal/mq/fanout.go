package mq

import (
	"context"
	"database/sql"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// audience is a topic and its approved subscriptions.
type audience struct {
	topic     topicRef
	listeners []listener
}

// listener is what publishing needs to know of a subscription.
type listener struct {
	id       int64
	consumer string
	filter   url.Values
	// pushed says whether a worker should wake for its messages.
	pushed bool
}

// wants reports whether each attribute of the filter has one of its values.
func (l listener) wants(d *draft) bool {
	for name, values := range l.filter {
		if !d.attributes.Has(name) || !slices.Contains(values, d.attributes.Get(name)) {
			return false
		}
	}
	return true
}

// findAudience takes no lock. A result that slips in behind a subscription's
// deletion is swept with the others.
func findAudience(ctx context.Context, q database.Querier, app, name string) (to audience, found bool, err error) {
	if !isName(name) {
		return audience{}, false, nil
	}
	to.topic = topicRef{app: app, name: name}
	err = database.Each(ctx, q, func(row database.Row) error {
		var (
			id               sql.Null[int64]
			consumer, filter sql.Null[string]
			pushed           sql.Null[bool]
		)
		if err := row.Scan(&to.topic.id, &id, &consumer, &filter, &pushed); err != nil || !id.Valid {
			return err
		}
		to.listeners = append(to.listeners, listener{id.V, consumer.V, decodeAttributes(filter.V), pushed.V})
		return nil
	}, `SELECT t.topic_id, r.subscription_id, r.consumer_id, r.attribute_filter, r.mode <> 'pull' AND NOT r.paused
		FROM mq_topic_info t
		LEFT JOIN mq_consumer_topic_relation r ON r.topic_id = t.topic_id AND r.status = 'A' AND r.state = 'approved'
		WHERE t.app_id = ? AND t.live_name = ? AND t.table_state = 'ready'`, app, name)
	return to, to.topic.id != 0, err
}

// store inserts the drafts, sets their ids, and inserts one result for each
// subscription that wants each.
func (s *Service) store(ctx context.Context, tx *database.Tx, to audience, userID int64, drafts []*draft) error {
	if len(drafts) == 0 {
		return nil
	}
	const columns = 8
	values, sizes := make([]any, 0, columns*len(drafts)), make([]int, len(drafts))
	for i, d := range drafts {
		attributes := d.attributes.Encode()
		values = append(values, to.topic.app, to.topic.id, d.content, d.contentType, attributes, d.orderingKey, userID, userID)
		sizes[i] = wireSize(d.content, d.contentType, attributes)
	}
	first, err := database.Insert(ctx, tx, `INSERT INTO `+to.topic.table()+`
		(app_id, topic_id, content, content_type, attributes, ordering_key, create_user_id, last_update_user_id)
		VALUES `+database.Values(len(drafts), columns), values...)
	if err != nil {
		return err
	}
	for i, d := range drafts {
		d.id = first + int64(i)
	}

	var (
		results resultRows
		places  []place
		soonest = time.Duration(-1)
	)
	for _, l := range to.listeners {
		for i, d := range drafts {
			if !l.wants(d) {
				continue
			}
			results.add(l, d, sizes[i])
			if d.orderingKey != "" {
				places = append(places, place{l.id, d.orderingKey, d.id})
			}
			if l.pushed && (soonest < 0 || d.delay < soonest) {
				soonest = d.delay
			}
		}
		if results.count >= batchRows {
			if err := results.flush(ctx, tx); err != nil {
				return err
			}
		}
	}
	if err := results.flush(ctx, tx); err != nil {
		return err
	}
	if soonest >= 0 {
		s.alarm.ringAfterCommit(ctx, tx, soonest)
	}
	return joinLines(ctx, tx, places)
}

// resultRows builds an INSERT of new results.
type resultRows struct {
	count        int
	placeholders []byte
	values       []any
}

func (r *resultRows) add(l listener, d *draft, size int) {
	r.count++
	r.values = append(r.values, l.id, d.id, l.consumer, d.orderingKey, size)
	r.placeholders = append(r.placeholders, ",(?,?,?,?,?,NOW(6)"...)
	if d.delay > 0 {
		r.placeholders = append(r.placeholders, "+INTERVAL "+strconv.Itoa(int(d.delay.Seconds()))+" SECOND"...)
	}
	r.placeholders = append(r.placeholders, ')')
}

func (r *resultRows) flush(ctx context.Context, tx *database.Tx) error {
	if r.count == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO mq_message_consume_result (subscription_id, message_id, consumer_id, ordering_key, wire_size, due_time)
		VALUES `+string(r.placeholders[1:]), r.values...)
	*r = resultRows{}
	return err
}
