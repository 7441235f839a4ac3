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
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type (
	Object   = testenv.Object
	Response = testenv.Response
)

// Opening is when each test's clock starts: noon today in Shanghai.
var Opening = time.Date(2030, time.March, 1, 4, 0, 0, 0, time.UTC)

const (
	Today    = "2030-03-01"
	Tomorrow = "2030-03-02"
)

// A Shop is one process of the catalog, on its test's own servers and clock.
type Shop struct {
	*Service
	T       *testing.T
	Env     *testenv.Env
	elapsed *atomic.Int64
	Queue   *TableQueue
	Emitted bytes.Buffer

	Public, Staff, Counter testenv.Client
}

func NewShop(t *testing.T) *Shop {
	t.Helper()
	first := &Shop{T: t, Env: testenv.New(t), elapsed: &atomic.Int64{}, Queue: &TableQueue{}}
	first.Exec(`CREATE TABLE test_event (id BIGINT AUTO_INCREMENT PRIMARY KEY, event MEDIUMBLOB NOT NULL)`)
	return first.OtherProcess()
}

// OtherProcess shares the servers and the clock, and none of the memory.
func (s *Shop) OtherProcess(adjust ...func(*Config)) *Shop {
	other := &Shop{T: s.T, Env: s.Env, elapsed: s.elapsed, Queue: s.Queue}
	config := Config{
		DB: s.Env.DB, Redis: s.Env.Redis, Events: s.Queue, Callers: plainTokens{}, Directory: plainTokens{},
		Metrics: metrics.New(&other.Emitted, "kerb"),
		Now:     func() time.Time { return Opening.Add(time.Duration(s.elapsed.Load())) },
	}
	for _, change := range adjust {
		change(&config)
	}
	other.Service = New(config)
	// On a busy machine, a slow server must not pass for one that is down.
	other.timeouts = Timeouts{time.Minute, time.Minute, time.Minute, time.Minute, time.Minute}
	other.Public = testenv.NewClient(s.T, other.API())
	other.Staff, other.Counter = other.Public.As("catalog"), other.Public.As("orders")
	return other
}

func (s *Shop) Wait(d time.Duration) { s.elapsed.Add(int64(d)) }

func (s *Shop) Buyer(userID int) testenv.Client { return s.Public.As(strconv.Itoa(userID)) }

func (s *Shop) Exec(query string, args ...any) {
	s.T.Helper()
	_, err := s.Env.DB.ExecContext(s.T.Context(), query, args...)
	require.NoError(s.T, err)
}

