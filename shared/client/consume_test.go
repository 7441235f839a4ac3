package client_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/client"
)

func TestConsumeDeliversEveryByteAndAcknowledges(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	ids := q.publish(awkwardContents...)
	handle, deliveries := collect()
	q.consume(handle, client.ConsumeOptions{})

	for i, content := range awkwardContents {
		delivery := receive(t, deliveries)
		require.Equal(t, ids[i], delivery.MessageID)
		require.Equal(t, content, string(delivery.Content))
		require.NotZero(t, delivery.PublishedAt)
	}
	q.waitFor(counts{Acked: len(ids)})
}

func TestConsumeKeepsAMessageWhoseHandlerOutlastsTheTimeout(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull", "ack_timeout_seconds": 3`)
	q.publish("slow")
	extensions := make(chan struct{}, 100)
	q.intercept(func(r *http.Request) (*http.Response, error) {
		if strings.HasSuffix(r.URL.Path, "/extend") {
			extensions <- struct{}{}
		}
		return http.DefaultTransport.RoundTrip(r)
	})

	// The spare capacity would take the message again if it fell due.
	var sends atomic.Int32
	stop := q.consume(func(ctx context.Context, _ client.Delivery) error {
		sends.Add(1)
		<-ctx.Done()
		return nil
	}, client.ConsumeOptions{Concurrency: 2})
	for range 5 {
		receive(t, extensions)
	}
	stop()

	require.EqualValues(t, 1, sends.Load())
	require.Equal(t, counts{Acked: 1}, q.counts())
}

func TestAFailedOrPanickingHandlerGetsFourSendsAndAReplayAFifth(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull", "ack_timeout_seconds": 3600`)
	q.publish("bad")
	failures := make(chan error, 100)
	stop := q.consume(func(_ context.Context, d client.Delivery) error {
		if d.Attempt%2 == 0 {
			panic("out of range")
		}
		return errors.New("no such order")
	}, client.ConsumeOptions{OnError: func(err error) { failures <- err }})
	q.waitFor(counts{Dead: 1})
	stop()

	require.Len(t, failures, 4)
	require.ErrorContains(t, <-failures, "no such order")
	require.ErrorContains(t, <-failures, "panic: out of range")

	count, err := q.subscription.ReplayMessages(t.Context())
	require.NoError(t, err)
	require.Zero(t, count, "an empty list must not mean all")
	count, err = q.subscription.ReplayDead(t.Context())
	require.NoError(t, err)
	require.Equal(t, 1, count)
	handle, _ := collect()
	q.consume(handle, client.ConsumeOptions{})
	q.waitFor(counts{Acked: 1})
}

func TestConsumeTakesOnlyWhatItCanStart(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	q.publish("a", "b", "c", "d", "e")
	started := make(chan struct{}, 100)
	stop := q.consume(func(ctx context.Context, _ client.Delivery) error {
		started <- struct{}{}
		<-ctx.Done()
		return nil
	}, client.ConsumeOptions{Concurrency: 3})
	for range 3 {
		receive(t, started)
	}
	stop()

	var rest struct{ Messages []struct{ Attempt int } }
	q.asAdmin(http.MethodPost, "/pull", map[string]int{"max": 10}, &rest)
	require.Equal(t, []struct{ Attempt int }{{1}, {1}}, rest.Messages)
	require.Equal(t, counts{Pending: 2, Acked: 3}, q.counts())
}

func TestStoppingLeavesNoPullBehindToTakeTheNextMessage(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	pulling, answered := make(chan struct{}, 100), make(chan error, 100)
	q.intercept(func(r *http.Request) (*http.Response, error) {
		if !strings.HasSuffix(r.URL.Path, "/pull") {
			return http.DefaultTransport.RoundTrip(r)
		}
		pulling <- struct{}{}
		resp, err := http.DefaultTransport.RoundTrip(r)
		answered <- err
		return resp, err
	})
	handle, _ := collect()
	stop := q.consume(handle, client.ConsumeOptions{})
	receive(t, pulling)
	stop()

	require.NoError(t, receive(t, answered))
}

func TestConsumeOutlastsAnOutageAndEndsOnARefusal(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	q.publish("waiting")
	var pulls, acks, failures atomic.Int32
	q.intercept(func(r *http.Request) (*http.Response, error) {
		if strings.HasSuffix(r.URL.Path, "/pull") && pulls.Add(1) <= 3 || strings.HasSuffix(r.URL.Path, "/ack") && acks.Add(1) == 1 {
			return nil, io.ErrUnexpectedEOF
		}
		return http.DefaultTransport.RoundTrip(r)
	})
	handle, _ := collect()
	ended := make(chan error, 1)
	go func() {
		ended <- q.subscription.Consume(t.Context(), handle, client.ConsumeOptions{OnError: func(error) { failures.Add(1) }})
	}()
	q.waitFor(counts{Acked: 1})
	q.asAdmin(http.MethodDelete, "", nil, nil)

	var refusal *client.Error
	require.ErrorAs(t, receive(t, ended), &refusal)
	require.Equal(t, http.StatusNotFound, refusal.Status)
	require.EqualValues(t, 3, failures.Load())
}

func TestOrderingKeysDelaysAndDedupIDsReachTheQueue(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	ids, err := q.topic.PublishBatch(t.Context(), []client.Message{
		{OrderingKey: "k", DedupID: "once"}, {OrderingKey: "k"}, {Delay: time.Hour},
	})
	require.NoError(t, err)
	again, err := q.topic.Publish(t.Context(), client.Message{DedupID: "once"})
	require.NoError(t, err)
	require.Equal(t, ids[0], again)

	var due struct {
		Messages []struct {
			ID string `json:"message_id"`
		}
	}
	q.asAdmin(http.MethodPost, "/pull", map[string]int{"max": 10}, &due)
	require.Len(t, due.Messages, 1)
	require.Equal(t, ids[0], due.Messages[0].ID)
}

func TestAPollEndsBeforeTheHTTPClientWouldHangUp(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	polls := make(chan string, 100)
	q.intercept(func(r *http.Request) (*http.Response, error) {
		if strings.HasSuffix(r.URL.Path, "/pull") {
			body, _ := r.GetBody()
			text, _ := io.ReadAll(body)
			polls <- string(text)
		}
		return http.DefaultTransport.RoundTrip(r)
	})
	q.client.HTTPClient.Timeout = 3 * time.Second
	handle, _ := collect()
	q.consume(handle, client.ConsumeOptions{})
	require.JSONEq(t, `{"max": 1, "wait_seconds": 1}`, receive(t, polls))
}

func TestRetryBringsForwardTheMessagesNamedOrAll(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	ids, err := q.topic.PublishBatch(t.Context(), []client.Message{{Delay: time.Hour}, {Delay: time.Hour}})
	require.NoError(t, err)
	handle, deliveries := collect()
	q.consume(handle, client.ConsumeOptions{})

	count, err := q.subscription.Retry(t.Context(), ids[1])
	require.NoError(t, err)
	require.Equal(t, 1, count)
	require.Equal(t, ids[1], receive(t, deliveries).MessageID)
	q.waitFor(counts{Pending: 1, Acked: 1})

	_, err = q.subscription.Retry(t.Context())
	require.NoError(t, err)
	require.Equal(t, ids[0], receive(t, deliveries).MessageID)
}
