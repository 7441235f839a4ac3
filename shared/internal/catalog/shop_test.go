package catalog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type (
	object   = testenv.Object
	response = testenv.Response
)

// opening is when each test's clock starts: noon today in Shanghai.
var opening = time.Date(2030, time.March, 1, 4, 0, 0, 0, time.UTC)

const (
	today    = "2030-03-01"
	tomorrow = "2030-03-02"
)

// A shop is one process of the catalog, on its test's own servers and clock.
type shop struct {
	*Service
	t       *testing.T
	env     *testenv.Env
	elapsed *atomic.Int64
	queue   *tableQueue
	emitted bytes.Buffer

	public, staff, counter testenv.Client
}

func newShop(t *testing.T) *shop {
	t.Helper()
	first := &shop{t: t, env: testenv.New(t), elapsed: &atomic.Int64{}, queue: &tableQueue{}}
	first.exec(`CREATE TABLE test_event (id BIGINT AUTO_INCREMENT PRIMARY KEY, event MEDIUMBLOB NOT NULL)`)
	return first.otherProcess()
}

// otherProcess shares the servers and the clock, and none of the memory.
func (s *shop) otherProcess(adjust ...func(*Config)) *shop {
	other := &shop{t: s.t, env: s.env, elapsed: s.elapsed, queue: s.queue}
	config := Config{
		DB: s.env.DB, Redis: s.env.Redis, Events: s.queue, Callers: plainTokens{}, Directory: plainTokens{},
		Metrics: metrics.New(&other.emitted, "kerb"),
		Now:     func() time.Time { return opening.Add(time.Duration(s.elapsed.Load())) },
	}
	for _, change := range adjust {
		change(&config)
	}
	other.Service = New(config)
	// On a busy machine, a slow server must not pass for one that is down.
	other.patience = patience{time.Minute, time.Minute, time.Minute, time.Minute, time.Minute}
	other.public = testenv.NewClient(s.t, other.API())
	other.staff, other.counter = other.public.As("catalog"), other.public.As("orders")
	return other
}

func (s *shop) wait(d time.Duration) { s.elapsed.Add(int64(d)) }

func (s *shop) buyer(userID int) testenv.Client { return s.public.As(strconv.Itoa(userID)) }

func (s *shop) exec(query string, args ...any) {
	s.t.Helper()
	_, err := s.env.DB.ExecContext(s.t.Context(), query, args...)
	require.NoError(s.t, err)
}

func (s *shop) refresh() {
	s.t.Helper()
	require.NoError(s.t, s.Refresh(s.t.Context()))
}

// plainTokens takes a number for that passenger's session, and a scope for a key that has it.
type plainTokens struct{}

func (p plainTokens) Authenticate(_ context.Context, token string) (caller.Caller, error) {
	if p.MayHaveScopes(token) {
		return caller.Caller{Role: caller.Key, UserID: 1, Scopes: []caller.Scope{caller.Scope(token)}}, nil
	}
	if id, _ := strconv.ParseInt(token, 10, 64); id > 0 {
		return caller.Caller{Role: caller.Passenger, UserID: id}, nil
	}
	return caller.Caller{}, problem.Unauthorized("session_expired", "log in again")
}

func (plainTokens) MayHaveScopes(token string) bool {
	return token == "catalog" || token == "orders" || token == "admin"
}

func (plainTokens) Profiles(_ context.Context, _ database.Querier, ids []int64) (map[int64]caller.Profile, error) {
	profiles := map[int64]caller.Profile{}
	for _, id := range ids {
		profiles[id] = caller.Profile{Name: "Buyer " + decimal(id), Phone: "+1555000" + decimal(id)}
	}
	return profiles, nil
}

// tableQueue keeps events in a table, so that they commit or roll back with their change.
type tableQueue struct{ broken atomic.Bool }

