package client_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/client"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// stack serves the whole package. Each test has an app of its own in it, and
// the examples have "shop".
var stack *local.Stack

func TestMain(m *testing.M) {
	if err := runWithStack(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithStack(m *testing.M) (err error) {
	ctx := context.Background()
	vars := map[string]string{"KERB_RATE_LIMITS": "off"}
	if server := os.Getenv(testenv.ServerVariable); server != "" {
		dsn, drop, err := createSchema(ctx, server)
		if err != nil {
			return err
		}
		defer drop()
		vars[local.MySQLVariable] = dsn
	}
	stack, err = local.Start(ctx, local.Options{Vars: vars, Servers: local.ServerOptions{Disposable: true}, Tick: time.Second})
	if err != nil {
		return err
	}
	defer stack.Close()

	key, err := createApp(ctx, "shop", "orders", "invoices", "refunds", "shipments")
	if err != nil {
		return err
	}
	if err := errors.Join(os.Setenv("KERB_URL", stack.URL), os.Setenv("KERB_TOKEN", key)); err != nil {
		return err
	}
	m.Run()
	return nil
}

// createSchema stands in for testenv.EmptySchema, since examples have no testing.TB.
func createSchema(ctx context.Context, serverDSN string) (dsn string, drop func(), err error) {
	config, err := mysql.ParseDSN(serverDSN)
	if err != nil {
		return "", nil, err
	}
	server, err := database.Open(serverDSN, 1)
	if err != nil {
		return "", nil, err
	}
	config.DBName = "test_" + strings.ToLower(rand.Text())
	_, err = server.ExecContext(ctx, "CREATE DATABASE "+config.DBName)
	return config.FormatDSN(), func() { _, _ = server.ExecContext(ctx, "DROP DATABASE "+config.DBName) }, err
}

// createApp makes an approved app with the topics, and returns its key.
func createApp(ctx context.Context, name string, topics ...string) (string, error) {
	admin, path := stack.DirectClient(stack.AdminToken), "/v1/mq/apps/"+name
	var key struct{ Key string }
	err := errors.Join(
		admin.Do(ctx, http.MethodPost, "/v1/mq/apps", map[string]string{"app_id": name}, nil),
		admin.Do(ctx, http.MethodPost, path+"/approve", nil, nil),
		admin.Do(ctx, http.MethodPost, path+"/keys", struct{}{}, &key),
	)
	for _, topic := range topics {
		err = errors.Join(err, admin.Do(ctx, http.MethodPost, path+"/topics", map[string]string{"name": topic}, nil))
	}
	return key.Key, err
}

// A queue is one test's app, with the topic "events" and the subscription "consumer".
type queue struct {
	t            *testing.T
	app, secret  string
	client       *client.Client
	topic        *client.Topic
	subscription *client.Subscription
}

// newQueue takes the subscription's further fields, as JSON.
func newQueue(t *testing.T, fields string) *queue {
	t.Helper()
	q := &queue{t: t, app: strings.ToLower(rand.Text())}
	key, err := createApp(t.Context(), q.app, "events")
	require.NoError(t, err)
	q.client = client.New(stack.URL, key)
	q.topic, q.subscription = q.client.Topic(q.app, "events"), q.client.Subscription(q.app, "consumer")

	var created struct{ Secret string }
	request := json.RawMessage(fmt.Sprintf(`{"name": "consumer", "topic": "%s/events", %s}`, q.app, fields))
	require.NoError(t, q.client.Do(t.Context(), http.MethodPost, "/v1/mq/apps/"+q.app+"/subscriptions", request, &created))
	q.secret = created.Secret
	return q
}

func (q *queue) publish(contents ...string) []string {
	q.t.Helper()
	var messages []client.Message
	for _, content := range contents {
		messages = append(messages, client.Message{Content: []byte(content)})
	}
	ids, err := q.topic.PublishBatch(q.t.Context(), messages)
	require.NoError(q.t, err)
	return ids
}

// asAdmin calls a route of the subscription.
func (q *queue) asAdmin(method, route string, in, out any) {
	q.t.Helper()
	path := "/v1/mq/apps/" + q.app + "/subscriptions/consumer" + route
	require.NoError(q.t, stack.DirectClient(stack.AdminToken).Do(q.t.Context(), method, path, in, out))
}

type counts struct{ Pending, Acked, Dead int }

func (q *queue) counts() counts {
	q.t.Helper()
	var reply struct{ Counts counts }
	q.asAdmin(http.MethodGet, "", nil, &reply)
	return reply.Counts
}

func (q *queue) waitFor(want counts) {
	q.t.Helper()
	testenv.WaitFor(q.t, fmt.Sprintf("%+v", want), func() bool { return q.counts() == want })
}

// intercept puts a function between the queue's client and the network.
func (q *queue) intercept(f roundTripper) { q.client.HTTPClient = &http.Client{Transport: f} }

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// consume runs Consume until stop is called or the test ends.
func (q *queue) consume(handle client.Handler, options client.ConsumeOptions) (stop func()) {
	ctx, cancel := context.WithCancel(q.t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := q.subscription.Consume(ctx, handle, options); err != nil {
			q.t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	q.t.Cleanup(stop)
	return stop
}

// receive fails the test if nothing comes.
func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
		return *new(T)
	}
}

// collect returns a handler that accepts every delivery and passes it on.
func collect() (client.Handler, <-chan client.Delivery) {
	deliveries := make(chan client.Delivery, 100)
	return func(_ context.Context, d client.Delivery) error {
		deliveries <- d
		return nil
	}, deliveries
}

// awkwardContents are what JSON, or a careless client, would change.
var awkwardContents = []string{"", "🥕 <&>\u2028", "a\x00b", "\xff\xfe", `{"n":  9007199254740993, "p": 1.10}`, strings.Repeat("\x01", 256<<10)}
