package client_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/client"
)

func TestARefusalCarriesItsStatusCodeAndDetail(t *testing.T) {
	t.Parallel()
	err := client.New(stack.URL+"/", stack.AdminToken+"\n").Do(t.Context(), http.MethodPost, "/v1/mq/apps", map[string]string{"app_id": "No Good"}, nil)

	var refusal *client.Error
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, http.StatusUnprocessableEntity, refusal.Status)
	require.Equal(t, "invalid_value", refusal.Code)
	require.Contains(t, refusal.Detail, "app_id")
	require.EqualError(t, err, refusal.Detail+" (422 invalid_value)")
}

func TestAGatewaysOwnRepliesAreErrorsToo(t *testing.T) {
	t.Parallel()
	for _, want := range []client.Error{
		{Status: 429, Detail: "Slow down", RetryAfter: 7 * time.Second, Body: []byte(`{"message":"Slow down"}`)},
		{Status: 502, Detail: "Bad Gateway", RetryAfter: 7 * time.Second, Body: []byte(`<html>`)},
		{Status: 301, Detail: "Moved Permanently", RetryAfter: 7 * time.Second, Body: []byte{}},
	} {
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "7")
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(want.Status)
			_, _ = w.Write(want.Body)
		}))
		t.Cleanup(gateway.Close)
		require.Equal(t, &want, client.New(gateway.URL, "").Do(t.Context(), http.MethodPost, "/v1/mq/apps", nil, nil))
	}
}

func TestAURLWithNoSchemeIsNamed(t *testing.T) {
	t.Parallel()
	_, err := client.New("127.0.0.1:8080", "").Topic("shop", "orders").Publish(t.Context(), client.Message{})
	require.EqualError(t, err, `the URL "127.0.0.1:8080" must start with http:// or https://`)
}

func TestPublishingAgainAfterALostReplyStoresNothingTwice(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	calls := 0
	q.intercept(func(r *http.Request) (*http.Response, error) {
		resp, err := http.DefaultTransport.RoundTrip(r)
		if calls++; calls > 2 || err != nil {
			return resp, err
		}
		_ = resp.Body.Close()
		return nil, io.ErrUnexpectedEOF
	})

	require.Len(t, q.publish("same", "same"), 2)

	require.Equal(t, 3, calls)
	require.Equal(t, counts{Pending: 2}, q.counts())
}

func TestPublishingRetriesOnlyWhatMaySoonSucceed(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		status     int
		retryAfter string
		wantCalls  int
	}{
		"an outage":   {http.StatusServiceUnavailable, "", 6},
		"a long wait": {http.StatusTooManyRequests, "3600", 1},
		"a mistake":   {http.StatusUnprocessableEntity, "", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			calls, c := 0, client.New(stack.URL, "")
			c.HTTPClient = &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) {
				calls++
				return &http.Response{StatusCode: test.status, Header: http.Header{"Retry-After": {test.retryAfter}}, Body: http.NoBody}, nil
			})}

			_, err := c.Topic("shop", "orders").Publish(t.Context(), client.Message{})

			var refusal *client.Error
			require.ErrorAs(t, err, &refusal)
			require.Equal(t, test.status, refusal.Status)
			require.Equal(t, test.wantCalls, calls)
		})
	}
}

func TestABatchWithOneBadMessageStoresNone(t *testing.T) {
	t.Parallel()
	q := newQueue(t, `"mode": "pull"`)
	_, err := q.topic.PublishBatch(t.Context(), []client.Message{{}, {Delay: 8 * 24 * time.Hour}})
	require.ErrorContains(t, err, "delay_seconds")
	require.Equal(t, counts{}, q.counts())
}

func TestReplayGoesOnWhileKerbHasMore(t *testing.T) {
	t.Parallel()
	// Kerb says this only past 100,000 messages, so a stand-in plays its part.
	replies := map[string]string{
		`{"since":"2026-03-01T00:00:00Z"}`: `{"count": 100000, "more": true, "next_since": "2026-03-02T00:00:00Z"}`,
		`{"since":"2026-03-02T00:00:00Z"}`: `{"count": 7}`,
	}
	kerb := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		_, _ = io.WriteString(w, replies[strings.TrimSpace(string(request))])
	}))
	t.Cleanup(kerb.Close)

	count, err := client.New(kerb.URL, "").Subscription("shop", "billing").ReplaySince(t.Context(), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC))
	require.NoError(t, err)
	require.Equal(t, 100_007, count)
}
