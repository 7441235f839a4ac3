package upgrade

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

const password = "a good password"

// A version is the API of one build. Only released routes and fields are used,
// so each can take up what the other left.
type version struct {
	t        *testing.T
	api      testenv.Client
	adminKey string
}

func newVersion(t *testing.T, handler http.Handler, adminKey string) version {
	return version{t, testenv.NewClient(t, handler), adminKey}
}

// work is an open ride, a paid order and a message in flight, with their people.
type work struct {
	name                      string
	passenger, driver, appKey string
	ride, order               string
	topic, reader, receipt    string
}

// reply has the fields that the test reads, of whichever route.
type reply struct {
	Token, Key, State, Status, Total, Username, Content, Receipt string

	Fare      *string
	UserID    int64  `json:"user_id"`
	RideID    string `json:"ride_id"`
	CityID    int64  `json:"city_id"`
	ProductID int64  `json:"city_product_id"`
	SpecID    int64  `json:"spec_id"`
	OrderID   int64  `json:"order_id"`
	Messages  []reply
	Counts    struct{ Acked int }
}

// call makes a call that has to succeed. The body is a format for args.
func (v version) call(token, method, path, body string, args ...any) reply {
	v.t.Helper()
	client := v.api
	if token != "" {
		client = client.As(token)
	}
	response := client.Do(method, path, fmt.Sprintf(body, args...))
	require.Less(v.t, response.Status, http.StatusMultipleChoices, "%s %s gave %s", method, path, response.Body)
	if len(response.Body) == 0 {
		return reply{}
	}
	return testenv.Decode[reply](response)
}

func (v version) get(token, path string) reply {
	v.t.Helper()
	return v.call(token, http.MethodGet, path, "")
}

func (v version) post(token, path, body string, args ...any) reply {
	v.t.Helper()
	return v.call(token, http.MethodPost, path, body, args...)
}

func (v version) login(username, role string) string {
	return v.post("", "/v1/auth/login", `{"username": %q, "password": %q, "role": %q}`, username, password, role).Token
}

func (v version) begin(name string) work {
	w := work{name: name}
	v.beginRide(&w)
	v.beginOrder(&w)
	v.beginMessage(&w)
	return w
}

func (v version) finish(w work) {
	v.finishRide(w)
	v.finishOrder(w)
	v.finishMessage(w)
	require.Equal(v.t, w.name, v.get(v.login(w.name, "passenger"), "/v1/auth/me").Username)
}

func (v version) beginRide(w *work) {
	// Every account has the same phone, as released accounts may.
	const account = `{"username": %q, "password": %q, "phone": "5550100", "id_card": %[1]q, "driver": %[3]t}`
	v.post("", "/v1/auth/register", account, w.name, password, false)
	driverID := v.post("", "/v1/auth/register", account, w.name+"Driver", password, true).UserID
	w.passenger, w.driver = v.login(w.name, "passenger"), v.login(w.name+"Driver", "driver")

	const pickup = `{"lat": 40.75, "lon": -73.99}`
	v.call(w.driver, http.MethodPut, "/v1/dispatch/location", pickup)
	v.call(w.driver, http.MethodPut, "/v1/dispatch/status", `{"status": "ready"}`)
	ride := v.post(w.passenger, "/v1/dispatch/rides", `{"pickup": %s, "dropoff": {"lat": 40.76, "lon": -73.98}, "driver_id": %d}`, pickup, driverID)
	w.ride = "/v1/dispatch/rides/" + ride.RideID
	v.post(w.driver, w.ride+"/accept", "")
}

func (v version) finishRide(w work) {
	require.Equal(v.t, "accepted", v.get(w.passenger, w.ride).State)
	v.post(w.driver, w.ride+"/start", "")
	v.post(w.driver, w.ride+"/finish", "")
	v.post(w.passenger, w.ride+"/rating", `{"stars": 5}`)
	ride := v.get(w.passenger, w.ride)
	require.Equal(v.t, "finished", ride.State)
	require.NotNil(v.t, ride.Fare)
	require.Equal(v.t, "ready", v.get(w.driver, "/v1/dispatch/status").Status)
}

func (v version) beginOrder(w *work) {
	city := fmt.Sprint("/v1/catalog/cities/",
		v.post(v.adminKey, "/v1/catalog/cities", `{"city_name": %q, "currency": "EUR", "time_zone": "UTC"}`, w.name).CityID)
	v.call(v.adminKey, http.MethodPut, city+"/pickup-slots", `{"items": [{"begin_time": "09:00", "end_time": "10:00"}]}`)
	product := v.post(v.adminKey, city+"/products", `{"city_product_name": "Apples", "specs": [{"real_price": "3.00"}]}`)
	spec := v.post(v.adminKey, fmt.Sprintf("/v1/catalog/products/%d/specs", product.ProductID), `{"spec_name": "Small", "real_price": "6.72", "stock": 5}`)
	order := v.post(w.passenger, city+"/orders", `{"items": [{"spec_id": %d, "quantity": 2}], "pickup_date": %q, "begin_time": "09:00"}`,
		spec.SpecID, time.Now().UTC().AddDate(0, 0, 2).Format(time.DateOnly))
	w.order = fmt.Sprint("/v1/catalog/orders/", order.OrderID)
	v.post(v.adminKey, w.order+"/paid", "")
}

func (v version) finishOrder(w work) {
	order := v.get(w.passenger, w.order)
	require.Equal(v.t, "paid", order.State)
	require.Equal(v.t, "13.44", order.Total)
	require.Equal(v.t, "collected", v.post(v.adminKey, w.order+"/collected", "").State)
}

func (v version) beginMessage(w *work) {
	app := "/v1/mq/apps/" + w.name
	w.topic, w.reader = app+"/topics/news", app+"/subscriptions/reader"
	v.post(v.adminKey, "/v1/mq/apps", `{"app_id": %q}`, w.name)
	v.post(v.adminKey, app+"/approve", "")
	w.appKey = v.post(v.adminKey, app+"/keys", "{}").Key
	v.post(w.appKey, app+"/topics", `{"name": "news"}`)
	v.post(w.appKey, app+"/subscriptions", `{"name": "reader", "topic": "%s/news", "mode": "pull", "ack_timeout_seconds": 3600}`, w.name)
	v.post(w.appKey, w.topic+"/publish", `"in flight"`)
	w.receipt = v.post(w.appKey, w.reader+"/pull", "{}").Messages[0].Receipt
	v.post(w.appKey, w.topic+"/publish", `"waiting"`)
}

func (v version) finishMessage(w work) {
	v.post(w.appKey, w.reader+"/ack", `{"receipts": [%q]}`, w.receipt)
	require.Equal(v.t, 1, v.get(w.appKey, w.reader).Counts.Acked)
	v.post(w.appKey, w.topic+"/publish", `"new"`)
	var contents []string
	for _, message := range v.post(w.appKey, w.reader+"/pull", `{"max": 10}`).Messages {
		contents = append(contents, message.Content)
	}
	require.Equal(v.t, []string{`"waiting"`, `"new"`}, contents)
}