func (s *Shop) RunSchedule() {
	s.T.Helper()
	require.NoError(s.T, s.Refresh(s.T.Context()))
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

// TableQueue keeps events in a table, so that they commit or roll back with their change.
type TableQueue struct{ Broken atomic.Bool }

func (q *TableQueue) PublishEvent(ctx context.Context, tx *database.Tx, e event.Event) error {
	if q.Broken.Load() {
		return errors.Join(errors.New("the queue is broken"), context.DeadlineExceeded)
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO test_event (event) VALUES (?)`, toJSON(e))
	return err
}

func (s *Shop) Events(topic event.Topic) (events []event.Event) {
	s.T.Helper()
	rows, err := database.Collect(s.T.Context(), s.Env.DB, database.Column[[]byte], `SELECT event FROM test_event ORDER BY id`)
	require.NoError(s.T, err)
	for _, row := range rows {
		var e event.Event
		require.NoError(s.T, json.Unmarshal(row, &e))
		if e.Topic == topic {
			events = append(events, e)
		}
	}
	return events
}

func Path(format string, args ...any) string { return "/v1/catalog" + fmt.Sprintf(format, args...) }

func OK[T any](r testenv.Response) T      { return testenv.Decode[T](r.Expect(http.StatusOK)) }
func Created[T any](r testenv.Response) T { return testenv.Decode[T](r.Expect(http.StatusCreated)) }
func Items[T any](r testenv.Response) []T { return OK[cursor.Page[T]](r).Items }

func (s *Shop) AddCity() int64 {
	s.T.Helper()
	return Created[City](s.Staff.Post(Path("/cities"), Object{"city_name": "上海", "currency": "CNY", "time_zone": "Asia/Shanghai"})).ID
}

// AddProduct gives the product one spec for each price.
func (s *Shop) AddProduct(cityID int64, name string, prices ...string) Product {
	s.T.Helper()
	specs := lists.Map(prices, func(price string) Object { return Object{"real_price": price} })
	return Created[Product](s.Staff.Post(Path("/cities/%d/products", cityID), Object{"city_product_name": name, "specs": specs}))
}

// AddMany saves products in bulk, as an import does.
func (s *Shop) AddMany(cityID int64, count int, fill func(i int, p *ProductRecord)) {
	s.T.Helper()
	require.NoError(s.T, s.Change(s.T.Context(), cityID, func(c *Change) error {
		products := make([]*ProductRecord, count)
		for i := range products {
			products[i] = &ProductRecord{Name: "Item " + strconv.Itoa(i), Status: StatusOnSale, Specs: []SpecRecord{{Price: 100, OnSale: true}}}
			fill(i, products[i])
		}
		return c.SaveProducts(s.T.Context(), products)
	}))
}

func (s *Shop) AddTile(cityID int64, productIDs ...int64) int64 {
	s.T.Helper()
	id := Created[Tile](s.Staff.Post(Path("/cities/%d/tiles", cityID), Object{"tile_name": "蔬菜", "tile_type": 2})).ID
	s.Staff.Put(Path("/tiles/%d/products", id), Object{"city_product_ids": append([]int64{}, productIDs...)}).Expect(http.StatusOK)
	return id
}

// AddSale takes times from now.
func (s *Shop) AddSale(specID int64, price string, from, until time.Duration) Sale {
	s.T.Helper()
	return Created[Sale](s.Staff.Post(Path("/specs/%d/sales", specID), Object{"price": price, "starts_at": s.now().Add(from), "ends_at": s.now().Add(until)}))
}

func (s *Shop) PatchSpec(id int64, fields Object) Spec {
	s.T.Helper()
	return OK[Spec](s.Staff.Patch(Path("/specs/%d", id), fields))
}

func (s *Shop) GetProduct(id int64) Product {
	s.T.Helper()
	return OK[Product](s.Public.Get(Path("/products/%d", id)))
}

func (s *Shop) Versions(cityID int64) AllVersions {
	s.T.Helper()
	return OK[AllVersions](s.Public.Get(Path("/cities/%d/versions", cityID)))
}

func (s *Shop) QuoteFor(cityID int64, cart ...CartItem) Quote {
	s.T.Helper()
	return OK[Quote](s.Public.Post(Path("/cities/%d/cart/quote", cityID), Cart{cart}))
}

func (s *Shop) Hash(key string) map[string]string {
	s.T.Helper()
	fields, err := s.Env.Redis.HGetAll(s.T.Context(), key).Result()
	require.NoError(s.T, err)
	return fields
}

// Members returns a sorted set as "<score> <member>".
func (s *Shop) Members(key string) []string {
	s.T.Helper()
	scored, err := s.Env.Redis.ZRangeWithScores(s.T.Context(), key, 0, -1).Result()
	require.NoError(s.T, err)
	return lists.Map(scored, func(z redis.Z) string { return fmt.Sprint(z.Score, " ", z.Member) })
}

// Dump returns all that Redis holds, but for the guards.
func (s *Shop) Dump() map[string]string {
	s.T.Helper()
	dump := map[string]string{}
	for _, key := range s.Env.RedisServer.Keys(s.T, "[^{]*") {
		switch s.Env.Redis.Type(s.T.Context(), key).Val() {
		case "hash":
			dump[key] = fmt.Sprint(s.Hash(key))
		case "zset":
			dump[key] = strings.Join(s.Members(key), "\n")
		default:
			dump[key] = s.Env.Redis.Get(s.T.Context(), key).Val()
		}
	}
	return dump
}

// AtOnce makes the calls together, and counts their outcomes by code, or by status for a success.
func AtOnce(count int, call func(i int) testenv.Response) map[string]int {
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
