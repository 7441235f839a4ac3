package client

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// receiptsTimeout bounds an ACK, a nack or an extension, with its retries.
const receiptsTimeout = 10 * time.Second

// Delivery is one send of a message to a subscription.
type Delivery struct {
	// MessageID is the same on every send, so it tells a repeat from a new message.
	MessageID   string
	Content     []byte
	ContentType string
	Attributes  map[string]string
	// PublishedAt is zero in a push, which doesn't carry it.
	PublishedAt time.Time
	// Attempt is 1 on the first send.
	Attempt int
}

// Handler processes a delivery. Returning nil acknowledges it. After an error
// or a panic, the message is sent again once the subscription's retry delay has
// passed, or is dead if that was its last send.
//
// A handler may see a message more than once, and may be called concurrently.
type Handler func(ctx context.Context, delivery Delivery) error

// call turns a panic into an error, so that one bad message doesn't cost every
// other message in progress a send.
func (h Handler) call(ctx context.Context, delivery Delivery) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("handle message %s: panic: %v", delivery.MessageID, cause)
		}
	}()
	if err := h(ctx, delivery); err != nil {
		return fmt.Errorf("handle message %s: %w", delivery.MessageID, err)
	}
	return nil
}

// Subscription consumes and replays the messages of one subscription.
type Subscription struct {
	client *Client
	path   string
}

// Subscription returns the app's subscription of that name. It makes no call.
func (c *Client) Subscription(app, name string) *Subscription {
	return &Subscription{client: c, path: appPath(app, "subscriptions", name)}
}

// post sends receipts to the "ack", "nack" or "extend" route; the last takes
// the subscription's own timeout. The call outlives ctx, because the work is
// done or still finishing, and would otherwise be done again.
func (s *Subscription) post(ctx context.Context, route string, receipts ...string) error {
	if len(receipts) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), receiptsTimeout)
	defer cancel()
	request := map[string][]string{"receipts": receipts}
	if err := s.client.doWithRetries(ctx, http.MethodPost, s.path+"/"+route, request, nil); err != nil {
		return fmt.Errorf("%s: %w", route, err)
	}
	return nil
}
