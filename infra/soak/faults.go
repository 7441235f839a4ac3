package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// timePerFault is about how long a fault and the calm before it take.
const timePerFault = 2500 * time.Millisecond

// A fault breaks something, leaves it broken for about as long as asked, and
// then mends it.
type fault struct {
	name   string
	inject func(ctx context.Context, r *rig, outage time.Duration) error
}

var faults = []fault{
	{"kill Kerb", killKerb},
	{"kill MySQL", killMySQL},
	{"flush Redis", func(ctx context.Context, r *rig, _ time.Duration) error { return r.redis.FlushAll(ctx).Err() }},
	{"stop Redis", stopRedis},
	{"cut the connection to MySQL", func(ctx context.Context, r *rig, d time.Duration) error { return cut(ctx, r.mysqlProxy, d) }},
	{"cut the connection to Redis", func(ctx context.Context, r *rig, d time.Duration) error { return cut(ctx, r.redisProxy, d) }},
	{"delay MySQL's replies", func(ctx context.Context, r *rig, d time.Duration) error { return delay(ctx, r.mysqlProxy, d) }},
	{"delay Redis's replies", func(ctx context.Context, r *rig, d time.Duration) error { return delay(ctx, r.redisProxy, d) }},
	{"lose Redis's replies", func(ctx context.Context, r *rig, d time.Duration) error {
		return addToxicFor(ctx, r.redisProxy, "timeout", `{"timeout":0}`, d)
	}},
	{"lose COMMITs", func(ctx context.Context, r *rig, _ time.Duration) error { return cutCommits(ctx, r, false, 20) }},
	{"lose the answers to COMMITs", func(ctx context.Context, r *rig, _ time.Duration) error { return cutCommits(ctx, r, true, 20) }},
	{"kill Kerb during a COMMIT", duringCommit(killKerb)},
	{"kill MySQL during a COMMIT", duringCommit(killMySQL)},
}

// injectFaults strikes count times. It deals the faults like cards from a
// shuffled deck, so that every kind comes up before any comes up again.
func injectFaults(ctx context.Context, r *rig, random *rand.Rand, count int, struck func(name string)) error {
	var deck []int
	for range count {
		if len(deck) == 0 {
			deck = random.Perm(len(faults))
		}
		next := faults[deck[0]]
		deck = deck[1:]

		pause(ctx, between(random, time.Second, 2*time.Second))
		if err := next.inject(ctx, r, between(random, 200*time.Millisecond, 1200*time.Millisecond)); err != nil {
			return fmt.Errorf("%s: %w", next.name, err)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		struck(next.name)
	}
	return nil
}

func killKerb(ctx context.Context, r *rig, _ time.Duration) error {
	if err := r.kerb.kill(); err != nil {
		return err
	}
	return r.kerb.start(ctx)
}

func killMySQL(ctx context.Context, r *rig, _ time.Duration) error {
	r.servers.MySQL.Kill()
	return r.servers.MySQL.Start(ctx)
}

func stopRedis(ctx context.Context, r *rig, outage time.Duration) error {
	r.servers.Redis.Kill()
	pause(ctx, outage)
	return r.servers.Redis.Start(ctx)
}

func cut(ctx context.Context, w proxy, outage time.Duration) error {
	w.Stop()
	pause(ctx, outage)
	return w.Start()
}

func delay(ctx context.Context, w proxy, outage time.Duration) error {
	return addToxicFor(ctx, w, "latency", `{"latency":200,"jitter":190}`, outage)
}

func addToxicFor(ctx context.Context, w proxy, kind, attributes string, outage time.Duration) error {
	if _, err := w.addToxic(kind, "downstream", attributes); err != nil {
		return err
	}
	pause(ctx, outage)
	return w.Toxics.RemoveToxic(ctx, kind)
}

func cutCommits(ctx context.Context, r *rig, letThrough bool, count int) error {
	for range count {
		select {
		case <-r.commitTrap.arm(letThrough):
		case <-ctx.Done():
			return errors.Join(errors.New("no COMMIT came"), ctx.Err())
		}
	}
	return nil
}

// duringCommit strikes just as MySQL is sent a COMMIT whose answer will be lost.
func duringCommit(inject func(context.Context, *rig, time.Duration) error) func(context.Context, *rig, time.Duration) error {
	return func(ctx context.Context, r *rig, outage time.Duration) error {
		if err := cutCommits(ctx, r, true, 1); err != nil {
			return err
		}
		return inject(ctx, r, outage)
	}
}

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
