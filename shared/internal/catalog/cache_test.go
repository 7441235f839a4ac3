package catalog

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/redisconn"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// beforePipeline is a Redis hook that runs before each pipeline, and can fail it.
type beforePipeline func() error

func (beforePipeline) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (beforePipeline) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }
func (hook beforePipeline) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		if len(commands) > 0 && commands[0].Name() == "evalsha" {
			if err := hook(); err != nil {
				return err
			}
		}
		return next(ctx, commands)
	}
}

// hooked returns another process, which calls hook before each of its writes to Redis.
func (s *shop) hooked(hook beforePipeline) *shop {
	client := s.env.RedisServer.Client(s.t)
	client.AddHook(hook)
	return s.otherProcess(func(c *Config) { c.Redis = client })
}

// crashAfterSetting commits a price as a process would that then dies before it can project.
func (s *shop) crashAfterSetting(p Product, price money.Amount) {
	s.t.Helper()
	_, err := s.commit(s.t.Context(), theCity(p.CityID), func(c *change) error {
		_, err := c.editProduct(s.t.Context(), p.ID, Precondition{}, func(p *product) error {
			p.Specs[0].Price = price
			return nil
		})
		return err
	})
	require.NoError(s.t, err)
}

// priceViews returns the first spec's price as every public read of a furnished shop gives it.
func (s *shop) priceViews() []string {
	s.t.Helper()
	return []string{
		*s.product(1).ShowPrice,
		*items[TileProduct](s.public.Get(path("/tiles/1/products")))[0].ShowPrice,
		*items[Product](s.public.Get(path("/cities/1/products")))[0].ShowPrice,
		items[Spec](s.public.Get(path("/specs?ids=1")))[0].RealPrice,
		s.quoteFor(1, counted).Total,
	}
}

func (s *shop) requirePrice(want string) {
	s.t.Helper()
	require.Equal(s.t, []string{want, want, want, want, want}, s.priceViews())
}

func (s *shop) readEverything() map[string]string {
	replies := map[string]string{}
	for _, read := range cachedReads {
		r := s.public.Get(path("%s", read)).Expect(http.StatusOK)
		replies[read] = r.Header.Get("ETag") + string(r.Body)
	}
	return replies
}

func TestNoReadShowsAnOldPriceOnceTheWriteIsAnswered(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	otherCity := s.addCity()
	untouched := s.versions(otherCity)
	reader := s.otherProcess()
	var answered, oldReads, reads atomic.Int64 // The price only falls, in fen.
	answered.Store(672)
	ctx, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for ctx.Err() == nil {
				ceiling := money.Amount(answered.Load())
				for _, shown := range reader.priceViews() {
					if price, _ := money.Currency("CNY").Parse(shown); price > ceiling {
						oldReads.Add(1)
					}
				}
				reads.Add(1)
			}
		})
	}

	for price := int64(671); price > 650 || reads.Load() < 20 && price > 0; price-- {
		if price%5 == 0 {
			s.env.RedisServer.Flush(t)
		}
		s.patchSpec(1, object{"real_price": money.Currency("CNY").Format(money.Amount(price))})
		answered.Store(price)
	}
	stop()
	readers.Wait()

	require.Zero(t, oldReads.Load())
	require.Equal(t, untouched, s.versions(otherCity))
}

func TestPublicReadsNeedNoMySQL(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	closed := testenv.Open(t, s.env.Settings.MySQLDSN)
	require.NoError(t, closed.Close())
	require.Equal(t, s.readEverything(), s.otherProcess(func(c *Config) { c.DB = closed }).readEverything())
}

func TestReadsRefillAFlushedRedis(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	replies, keys := s.readEverything(), s.dump()

	s.env.RedisServer.Flush(t)
	require.NoError(t, s.env.Redis.ScriptFlush(t.Context()).Err())

	require.Equal(t, replies, s.readEverything())
	require.Equal(t, keys, s.dump())
}

