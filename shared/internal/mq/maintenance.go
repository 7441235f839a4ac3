package mq

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/deadline"
	"github.com/kerb/kerb/shared/internal/platform/idempotency"
)

const (
	// taskTime is how long one run spends on one task. Each works in small
	// batches, so the next run goes on where it stopped.
	taskTime = 10 * time.Second
	// lateWriteWindow is longer than any transaction that read a subscription
	// just before its deletion can go on to add results to it.
	lateWriteWindow = time.Hour
)

// maintain runs each task, whatever became of the others.
func (s *Service) maintain(ctx context.Context) error {
	ctx, cancel := deadline.Before(ctx, deadlineMargin)
	defer cancel()
	return errors.Join(
		task(ctx, "finish topics", s.finishTopics),
		task(ctx, "drop deleted topics", s.dropTopics),
		task(ctx, "sweep deleted subscriptions", s.sweepSubscriptions),
		task(ctx, "purge old messages", s.purge),
		task(ctx, "forget dedup ids", func(ctx context.Context) error {
			return s.deleteAll(ctx, `mq_dedup WHERE create_time < NOW(6) - INTERVAL ? SECOND ORDER BY create_time`, dedupWindow.Seconds())
		}),
		task(ctx, "forget idempotency keys", func(ctx context.Context) error { return idempotency.Purge(ctx, s.db) }),
	)
}

// task runs work for a limited time. Running out of it is no failure.
func task(ctx context.Context, name string, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, taskTime)
	defer cancel()
	if err := work(ctx); err != nil && !deadline.Passed(ctx) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// sweepSubscriptions removes what deleted subscriptions left, on every run
// until no late transaction can add to it.
func (s *Service) sweepSubscriptions(ctx context.Context) error {
	ids, err := database.Collect(ctx, s.db, database.Column[int64],
		`SELECT subscription_id FROM mq_consumer_topic_relation WHERE status = 'X' AND swept = FALSE ORDER BY last_update_time`)
	if err != nil {
		return err
	}
	for _, id := range ids {
		for _, table := range []string{"mq_message_consume_result", "mq_send_log", "mq_ordering_line"} {
			if err := s.deleteAll(ctx, table+` WHERE subscription_id = ?`, id); err != nil {
				return err
			}
		}
		if _, err := s.db.ExecContext(ctx, `
			UPDATE mq_consumer_topic_relation SET swept = TRUE, url = '', secret = '', old_secret = ''
			WHERE subscription_id = ? AND last_update_time < NOW(6) - INTERVAL ? SECOND`, id, lateWriteWindow.Seconds()); err != nil {
			return err
		}
	}
	return nil
}

// deleteAll runs DELETE FROM with the rest of the statement, a batch at a time.
func (s *Service) deleteAll(ctx context.Context, rest string, args ...any) error {
	for {
		deleted, err := database.Changed(ctx, s.db, `DELETE FROM `+rest+fmt.Sprint(` LIMIT `, batchRows), args...)
		if err != nil || deleted < batchRows {
			return err
		}
	}
}
