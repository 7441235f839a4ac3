// Package sqswake sends wake-ups through SQS.
//
// Every woken job asks for its next wake-up, so each duplicate would start a
// chain that never ends. Redis therefore remembers the wake-ups on their way,
// and one that is already covered isn't sent. Only what SQS has accepted is
// remembered, and without Redis all are sent: a failure doubles a wake-up
// rather than losing it.
package sqswake

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/wake"
)

const (
	// timeLimit bounds a whole Wake, of which Redis may use a fifth before the send.
	timeLimit = 250 * time.Millisecond
	// trustFor is how long an immediate wake-up that no run has taken covers others.
	trustFor = time.Second
	// maxDelay is SQS's limit. A job that is woken early asks again.
	maxDelay = 15 * time.Minute
)

// Waker implements wake.Waker.
type Waker struct {
	sqs    func() *sqs.Client
	redis  redis.UniversalClient
	queues map[wake.Target]string
	// limit and trust are timeLimit and trustFor, except in tests.
	limit, trust time.Duration
}

// New returns a Waker for the targets whose queue URL isn't empty.
func New(cfg aws.Config, redis redis.UniversalClient, queues map[wake.Target]string) *Waker {
	client := sync.OnceValue(func() *sqs.Client { return sqs.NewFromConfig(cfg) })
	return &Waker{sqs: client, redis: redis, queues: queues, limit: timeLimit, trust: trustFor}
}

// Wake implements wake.Waker.
func (w *Waker) Wake(ctx context.Context, target wake.Target, delay time.Duration) {
	queue := w.queues[target]
	if queue == "" {
		slog.WarnContext(ctx, "wake-up not sent: this function has no URL for the queue", "target", target)
		return
	}
	// The commit has happened, so the wake-up goes out even if the caller's time is up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), w.limit)
	defer cancel()

	sendAs := (min(max(delay, 0), maxDelay) + time.Second - 1).Truncate(time.Second)
	covered, remember := w.look(ctx, target, delay, sendAs)
	if covered {
		return
	}
	_, err := w.sqs().SendMessage(ctx, &sqs.SendMessageInput{
		QueueUrl: &queue, MessageBody: new(string(target)), DelaySeconds: int32(sendAs / time.Second),
	})
	if err != nil {
		slog.WarnContext(ctx, "wake-up not sent; the schedule will do its work", "target", target, "error", err)
	} else if remember != nil {
		remember(ctx)
	}
}

// look reports whether a wake-up on its way will do. If none will, remember
// notes the one about to be sent; it is nil when Redis can't be used.
func (w *Waker) look(ctx context.Context, target wake.Target, delay, sendAs time.Duration) (covered bool, remember func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, w.limit/5)
	defer cancel()
	if delay <= 0 {
		return w.lookImmediate(ctx, target)
	}
	return w.lookDelayed(ctx, target, delay, sendAs)
}

// Received takes a worker's event before the job runs. From then on, the
// wake-ups in it cover nothing more.
func (w *Waker) Received(ctx context.Context, event json.RawMessage) {
	var batch struct{ Records []struct{ Body wake.Target } }
	if json.Unmarshal(event, &batch) != nil || len(batch.Records) == 0 {
		return
	}
	if target := batch.Records[0].Body; w.queues[target] != "" {
		ctx, cancel := context.WithTimeout(ctx, w.limit)
		defer cancel()
		w.startRun(ctx, target)
	}
}
