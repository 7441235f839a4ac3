package main

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	watermillsql "github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"golang.org/x/sync/errgroup"
)

// deliver makes, for a peer, the POST that Kerb makes: signed, with the same headers.
func (h *webhook) deliver(ctx context.Context, id string, content []byte) error {
	signer, err := standardwebhooks.NewWebhookRaw([]byte("thirty-two bytes of signing key."))
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(id, now, content)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, h.url, bytes.NewReader(content))
	if err != nil {
		return err
	}
	req.Header = http.Header{
		"Content-Type":      {"application/json"},
		"Webhook-Id":        {id},
		"Webhook-Timestamp": {strconv.FormatInt(now.Unix(), 10)},
		"Webhook-Signature": {signature},
		"Kerb-Topic":        {"bench/events"},
		"Kerb-Subscription": {"consumer"},
		"Kerb-Message-Id":   {id},
		"Kerb-Attempt":      {"1"},
		"Kerb-Receipt":      {id},
	}
	return send(req, http.StatusOK)
}

// watermillQueue is watermill-sql with its default MySQL schema, but for two
// changes in its favour: its columns are bytes, not parsed JSON, and it reads
// 1,000 rows at a time, not 100.
type watermillQueue struct {
	db         *sql.DB
	publisher  *watermillsql.Publisher
	subscriber *watermillsql.Subscriber
	topics     int
}

func newWatermillQueue(ctx context.Context, lab *lab) (*watermillQueue, error) {
	pool, err := lab.peerDatabase(ctx)
	if err != nil {
		return nil, err
	}
	db := watermillsql.BeginnerFromStdSQL(pool)
	schema := watermillsql.DefaultMySQLSchema{SubscribeBatchSize: 1000, GeneratePayloadType: func(string) string { return "MEDIUMBLOB" }}
	w := &watermillQueue{db: pool}
	if w.publisher, err = watermillsql.NewPublisher(db, watermillsql.PublisherConfig{SchemaAdapter: schema}, nil); err != nil {
		return nil, err
	}
	w.subscriber, err = watermillsql.NewSubscriber(db, watermillsql.SubscriberConfig{
		ConsumerGroup: "consumer", SchemaAdapter: schema, OffsetsAdapter: watermillsql.DefaultMySQLOffsetsAdapter{},
	}, nil)
	if err != nil {
		return nil, err
	}
	lab.onClose(func() { _ = w.subscriber.Close() })
	return w, nil
}

func (w *watermillQueue) newTopic(ctx context.Context) (string, error) {
	w.topics++
	topic := "events_" + strconv.Itoa(w.topics)
	if err := w.subscriber.SubscribeInitialize(topic); err != nil {
		return "", err
	}
	_, err := w.db.ExecContext(ctx, "ALTER TABLE watermill_"+topic+" MODIFY metadata BLOB")
	return topic, err
}

func (w *watermillQueue) publish(topic string, count int) error {
	for ; count > 0; count -= 1000 {
		messages := make([]*message.Message, min(count, 1000))
		for i := range messages {
			messages[i] = message.NewMessage(watermill.NewUUID(), queuePayload)
		}
		if err := w.publisher.Publish(topic, messages...); err != nil {
			return err
		}
	}
	return nil
}

// drain splits a backlog over new topics and times their consumers. A consumer
// group takes one message of a topic at a time, so more topics are the only
// way to have more sends in progress.
func (w *watermillQueue) drain(ctx context.Context, hook *webhook, count, topicCount int) (_ time.Duration, err error) {
	each := max(1, count/topicCount)
	topics := make([]string, topicCount)
	for i := range topics {
		if topics[i], err = w.newTopic(ctx); err != nil {
			return 0, err
		}
		if err := w.publish(topics[i], each); err != nil {
			return 0, err
		}
	}

	group, ctx := errgroup.WithContext(ctx) // Wait ends the subscriptions.
	began := time.Now()
	for _, topic := range topics {
		group.Go(func() error { return w.consume(ctx, hook, topic, each) })
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return time.Since(began) / time.Duration(each*topicCount), hook.expect(each * topicCount)
}

func (w *watermillQueue) consume(ctx context.Context, hook *webhook, topic string, count int) error {
	messages, err := w.subscriber.Subscribe(ctx, topic)
	if err != nil {
		return err
	}
	for range count {
		next, open := <-messages
		if !open {
			return errors.New("the subscription ended early")
		}
		if err := hook.deliver(ctx, next.UUID, next.Payload); err != nil {
			return err
		}
		next.Ack()
	}
	return nil
}

// drainAsynq enqueues a backlog, then times a server with as many workers as
// Kerb has sends in progress.
func drainAsynq(ctx context.Context, rdb redis.UniversalClient, hook *webhook, count int) (time.Duration, error) {
	producer := asynq.NewClientFromRedisClient(rdb)
	if _, err := concurrently(ctx, count, func(ctx context.Context, _ int) error {
		_, err := producer.EnqueueContext(ctx, asynq.NewTask("webhook", queuePayload), asynq.MaxRetry(3))
		return err
	}); err != nil {
		return 0, err
	}

	server := asynq.NewServerFromRedisClient(rdb, asynq.Config{Concurrency: connections, LogLevel: asynq.ErrorLevel})
	outcomes := make(chan error, count)
	began := time.Now()
	if err := server.Start(asynq.HandlerFunc(func(ctx context.Context, task *asynq.Task) error {
		id, _ := asynq.GetTaskID(ctx)
		outcomes <- hook.deliver(ctx, id, task.Payload())
		return nil
	})); err != nil {
		return 0, err
	}
	defer server.Shutdown()
	for range count {
		select {
		case err := <-outcomes:
			if err != nil {
				return 0, err
			}
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	return time.Since(began) / time.Duration(count), hook.expect(count)
}

// newBareInsert returns the least that any durable queue on MySQL must do for a
// message: one INSERT that commits by itself, into a table with no other index.
func newBareInsert(ctx context.Context, lab *lab) (func(context.Context, int) error, error) {
	db, err := lab.peerDatabase(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, `CREATE TABLE bare (id BIGINT AUTO_INCREMENT PRIMARY KEY, content MEDIUMBLOB NOT NULL)`); err != nil {
		return nil, fmt.Errorf("create the bare table: %w", err)
	}
	return func(ctx context.Context, _ int) error {
		_, err := db.ExecContext(ctx, `INSERT INTO bare (content) VALUES (?)`, queuePayload)
		return err
	}, nil
}
