package contract

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// A smallRedis is a stack whose catalog is larger than its Redis.
type smallRedis struct {
	t             *testing.T
	stack         localtest.Stack
	redis         redis.UniversalClient
	public, admin testenv.Client
}

// largeCatalog products take about 12 MB of Redis.
const largeCatalog = 2000

func newSmallRedis(t *testing.T, policy string) smallRedis {
	stack := localtest.Start(t, local.Options{Vars: map[string]string{"KERB_ADMIN_PASSWORD": adminPassword}})
	public := testenv.NewClient(t, stack.Handler)
	s := smallRedis{t, stack, stack.Runtime.Redis, public, public.As(stack.AdminToken)}
	s.configure("maxmemory-policy", policy)
	s.admin.Post("/v1/catalog/cities", testenv.Object{"city_name": "Town", "currency": "USD", "time_zone": "UTC"}).Expect(http.StatusCreated)
	return s
}

func (s smallRedis) configure(name, value string) {
	require.NoError(s.t, s.redis.ConfigSet(s.t.Context(), name, value).Err())
}

func (s smallRedis) importCatalog() {
	var file strings.Builder
	file.WriteString("name,price,description\n")
	for i := range largeCatalog {
		fmt.Fprintf(&file, "Product %d,1.50,%s\n", i, strings.Repeat("fresh ", 300))
	}
	s.admin.Post("/v1/catalog/cities/1/imports", file.String()).Expect(http.StatusOK)
}

func (s smallRedis) logIn() testenv.Client {
	reply := s.public.Post("/v1/auth/login", testenv.Object{"username": "admin", "password": adminPassword, "role": "console"})
	return s.public.As(testenv.Decode[struct{ Token string }](reply.Expect(http.StatusOK)).Token)
}

func (s smallRedis) refresh() { require.NoError(s.t, s.stack.Run(s.t.Context(), "catalog-refresh")) }

func (s smallRedis) has(key string) bool { return s.redis.Exists(s.t.Context(), key).Val() == 1 }

// requireWorking changes the prices of the first and last products, of which
// Redis has room for one at most, and reads them back.
func (s smallRedis) requireWorking(price string) {
	s.logIn()
	require.Contains(s.t, string(s.public.Get("/v1/auth/health").Expect(http.StatusOK).Body), `"ok"`)
	for _, id := range []string{"1", strconv.Itoa(largeCatalog)} {
		s.admin.Patch("/v1/catalog/specs/"+id, testenv.Object{"real_price": price}).Expect(http.StatusOK)
		require.Contains(s.t, string(s.public.Get("/v1/catalog/products/"+id).Expect(http.StatusOK).Body), price)
		require.Contains(s.t, []string{"", price}, s.redis.HGet(s.t.Context(), "spec_id:"+id, "real_price").Val())
	}
	require.True(s.t, s.has("version:city") && s.has("version:city_id:1"))
}

func TestALargeCatalogLeavesRoomForSessions(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"volatile-lru", "noeviction"} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			s := newSmallRedis(t, policy)
			s.configure("maxmemory", "6mb")
			session := s.logIn()
			s.importCatalog()
			s.refresh()
			s.requireWorking("7.77")
			session.Get("/v1/auth/me").Expect(http.StatusOK)
			last := "spec_id:" + strconv.Itoa(largeCatalog)
			require.True(t, s.has("spec_id:1"))
			require.False(t, s.has(last))

			s.configure("maxmemory", "100mb")
			s.refresh()
			require.True(t, s.has(last), "the schedule fills a Redis that has grown")
		})
	}
}

func TestTheScheduleMakesRoomInARedisThatIsAlreadyFull(t *testing.T) {
	t.Parallel()
	s := newSmallRedis(t, "noeviction")
	s.importCatalog()
	s.configure("maxmemory", "5mb")
	require.Contains(t, string(s.public.Get("/v1/auth/health").Expect(http.StatusServiceUnavailable).Body), "Redis is full")
	require.Contains(t, string(s.public.Get("/v1/catalog/health").Expect(http.StatusOK).Body), "degraded")

	s.refresh()
	s.requireWorking("7.77")
}