func TestAnyEvictedKeyIsMissedByNoReadAndPutBack(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	replies, keys := s.readEverything(), s.dump()
	for key := range keys {
		require.NoError(t, s.env.Redis.Del(t.Context(), key).Err())
		s.refresh()
		require.Equal(t, keys[key], s.dump()[key], key)

		require.NoError(t, s.env.Redis.Del(t.Context(), key).Err())
		require.Equal(t, replies, s.readEverything(), key)
	}
}

func TestTheScheduleRefillsALargeCityInOneRun(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.addMany(1, batchSize+50, func(int, *product) {})
	keys := s.env.RedisServer.Keys(t, "*")
	// As if the last run had stopped in the middle of the city.
	s.exec(`INSERT INTO catalog_audit VALUES (1, 300)`)

	s.env.RedisServer.Flush(t)
	s.refresh()

	require.Equal(t, slices.Sorted(slices.Values(keys)), slices.Sorted(slices.Values(s.env.RedisServer.Keys(t, "*"))))
}

func TestTheScheduleFinishesWhatACrashLeftAndReportsTheLag(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.crashAfterSetting(s.product(1), 100)
	require.Equal(t, "6.72", s.hash("spec_id:1")["real_price"])

	s.wait(90 * time.Second)
	s.refresh()
	s.refresh()

	require.Equal(t, "1.00", s.hash("spec_id:1")["real_price"])
	require.Regexp(t, `"ProjectionLagSeconds":90}\n.*"ProjectionLagSeconds":0}`, s.emitted.String())
}

func TestReadsSeePastACrashAndMendIt(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.crashAfterSetting(s.product(1), 100)

	s.otherProcess().requirePrice("1.00")

	require.Equal(t, "1.00", s.hash("spec_id:1")["real_price"])
}

func TestRetryingAWriteThatCrashedProjectsIt(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.crashAfterSetting(s.product(1), 100)

	s.patchSpec(1, object{"real_price": "1"})

	require.Equal(t, "1.00", s.hash("spec_id:1")["real_price"])
}

func TestAWriteThatCannotReachRedisIsSeenByProcessesThatCan(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	cutOff := s.hooked(func() error { return errors.New("cut off") })
	s.backlog.latest.Store(nil)
	s.requirePrice("6.72") // The reader has just looked at the to-do table.

	cutOff.patchSpec(1, object{"real_price": "1"})

	require.Equal(t, "6.72", s.hash("spec_id:1")["real_price"])
	s.requirePrice("1.00")
}

func TestAFlushDuringARefillBringsNoOldPriceBack(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.env.RedisServer.Flush(t)
	written := make(chan response, 1)
	var once sync.Once
	// The refill has read the old price. Before it reaches Redis, a write sets out and Redis is flushed.
	refiller := s.hooked(func() error {
		once.Do(func() {
			go func() { written <- s.staff.Patch(path("/specs/1"), object{"real_price": "1"}) }()
			testenv.WaitFor(t, "the write to finish or to wait for the city", func() bool {
				waiting, err := selectNumber(t.Context(), s.db, `
					SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE '%FOR UPDATE'`)
				require.NoError(t, err)
				return waiting > 0 || len(written) > 0
			})
			s.env.RedisServer.Flush(t)
		})
		return nil
	})

	refiller.product(1)
	(<-written).Expect(http.StatusOK)

	require.Equal(t, "1.00", s.hash("spec_id:1")["real_price"])
	s.requirePrice("1.00")
}

func TestAProjectionThatArrivesLateOverwritesNothing(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	c, err := s.findCity(t.Context(), 1)
	require.NoError(t, err)
	p, err := loadProduct(t.Context(), s.db, 1)
	require.NoError(t, err)
	late := view{city: c, now: s.now()}.productEntries(p)
	s.patchSpec(1, object{"real_price": "1"})
	s.staff.Delete(path("/specs/2")).Expect(http.StatusNoContent)
	keys := s.dump()

	require.NoError(t, s.cache.put(t.Context(), c.Revision, late))

	require.Equal(t, keys, s.dump())
}

