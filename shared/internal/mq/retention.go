package mq

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

const (
	// purgeBatch is small because a message may have a hundred results.
	purgeBatch = 200
	// maxIdleBatches is how many batches of messages that must all stay one run
	// steps over in one topic.
	maxIdleBatches = 50
)

// purge deletes the messages and results that are past their topic's retention.
func (s *Service) purge(ctx context.Context) error {
	topics, err := database.Collect(ctx, s.db, scanTopic, selectTopics+`WHERE status = 'A' AND table_state = 'ready'`)
	if err != nil {
		return err
	}
	// If time runs out, it shouldn't always be on the same topics.
	rand.Shuffle(len(topics), func(i, j int) { topics[i], topics[j] = topics[j], topics[i] })
	for _, topic := range topics {
		if err := orTopicGone(s.purgeTopic(ctx, topic)); err != nil && !errors.Is(err, errNoTopic) {
			return fmt.Errorf("%s: %w", topic.Topic, err)
		}
	}
	return nil
}

// purgeTopic walks the old messages by id. Its position is stored, so that
// later runs get past a long stretch of pending ones to those behind it.
func (s *Service) purgeTopic(ctx context.Context, topic Topic) error {
	after, err := database.Column[int64](s.db.QueryRowContext(ctx, `SELECT purge_after FROM mq_topic_info WHERE topic_id = ?`, topic.id))
	if err != nil {
		return err
	}
	for idle := 0; idle < maxIdleBatches; {
		old, err := s.oldMessages(ctx, topic, after)
		if err != nil || len(old) == 0 && after == 0 {
			return err
		}
		deleted := int64(0)
		if err := s.db.InTx(ctx, func(tx *database.Tx) (err error) {
			deleted, err = purgeMessages(ctx, tx, topic, old)
			return err
		}); err != nil {
			return err
		}
		if deleted == 0 {
			idle++
		}
		if after = 0; len(old) == purgeBatch {
			after = old[purgeBatch-1]
		}
		if _, err := s.db.ExecContext(ctx, `UPDATE mq_topic_info SET purge_after = ?, last_update_time = last_update_time WHERE topic_id = ?`,
			after, topic.id); err != nil || after == 0 {
			return err
		}
	}
	return nil
}

// oldMessages returns those of the next batch of messages that are past the
// retention. Ids rise with time, so it needs no index on the time.
func (s *Service) oldMessages(ctx context.Context, topic Topic, after int64) ([]int64, error) {
	return database.Collect(ctx, s.db, database.Column[int64], `
		SELECT message_id
		FROM (SELECT message_id, create_time FROM `+topic.ref().table()+` WHERE message_id > ? ORDER BY message_id LIMIT ?) batch
		WHERE create_time < NOW(6) - INTERVAL ? HOUR ORDER BY message_id`, after, purgeBatch, topic.RetentionHours)
}

// purgeMessages deletes the finished results of old messages, and each message
// that is left with none. A dead letter's retention starts at its death, or one
// that was pending for long would vanish before anyone saw it.
func purgeMessages(ctx context.Context, tx *database.Tx, topic Topic, old []int64) (int64, error) {
	subscriptions, err := database.Collect(ctx, tx, database.Column[int64],
		`SELECT subscription_id FROM mq_consumer_topic_relation WHERE topic_id = ? AND status = 'A'`, topic.id)
	if err != nil {
		return 0, err
	}
	const ofMessages = ` WHERE subscription_id = ? AND message_id IN `
	kept := map[int64]bool{}
	for _, subscription := range subscriptions {
		var finished []int64
		// The lock keeps a replay from making one pending meanwhile.
		if err := database.Each(ctx, tx, func(row database.Row) error {
			var id int64
			var over bool
			err := row.Scan(&id, &over)
			if kept[id] = kept[id] || !over; over {
				finished = append(finished, id)
			}
			return err
		}, `SELECT message_id, phase IN ('acked', 'discarded') OR phase = 'dead' AND last_update_time < NOW(6) - INTERVAL ? HOUR
			FROM `+resultsByID+ofMessages+idList(old, itself)+` FOR UPDATE`, topic.RetentionHours, subscription); err != nil {
			return 0, err
		}
		for _, table := range []string{"mq_send_log", "mq_message_consume_result"} {
			if _, err := tx.ExecContext(ctx, `DELETE FROM `+table+ofMessages+idList(finished, itself), subscription); err != nil {
				return 0, err
			}
		}
	}
	unwanted := slices.DeleteFunc(slices.Clone(old), func(id int64) bool { return kept[id] })
	return database.Changed(ctx, tx, `DELETE FROM `+topic.ref().table()+` WHERE message_id IN `+idList(unwanted, itself))
}
