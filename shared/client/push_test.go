package client_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/client"
)

// newPushQueue subscribes the client's own endpoint for that mode. Its timeout
// is so long that only an ACK, a nack or a reply can settle a send.
func newPushQueue(t *testing.T, mode string, handle client.Handler) *queue {
	t.Helper()
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	q := newQueue(t, fmt.Sprintf(`"mode": %q, "url": %q, "ack_timeout_seconds": 3600, "retry_delays_seconds": [0, 0, 0]`, mode, server.URL))

	newEndpoint := client.WebhookHandler
	if mode == "push" {
		newEndpoint = q.subscription.PushHandler
	}
	endpoint, err := newEndpoint(q.secret, handle)
	require.NoError(t, err)
	mux.Handle("/", endpoint)
	return q
}

func TestEndpointsReceiveEveryByteAndAcknowledge(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"push", "webhook"} {
		handle, deliveries := collect()
		q := newPushQueue(t, mode, handle)
		attributes := map[string]string{"note": "a=b&c 白", "empty": ""}

		for _, content := range awkwardContents {
			id, err := q.topic.Publish(t.Context(), client.Message{Content: []byte(content), ContentType: "text/x-test", Attributes: attributes})
			require.NoError(t, err)
			require.Equal(t,
				client.Delivery{MessageID: id, Content: []byte(content), ContentType: "text/x-test", Attributes: attributes, Attempt: 1},
				receive(t, deliveries), mode)
		}
		q.waitFor(counts{Acked: len(awkwardContents)})
	}
}

func TestEndpointsHaveAFailedMessageSentAgain(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"push", "webhook"} {
		accept, accepted := collect()
		q := newPushQueue(t, mode, func(ctx context.Context, d client.Delivery) error {
			if d.Attempt < 3 {
				return errors.New("not yet")
			}
			return accept(ctx, d)
		})
		q.publish("retry")

		require.Equal(t, 3, receive(t, accepted).Attempt, mode)
		q.waitFor(counts{Acked: 1})
	}
}

func TestAnEndpointKeepsWorkingAfterARotation(t *testing.T) {
	t.Parallel()
	handle, _ := collect()
	q := newPushQueue(t, "webhook", handle)
	q.asAdmin(http.MethodPost, "/rotate-secret", nil, nil)
	q.publish("signed twice")
	q.waitFor(counts{Acked: 1})
}

func TestAnEndpointHandlesOnlyWhatItsSecretSignedRecently(t *testing.T) {
	t.Parallel()
	const secret, otherSecret = "whsec_c2VjcmV0", "whsec_b3RoZXI="
	handle, deliveries := collect()
	endpoint, err := client.WebhookHandler(secret, handle)
	require.NoError(t, err)
	post := func(signingSecret string, age time.Duration, body string) int {
		signer, err := standardwebhooks.NewWebhook(signingSecret)
		require.NoError(t, err)
		signedAt := time.Now().Add(-age)
		signature, err := signer.Sign("1", signedAt, []byte("signed"))
		require.NoError(t, err)
		request, recorder := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
		request.Header = http.Header{
			"Webhook-Id": {"1"}, "Webhook-Signature": {signature}, "Webhook-Timestamp": {strconv.FormatInt(signedAt.Unix(), 10)},
		}
		endpoint.ServeHTTP(recorder, request)
		return recorder.Code
	}

	require.Equal(t, http.StatusUnauthorized, post(otherSecret, 0, "signed"))
	require.Equal(t, http.StatusUnauthorized, post(secret, 0, "altered"))
	require.Equal(t, http.StatusUnauthorized, post(secret, time.Hour, "signed"))
	require.Equal(t, http.StatusRequestEntityTooLarge, post(secret, 0, strings.Repeat("x", 2<<20)))
	require.Empty(t, deliveries)
	require.Equal(t, http.StatusNoContent, post(secret, 0, "signed"))

	_, err = client.WebhookHandler("", handle)
	require.ErrorContains(t, err, "secret")
}
