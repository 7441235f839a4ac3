package catalog

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/testenv"
)

var seeds = flag.Int("catalog.seeds", 3, "how many random histories to try")

// A history is a seeded run of random writes, orders and faults. Its calls name
// ids at random, so many are refused, which must change nothing.
type history struct {
	*shop
	random   *rand.Rand
	failOver func()
	direct   testenv.Client // reads only MySQL
	// lostWrites is set from a failover until the next refresh: the one time when reads may be old.
	lostWrites bool
}

func TestRedisEqualsAFreshRebuildAfterRandomWritesAndFaults(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h := &history{shop: newFurnishedShop(t), random: rand.New(rand.NewPCG(uint64(seed), 0))}
			h.furnish(h.addCity())
			withoutRedis := h.otherProcess()
			withoutRedis.cache.restUntil.Store(math.MaxInt64)
			h.direct = withoutRedis.public
			for range 4 {
				h.failOver = h.snapshot()
				for range 30 {
					h.step()
					h.requireReadsMatchMySQL()
				}
				h.requireRedisMatchesRebuild()
			}
		})
	}
}

func (h *history) upTo(n int) int { return 1 + h.random.IntN(n) }

// some returns an id that a table has or once had.
func (h *history) some(column, table string) int64 {
	last, err := selectNumber(h.t.Context(), h.db, "SELECT COALESCE(MAX("+column+"), 1) FROM "+table)
	require.NoError(h.t, err)
	return 1 + h.random.Int64N(last)
}

func (h *history) step() {
	city, product, spec := h.some("city_id", "catalog_city"), h.some("city_product_id", "catalog_product"), h.some("spec_id", "catalog_spec")
	tile, price := h.some("tile_id", "catalog_tile"), fmt.Sprint(h.upTo(9))
	start := h.now().Add(time.Duration(h.upTo(40)-10) * time.Minute)
	end := start.Add(time.Duration(h.upTo(40)) * time.Minute)
	send := func(client testenv.Client, method, address string, body any) func() {
		return func() { require.Less(h.t, client.Do(method, address, body).Status, 500, "%s %s", method, address) }
	}
	post := func(address string, body any) func() { return send(h.staff, http.MethodPost, address, body) }
	put := func(address string, body any) func() { return send(h.staff, http.MethodPut, address, body) }
	patch := func(address string, body any) func() { return send(h.staff, http.MethodPatch, address, body) }
	deletions := []string{
		path("/products/%d", product), path("/specs/%d", spec), path("/tiles/%d", tile),
		path("/sales/%d", h.some("sale_id", "catalog_sale")), path("/banners/%d", h.some("banner_id", "catalog_banner")), path("/cities/%d", city+2),
	}
	steps := []func(){
		post(path("/cities"), object{"city_name": price, "copy_from": city}),
		patch(path("/cities/%d", city), object{"open": h.upTo(3) > 1, "city_order": h.upTo(3)}),
		put(path("/cities/%d/config", city), object{price: price}),
		post(path("/cities/%d/products", city), object{"city_product_name": price, "specs": []object{{"real_price": "10", "stock": 1}}}),
		patch(path("/products/%d", product), object{"product_status": min(1, h.upTo(3)-1), "city_product_name": price}),
		post(path("/products/%d/specs", product), object{"real_price": price}),
		patch(path("/specs/%d", spec), object{"real_price": price + "0", "on_sale": h.upTo(4) > 1, "stock": h.upTo(3) - 1}),
		post(path("/specs/%d/sales", spec), object{"price": price, "starts_at": start, "ends_at": end}),
		post(path("/cities/%d/banners", city), object{"image": "/b.png", "starts_at": start, "ends_at": end}),
		patch(path("/tiles/%d", tile), object{"tile_type": h.upTo(2), "city_product_id": product}),
		put(path("/tiles/%d/products", tile), object{"city_product_ids": []int64{product}}),
		send(h.staff, http.MethodDelete, deletions[h.random.IntN(len(deletions))], nil),
		send(h.buyer(h.upTo(5)), http.MethodPost, path("/cities/%d/orders", city), NewOrder{Items: []CartItem{{spec, 1}}, PickupDate: "2030-03-20", BeginTime: "16:00"}),
		func() { h.wait(time.Duration(h.upTo(20)) * time.Minute) },
		func() { h.wait(time.Duration(h.upTo(20)) * time.Minute) },
		h.fault,
		h.fault,
	}
	steps[h.random.IntN(len(steps))]()
}

func (h *history) fault() {
	switch keys := slices.Sorted(slices.Values(h.env.RedisServer.Keys(h.t, "*"))); h.upTo(4) {
	case 1:
		h.env.RedisServer.Flush(h.t)
	case 2:
		for _, key := range keys {
			if h.upTo(5) == 1 {
				require.NoError(h.t, h.env.Redis.Del(h.t.Context(), key).Err())
			}
		}
	case 3:
		if r := h.staff.Get(path("/products/%d", h.some("city_product_id", "catalog_product"))); r.Status == http.StatusOK && len(ok[Product](r).Specs) > 0 {
			h.crashAfterSetting(ok[Product](r), money.Amount(h.upTo(5000)))
			h.backlog.latest.Store(nil) // A second passes.
		}
	case 4:
		h.failOver()
		h.lostWrites = true
	}
}

// requireReadsMatchMySQL compares a few reads with those of a process that has no Redis.
func (h *history) requireReadsMatchMySQL() {
	if h.lostWrites {
		return
	}
	for _, address := range []string{
		path("/cities"),
		path("/products/%d", h.some("city_product_id", "catalog_product")),
		path("/specs?ids=%d", h.some("spec_id", "catalog_spec")),
		path("/tiles/%d/products", h.some("tile_id", "catalog_tile")),
		path("/cities/%d/home", h.some("city_id", "catalog_city")),
	} {
		got := h.public.Get(address)
		require.Equal(h.t, string(h.direct.Get(address).Body), string(got.Body), address)
	}
}

func (h *history) requireRedisMatchesRebuild() {
	h.refresh()
	h.lostWrites = false
	healed := h.dump()
	h.env.RedisServer.Flush(h.t)
	ok[Rebuilt](h.staff.Post(path("/rebuild"), nil))
	require.Equal(h.t, h.dump(), healed)
}
