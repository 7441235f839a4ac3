package catalogcore_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { localtest.Main(m) }

func TestOrdersWorkWithRealAccountsAndTheRealQueue(t *testing.T) {
	t.Parallel()
	stack := localtest.Start(t, local.Options{})
	members, err := stack.Enrol(t.Context(), "passenger", 1)
	require.NoError(t, err)
	nobody := testenv.NewClient(t, stack.Handler)
	admin, buyer := nobody.As(stack.AdminToken), nobody.As(members[0].Token)
	for _, topic := range []string{"catalog", "orders"} {
		admin.Post("/v1/mq/apps/kerb/subscriptions", testenv.Object{"name": topic, "topic": "kerb/" + topic, "mode": "pull"}).Expect(http.StatusCreated)
	}
	pull := func(topic string) (types []string) {
		type message struct{ Content string }
		pulled := admin.Post("/v1/mq/apps/kerb/subscriptions/"+topic+"/pull", `{"max": 10}`).Expect(http.StatusOK)
		for _, m := range testenv.Decode[struct{ Messages []message }](pulled).Messages {
			var event struct{ Type string }
			require.NoError(t, json.Unmarshal([]byte(m.Content), &event))
			types = append(types, event.Type)
		}
		return types
	}

	admin.Post("/v1/catalog/cities", `{"city_name": "Leeds", "currency": "GBP", "time_zone": "Europe/London"}`).Expect(http.StatusCreated)
	admin.Put("/v1/catalog/cities/1/pickup-slots", `{"items": [{"begin_time": "08:00", "end_time": "10:00"}]}`).Expect(http.StatusOK)
	admin.Post("/v1/catalog/cities/1/products", `{"city_product_name": "Tea", "specs": [{"real_price": "2", "stock": 9}]}`).Expect(http.StatusCreated)
	buyer.Post("/v1/catalog/cities/1/orders", testenv.Object{
		"items": []testenv.Object{{"spec_id": 1, "quantity": 1}}, "pickup_date": time.Now().AddDate(0, 0, 3).Format(time.DateOnly), "begin_time": "08:00",
	}).Expect(http.StatusCreated)

	require.Equal(t, []string{"catalog.changed", "catalog.changed", "catalog.changed"}, pull("catalog"))
	require.Equal(t, []string{"order.unpaid"}, pull("orders"))
	buyer.Delete("/v1/auth/me").ExpectProblem(http.StatusConflict, "order_open")

	// A session can't be checked without Redis, which must not stop its holder from browsing.
	stack.RedisServer.Stop()
	require.NotContains(t, string(buyer.Get("/v1/catalog/products/1").Expect(http.StatusOK).Body), "stock")
	require.Contains(t, string(admin.Get("/v1/catalog/products/1").Expect(http.StatusOK).Body), `"stock":8`)
}

func TestAnOrderTakesFewStatementsAndADisabledBuyerHoldsNoStock(t *testing.T) {
	t.Parallel()
	stack := localtest.Start(t, local.Options{Vars: map[string]string{"KERB_WAKE": "off"}})
	members, err := stack.Enrol(t.Context(), "passenger", 1)
	require.NoError(t, err)
	nobody := testenv.NewClient(t, stack.Handler)
	admin, buyer := nobody.As(stack.AdminToken), nobody.As(members[0].Token)
	admin.Post("/v1/catalog/cities", `{"city_name": "Leeds", "currency": "GBP", "time_zone": "Europe/London"}`).Expect(http.StatusCreated)
	admin.Put("/v1/catalog/cities/1/pickup-slots", `{"items": [{"begin_time": "08:00", "end_time": "10:00"}]}`).Expect(http.StatusOK)
	admin.Post("/v1/catalog/cities/1/products", `{"city_product_name": "Tea", "specs": [{"real_price": "2", "stock": 9}]}`).Expect(http.StatusCreated)
	order := func() {
		buyer.Post("/v1/catalog/cities/1/orders", testenv.Object{
			"items": []testenv.Object{{"spec_id": 1, "quantity": 1}}, "pickup_date": time.Now().AddDate(0, 0, 3).Format(time.DateOnly), "begin_time": "08:00",
		}).Expect(http.StatusCreated)
	}
	// With one connection, its own counter sees every statement.
	db := stack.Runtime.DB
	db.SetMaxOpenConns(1)
	statements := func() (count int) {
		require.NoError(t, db.QueryRowContext(t.Context(), `SHOW SESSION STATUS LIKE 'Questions'`).Scan(new(string), &count))
		return count
	}

	// A slow run adds heartbeats, so the best of three counts.
	var counts []int
	for id := 1; id <= 3; id++ {
		before := statements()
		order()
		admin.Post(fmt.Sprintf("/v1/catalog/orders/%d/paid", id), nil).Expect(http.StatusOK)
		counts = append(counts, statements()-before-1)
	}
	t.Log("statements to place and pay for an order:", counts)
	require.LessOrEqual(t, slices.Min(counts), 26)

	order()
	admin.Patch(fmt.Sprint("/v1/auth/users/", members[0].UserID), `{"disabled": true}`).Expect(http.StatusOK)
	require.Contains(t, string(admin.Get("/v1/catalog/orders/4").Body), `"state":"cancelled"`)
	require.Contains(t, string(admin.Get("/v1/catalog/products/1").Body), `"stock":6`)
}
