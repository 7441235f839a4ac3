package main

import (
	"context"
	"fmt"
	"time"
)

// prepareHistory asks whether finished results slow the queue down.
func prepareHistory(ctx context.Context, lab *lab) ([]comparison, error) {
	few, many := lab.size(10_000), lab.size(1_000_000)
	hook := newWebhook(lab)
	fewScan, fewDrain, err := sidesWithHistory(ctx, lab, hook, few)
	if err != nil {
		return nil, err
	}
	manyScan, manyDrain, err := sidesWithHistory(ctx, lab, hook, many)
	if err != nil {
		return nil, err
	}
	return []comparison{
		{fmt.Sprintf("An idle scan with %d finished results", many), manyScan, fewScan, atMost(1.3)},
		{fmt.Sprintf("A drain with %d finished results", many), manyDrain, fewDrain, atMost(1.3)},
	}, nil
}

func sidesWithHistory(ctx context.Context, lab *lab, hook *webhook, finished int) (scan, drain *side, err error) {
	q, err := newQueue(ctx, lab, hook.url, noWake)
	if err != nil {
		return nil, nil, err
	}
	h := &history{queue: q}
	if err := h.grow(ctx, hook, finished); err != nil {
		return nil, nil, err
	}
	name := fmt.Sprintf("with %d", finished)
	scan = latency(name, func(ctx context.Context) (time.Duration, error) {
		return oneByOne(ctx, 30, func(ctx context.Context, _ int) error { return q.stack.Run(ctx, "mq-redeliver") })
	})
	drain = throughput(name, func(ctx context.Context) (time.Duration, error) {
		each, err := q.drain(ctx, hook, lab.size(10_000))
		if err != nil {
			return 0, err
		}
		return each, h.forgetNewer(ctx)
	})
	return scan, drain, nil
}

// A history is the acknowledged messages of a queue's one subscription.
type history struct {
	*queue
	table  string
	lastID int64
}

// grow really delivers one message, then copies it and its result in SQL.
func (h *history) grow(ctx context.Context, hook *webhook, count int) error {
	if _, err := h.drain(ctx, hook, 1); err != nil {
		return err
	}
	db := h.stack.Runtime.DB
	if err := db.QueryRowContext(ctx, `SELECT CONCAT('mq_message_events_', topic_id) FROM mq_topic_info WHERE app_id = 'bench'`).Scan(&h.table); err != nil {
		return err
	}
	const messageColumns = "app_id, topic_id, content, content_type, attributes, ordering_key"
	for have := 1; have < count; have *= 2 {
		copyMessages := fmt.Sprintf(`INSERT INTO %[1]s (%[2]s) SELECT %[2]s FROM %[1]s LIMIT ?`, h.table, messageColumns)
		if _, err := db.ExecContext(ctx, copyMessages, count-have); err != nil {
			return err
		}
	}
	if _, err := db.ExecContext(ctx, `
		INSERT INTO mq_message_consume_result (subscription_id, message_id, consumer_id, consume_status,
			consume_count, phase, due_time, send_serial, send_time, ordering_key, wire_size)
		SELECT r.subscription_id, m.message_id, r.consumer_id, r.consume_status,
			r.consume_count, r.phase, r.due_time, r.send_serial, r.send_time, r.ordering_key, r.wire_size
		FROM mq_message_consume_result r JOIN `+h.table+` m ON m.message_id > r.message_id`); err != nil {
		return err
	}
	return db.QueryRowContext(ctx, `SELECT MAX(message_id) FROM `+h.table).Scan(&h.lastID)
}

// forgetNewer removes what a drain added, so that every round has the same history.
func (h *history) forgetNewer(ctx context.Context) error {
	for _, statement := range []string{
		`DELETE r FROM mq_consumer_topic_relation s STRAIGHT_JOIN mq_message_consume_result r
			ON r.subscription_id = s.subscription_id WHERE r.message_id > ?`,
		`DELETE FROM ` + h.table + ` WHERE message_id > ?`,
	} {
		if _, err := h.stack.Runtime.DB.ExecContext(ctx, statement, h.lastID); err != nil {
			return err
		}
	}
	return nil
}