func (q *tableQueue) PublishEvent(ctx context.Context, tx *database.Tx, e event.Event) error {
	if q.broken.Load() {
		return errors.Join(errors.New("the queue is broken"), context.DeadlineExceeded)
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO test_event (event) VALUES (?)`, toJSON(e))
	return err
}

func (s *shop) events(topic event.Topic) (events []event.Event) {
	s.t.Helper()
	rows, err := database.Collect(s.t.Context(), s.env.DB, database.Column[[]byte], `SELECT event FROM test_event ORDER BY id`)
	require.NoError(s.t, err)
	for _, row := range rows {
		var e event.Event
		require.NoError(s.t, json.Unmarshal(row, &e))
		if e.Topic == topic {
			events = append(events, e)
		}
	}
	return events
}

func path(format string, args ...any) string { return "/v1/catalog" + fmt.Sprintf(format, args...) }

func ok[T any](r testenv.Response) T      { return testenv.Decode[T](r.Expect(http.StatusOK)) }
func created[T any](r testenv.Response) T { return testenv.Decode[T](r.Expect(http.StatusCreated)) }
func items[T any](r testenv.Response) []T { return ok[cursor.Page[T]](r).Items }

func (s *shop) addCity() int64 {
	s.t.Helper()
	return created[City](s.staff.Post(path("/cities"), object{"city_name": "上海", "currency": "CNY", "time_zone": "Asia/Shanghai"})).ID
}

// addProduct gives the product one spec for each price.
func (s *shop) addProduct(cityID int64, name string, prices ...string) Product {
	s.t.Helper()
	specs := mapped(prices, func(price string) object { return object{"real_price": price} })
	return created[Product](s.staff.Post(path("/cities/%d/products", cityID), object{"city_product_name": name, "specs": specs}))
}

// addMany saves products in bulk, as an import does.
func (s *shop) addMany(cityID int64, count int, fill func(i int, p *product)) {
	s.t.Helper()
	require.NoError(s.t, s.change(s.t.Context(), cityID, func(c *change) error {
		products := make([]*product, count)
		for i := range products {
			products[i] = &product{Name: "Item " + strconv.Itoa(i), Status: statusOnSale, Specs: []spec{{Price: 100, OnSale: true}}}
			fill(i, products[i])
		}
		return c.saveProducts(s.t.Context(), products)
	}))
}

func (s *shop) addTile(cityID int64, productIDs ...int64) int64 {
	s.t.Helper()
	id := created[Tile](s.staff.Post(path("/cities/%d/tiles", cityID), object{"tile_name": "蔬菜", "tile_type": 2})).ID
	s.staff.Put(path("/tiles/%d/products", id), object{"city_product_ids": append([]int64{}, productIDs...)}).Expect(http.StatusOK)
	return id
}

// addSale takes times from now.
func (s *shop) addSale(specID int64, price string, from, until time.Duration) Sale {
	s.t.Helper()
	return created[Sale](s.staff.Post(path("/specs/%d/sales", specID), object{"price": price, "starts_at": s.now().Add(from), "ends_at": s.now().Add(until)}))
}

func (s *shop) patchSpec(id int64, fields object) Spec {
	s.t.Helper()
	return ok[Spec](s.staff.Patch(path("/specs/%d", id), fields))
}

func (s *shop) product(id int64) Product {
	s.t.Helper()
	return ok[Product](s.public.Get(path("/products/%d", id)))
}

func (s *shop) versions(cityID int64) AllVersions {
	s.t.Helper()
	return ok[AllVersions](s.public.Get(path("/cities/%d/versions", cityID)))
}

func (s *shop) quoteFor(cityID int64, cart ...CartItem) Quote {
	s.t.Helper()
	return ok[Quote](s.public.Post(path("/cities/%d/cart/quote", cityID), Cart{cart}))
}

func (s *shop) hash(key string) map[string]string {
	s.t.Helper()
	fields, err := s.env.Redis.HGetAll(s.t.Context(), key).Result()
	require.NoError(s.t, err)
	return fields
}

// members returns a sorted set as "<score> <member>".
func (s *shop) members(key string) []string {
	s.t.Helper()
	scored, err := s.env.Redis.ZRangeWithScores(s.t.Context(), key, 0, -1).Result()
	require.NoError(s.t, err)
	return mapped(scored, func(z redis.Z) string { return fmt.Sprint(z.Score, " ", z.Member) })
}

// dump returns all that Redis holds, but for the guards.
func (s *shop) dump() map[string]string {
	s.t.Helper()
	dump := map[string]string{}
	for _, key := range s.env.RedisServer.Keys(s.t, "[^{]*") {
		switch s.env.Redis.Type(s.t.Context(), key).Val() {
		case "hash":
			dump[key] = fmt.Sprint(s.hash(key))
		case "zset":
			dump[key] = strings.Join(s.members(key), "\n")
		default:
			dump[key] = s.env.Redis.Get(s.t.Context(), key).Val()
		}
	}
	return dump
}

// atOnce makes the calls together, and counts their outcomes by code, or by status for a success.
func atOnce(count int, call func(i int) testenv.Response) map[string]int {
	var wg sync.WaitGroup
	replies := make([]testenv.Response, count)
	for i := range replies {
		wg.Go(func() { replies[i] = call(i) })
	}
	wg.Wait()
	outcomes := map[string]int{}
	for _, r := range replies {
		if r.Status < http.StatusBadRequest {
			outcomes[strconv.Itoa(r.Status)]++
		} else {
			outcomes[testenv.Decode[problem.Problem](r).Code]++
		}
	}
	return outcomes
}
