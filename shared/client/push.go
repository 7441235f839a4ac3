package client

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// maxPushBytes leaves room above the largest message, and bounds what a
// stranger can make the handler read before the signature is checked.
const maxPushBytes = 1 << 20

// PushHandler returns the endpoint for a subscription in push mode. It verifies
// each request against the subscription's secret, calls handle, and then sends
// Kerb an ACK or a nack. Its replies are those of [WebhookHandler].
func (s *Subscription) PushHandler(secret string, handle Handler) (http.Handler, error) {
	return newEndpoint(secret, func(r *http.Request, delivery Delivery) error {
		receipt := r.Header.Get("Kerb-Receipt")
		if err := handle.call(r.Context(), delivery); err != nil {
			return errors.Join(err, s.post(r.Context(), "nack", receipt))
		}
		return s.post(r.Context(), "ack", receipt)
	})
}

// WebhookHandler returns the endpoint for a subscription in webhook mode, where
// the reply is the acknowledgement and so no key is needed.
//
// It answers 401 to a request that the secret didn't sign in the last five
// minutes, 204 when handle returns nil, and 500 when it doesn't. The error goes
// to the default [slog.Logger], never into the reply.
func WebhookHandler(secret string, handle Handler) (http.Handler, error) {
	return newEndpoint(secret, func(r *http.Request, delivery Delivery) error {
		return handle.call(r.Context(), delivery)
	})
}

type endpoint struct {
	verifier *standardwebhooks.Webhook
	process  func(*http.Request, Delivery) error
}

func newEndpoint(secret string, process func(*http.Request, Delivery) error) (http.Handler, error) {
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return nil, fmt.Errorf("the secret is not a subscription's whsec_ value: %w", err)
	}
	return endpoint{verifier: verifier, process: process}, nil
}

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "a push is a POST", http.StatusMethodNotAllowed)
		return
	}
	content, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxPushBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, "the body is larger than any message", http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil {
		http.Error(w, "the body was cut short", http.StatusBadRequest)
		return
	}
	if err := e.verifier.Verify(content, r.Header); err != nil {
		http.Error(w, "the signature is missing, wrong or too old", http.StatusUnauthorized)
		return
	}
	if err := e.process(r, pushedDelivery(r.Header, content)); err != nil {
		slog.ErrorContext(r.Context(), "kerb: a push failed", "error", err)
		http.Error(w, "the message was not processed", http.StatusInternalServerError)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func pushedDelivery(header http.Header, content []byte) Delivery {
	// Kerb wrote these headers, so they parse.
	attempt, _ := strconv.Atoi(header.Get("Kerb-Attempt"))
	query, _ := url.ParseQuery(header.Get("Kerb-Attributes"))
	attributes := make(map[string]string, len(query))
	for name := range query {
		attributes[name] = query.Get(name)
	}
	return Delivery{
		MessageID:   header.Get("Kerb-Message-Id"),
		Content:     content,
		ContentType: header.Get("Content-Type"),
		Attributes:  attributes,
		Attempt:     attempt,
	}
}
