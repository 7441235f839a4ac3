package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// timePerFault is about how long a fault and the calm before it take.
const timePerFault = 3500 * time.Millisecond

// frozenAtMost is how long a frozen process may keep its locks.
const frozenAtMost = 45 * time.Second

// A fault breaks something, leaves it broken for about as long as asked, and
// then mends it.
type fault struct {
	name   string
	inject injector
}

type injector func(ctx context.Context, r *rig, outage time.Duration) error

var faults = []fault{
	{"kill a Kerb", killOneKerb},
	{"freeze a Kerb", hidingMySQL(freezeKerb)},
	{"freeze a Kerb inside a transaction, until MySQL ends it", hidingMySQL(freezeInTransaction)},
	{"kill MySQL", hidingMySQL(killMySQL)},
	{"flush Redis", func(ctx context.Context, r *rig, _ time.Duration) error { return r.redis.FlushAll(ctx).Err() }},
	{"stop Redis", stopRedis},
	{"cut the connection to MySQL", hidingMySQL(func(ctx context.Context, r *rig, d time.Duration) error { return cut(ctx, r.mysqlProxy, d) })},
	{"cut the connection to Redis", func(ctx context.Context, r *rig, d time.Duration) error { return cut(ctx, r.redisProxy, d) }},
	{"delay MySQL's replies", hidingMySQL(func(ctx context.Context, r *rig, d time.Duration) error { return delay(ctx, r.mysqlProxy, d) })},
	{"delay Redis's replies", func(ctx context.Context, r *rig, d time.Duration) error { return delay(ctx, r.redisProxy, d) }},
	{"lose Redis's replies", func(ctx context.Context, r *rig, d time.Duration) error {
		return addToxicFor(ctx, r.redisProxy, "timeout", `{"timeout":0}`, d)
	}},
	{"lose COMMITs", func(ctx context.Context, r *rig, _ time.Duration) error { return cutCommits(ctx, r, false, 20) }},
	{"lose the answers to COMMITs", func(ctx context.Context, r *rig, _ time.Duration) error { return cutCommits(ctx, r, true, 20) }},
	{"kill every Kerb during a COMMIT", duringCommit(killEveryKerb)},
	{"kill MySQL during a COMMIT", hidingMySQL(duringCommit(killMySQL))},
}

// injectFaults injects count faults in shuffled rounds, so that
// every kind comes up before any comes up again.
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

// hidingMySQL marks a fault during which a process may fail to reach MySQL. The
// catalog then goes on serving from Redis, which the manual allows to be old.
func hidingMySQL(inject injector) injector {
	// A process acts on its last look at MySQL for a second.
	const aftermath = 2 * time.Second
	return func(ctx context.Context, r *rig, outage time.Duration) error {
		r.mysqlHiddenUntil.Store(math.MaxInt64)
		defer func() { r.mysqlHiddenUntil.Store(time.Now().Add(aftermath).UnixNano()) }()
		return inject(ctx, r, outage)
	}
}

// hidMySQLSince reports whether such a fault has been at work since that time.
func (r *rig) hidMySQLSince(since time.Time) bool {
	return since.UnixNano() < r.mysqlHiddenUntil.Load()
}

// anyProcess picks the one whose turn it is, which the traffic makes arbitrary.
func (r *rig) anyProcess() *kerbProcess { return r.processes[int(r.calls.Load())%len(r.processes)] }

func killOneKerb(ctx context.Context, r *rig, _ time.Duration) error {
	k := r.anyProcess()
	return k.restart(ctx, k.program)
}

func killEveryKerb(ctx context.Context, r *rig, _ time.Duration) (err error) {
	for _, k := range r.processes {
		err = errors.Join(err, k.kill())
	}
	for _, k := range r.processes {
		err = errors.Join(err, k.start(ctx))
	}
	return err
}

// freezeKerb often lasts longer than an offer or an ACK may take.
func freezeKerb(ctx context.Context, r *rig, outage time.Duration) error {
	return r.anyProcess().frozen(func() error {
		pause(ctx, 3*outage)
		return nil
	})
}

// freezeInTransaction freezes processes until it catches one that holds a lock.
func freezeInTransaction(ctx context.Context, r *rig, _ time.Duration) (err error) {
	// MySQL refreshes innodb_trx only after a tenth of a second in which nobody read it.
	const refresh = 150 * time.Millisecond
	idleWithLocks := func(among []string) (ids []string, err error) {
		pause(ctx, refresh)
		var id string
		err = eachRow(ctx, r.db, `SELECT trx_id FROM information_schema.innodb_trx WHERE trx_query IS NULL AND trx_rows_locked > 0`, []any{&id}, func() {
			if among == nil || slices.Contains(among, id) {
				ids = append(ids, id)
			}
		})
		return ids, err
	}
	for caught := false; !caught && err == nil; pause(ctx, refresh) {
		err = r.anyProcess().frozen(func() error {
			began := time.Now()
			stuck, err := idleWithLocks(nil)
			for len(stuck) > 0 && err == nil {
				if time.Since(began) > frozenAtMost {
					return fmt.Errorf("transaction %s still holds its locks after %s", stuck[0], frozenAtMost)
				}
				// No live process keeps a transaction idle for this long.
				caught = time.Since(began) > 5*time.Second
				stuck, err = idleWithLocks(stuck)
			}
			return err
		})
	}
	return err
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
func duringCommit(inject injector) injector {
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
