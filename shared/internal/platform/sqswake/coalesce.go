package sqswake

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/wake"
)

// A write to these keys that fails is not reported. It leaves a later wake-up
// to be doubled or, in startRun, skipped for at most Waker.trust.
//
//	wake:{target}:run      a token that each woken run replaces as it starts
//	wake:{target}:sent     the token that stood when an immediate wake-up was last sent
//	wake:{target}:delayed  when each delayed wake-up arrives, in ms of Redis's clock
func key(target wake.Target, name string) string { return "wake:{" + string(target) + "}:" + name }

// lookImmediate counts on a wake-up if no run has started since it was sent.
// The run that it starts is then still to come, and will see the caller's commit.
func (w *Waker) lookImmediate(ctx context.Context, target wake.Target) (covered bool, remember func(context.Context)) {
	tokens, err := w.redis.MGet(ctx, key(target, "run"), key(target, "sent")).Result()
	if err != nil || tokens[0] == nil {
		return false, nil
	}
	return tokens[0] == tokens[1], func(ctx context.Context) {
		w.redis.Set(ctx, key(target, "sent"), tokens[0], w.trust)
	}
}

func (w *Waker) startRun(ctx context.Context, target wake.Target) {
	w.redis.Set(ctx, key(target, "run"), rand.Text(), time.Hour)
}

// findDelayed forgets the wake-ups that have arrived, and looks for one to come.
//
//	KEYS[1]  the delayed set
//	ARGV     the earliest and the latest arrival that will do, in ms from now
//	returns  {now in ms, how many will do}
var findDelayed = redis.NewScript(`
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
return {now, redis.call('ZCOUNT', KEYS[1], now + ARGV[1], now + ARGV[2])}
`)

// lookDelayed counts on a wake-up that arrives within a second after the due
// time, as a new one would. Work beyond SQS's longest delay needs only that
// some run comes first, and asks again.
func (w *Waker) lookDelayed(ctx context.Context, target wake.Target, delay, sendAs time.Duration) (covered bool, remember func(context.Context)) {
	earliest, latest := delay, delay+time.Second
	if delay > maxDelay {
		earliest = 0
	}
	set := key(target, "delayed")
	found, err := findDelayed.Run(ctx, w.redis, []string{set}, earliest.Milliseconds(), latest.Milliseconds()).Int64Slice()
	if err != nil {
		return false, nil
	}
	// The clock was read before the send, so the message arrives no earlier
	// than this, and is forgotten before the run that it starts asks again.
	arrival := found[0] + sendAs.Milliseconds()
	return found[1] > 0, func(ctx context.Context) {
		_, _ = w.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
			pipe.ZAdd(ctx, set, redis.Z{Score: float64(arrival), Member: arrival})
			pipe.Expire(ctx, set, maxDelay)
			return nil
		})
	}
}