func TestTheShopWorksThroughARedisOutageAndHealsAfterIt(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	replies := s.readEverything()

	s.env.RedisServer.Stop()
	require.Equal(t, replies, s.readEverything())
	s.patchSpec(1, object{"real_price": "1"})
	s.requirePrice("1.00")
	created[Order](s.order(7, 1, counted))
	s.wait(time.Hour)
	require.Error(t, s.Refresh(t.Context()))
	require.Equal(t, []string{"order.unpaid", "order.expired"}, s.orderEventTypes())
	s.staff.Post(path("/rebuild"), nil).ExpectProblem(http.StatusServiceUnavailable, "unavailable")

	s.env.RedisServer.Start(t)
	testenv.WaitFor(t, "the client to reconnect", func() bool { return s.Refresh(t.Context()) == nil })
	require.Equal(t, "1.00", s.hash("spec_id:1")["real_price"])
}

func TestReadsStopAskingARedisThatHangs(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	silent, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = silent.Close() }()
	client, err := redisconn.Open("redis://" + silent.Addr().String())
	require.NoError(t, err)
	defer func() { _ = client.Close() }()
	stranded := s.otherProcess(func(c *Config) { c.Redis = client })
	stranded.patience = usualPatience

	require.Equal(t, "6.72", *stranded.product(1).ShowPrice)

	require.NotZero(t, stranded.cache.restUntil.Load())
	require.Equal(t, s.readEverything(), stranded.readEverything())
}

// snapshot returns a function that takes Redis back to now, as a failover to a lagging replica does.
func (s *shop) snapshot() (restore func()) {
	saved := map[string]string{}
	for _, key := range s.env.RedisServer.Keys(s.t, "*") {
		saved[key] = s.env.Redis.Dump(s.t.Context(), key).Val()
	}
	return func() {
		s.env.RedisServer.Flush(s.t)
		for key, value := range saved {
			require.NoError(s.t, s.env.Redis.Restore(s.t.Context(), key, 0, value).Err())
		}
	}
}

func TestTheScheduleRedoesWritesThatAFailoverLost(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	doomed := s.addProduct(1, "Doomed", "1")
	s.refresh()
	failOver := s.snapshot()
	s.patchSpec(1, object{"real_price": "1"})
	s.staff.Delete(path("/products/%d", doomed.ID)).Expect(http.StatusNoContent)
	s.addCity()
	keys := s.dump()

	failOver()
	s.refresh()

	require.Equal(t, keys, s.dump())
}

func TestARebuildReplacesWhateverRedisHoldsAndMovesNoVersion(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	s.addCity()
	ctx := t.Context()
	require.NoError(t, s.env.Redis.Set(ctx, "spec_id:someone-elses", "kept", 0).Err())
	keys, events := s.dump(), s.events("catalog")

	for _, c := range []struct {
		body   any
		cities int
	}{{nil, 2}, {object{"city_id": 1}, 1}} {
		require.NoError(t, s.env.Redis.HSet(ctx, "spec_id:1", "real_price", "0.01").Err())
		require.NoError(t, s.env.Redis.HSet(ctx, "spec_id:99", "real_price", "0.01").Err())
		require.NoError(t, s.env.Redis.Set(ctx, "hp:tile:city_id:1", "wrong type", 0).Err())
		// A guard from later than MySQL knows of, as after MySQL is restored from a backup.
		s.wait(time.Hour)
		require.NoError(t, s.env.Redis.Set(ctx, guardKey("spec_id:1"), strconv.FormatInt(s.now().UnixMicro()-1, 10), 0).Err())

		require.Equal(t, Rebuilt{c.cities, true}, ok[Rebuilt](s.staff.Post(path("/rebuild"), c.body)))
		require.Equal(t, keys, s.dump())
	}
	require.Equal(t, events, s.events("catalog"))
	s.staff.Post(path("/rebuild?city_id=99"), nil).ExpectProblem(http.StatusNotFound, "not_found")
}
