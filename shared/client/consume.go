package client

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

const (
	maxPull = 1000
	// On Lambda, Kerb can't tell that a caller has hung up, so an abandoned pull would
	// still take a message and waste one of its sends. Polls are therefore
	// short, and stopping waits up to stopGrace for the last one.
	longPollSeconds = 2
	stopGrace       = 5 * time.Second
	// shortestEmptyPull keeps the loop from spinning on a server that answers
	// an empty pull at once.
	shortestEmptyPull = time.Second
)

// ConsumeOptions tunes [Subscription.Consume]. The zero value is ready to use.
type ConsumeOptions struct {
	// Concurrency is how many messages are handled at once, up to 1,000. The
	// default is 1.
	Concurrency int
	// OnError hears of each failure that Consume survives: a handler's error, or
	// a call to Kerb that failed. It may be called concurrently. The default
	// writes to the default [slog.Logger].
	OnError func(error)
}

// Consume pulls messages and calls handle for each until ctx ends. While a
// handler runs, Consume keeps extending its ACK timeout; afterwards it sends
// the ACK or the nack. Every send counts against a message, so it never pulls
// more than it can start at once.
//
// Once started, it waits out outages. It returns an error only if it can't read
// the subscription at the start, or if Kerb refuses a pull for good, as after
// the key is revoked. When ctx ends it finishes the pull in progress, waits for
// the handlers, reports their outcomes to Kerb and returns nil.
func (s *Subscription) Consume(ctx context.Context, handle Handler, options ConsumeOptions) error {
	var subscription struct {
		Mode              string `json:"mode"`
		AckTimeoutSeconds int    `json:"ack_timeout_seconds"`
	}
	if err := s.client.doWithRetries(ctx, http.MethodGet, s.path, nil, &subscription); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	if subscription.Mode != "pull" {
		return fmt.Errorf("the subscription's mode is %q, and only one in pull mode can be pulled", subscription.Mode)
	}
	if options.OnError == nil {
		options.OnError = func(err error) { slog.ErrorContext(ctx, "kerb: consuming", "error", err) }
	}

	ackTimeout := time.Duration(max(subscription.AckTimeoutSeconds, 1)) * time.Second
	held := newInFlight(s, min(max(options.Concurrency, 1), maxPull), ackTimeout, options.OnError)
	var keeper, handlers sync.WaitGroup
	keeper.Go(func() { held.keep(ctx) })
	defer func() {
		handlers.Wait()
		held.close()
		keeper.Wait()
	}()

	for {
		room := held.waitForRoom(ctx)
		messages, err := s.pullWithRetries(ctx, room, options.OnError)
		for _, message := range messages {
			held.add(message.Receipt)
			handlers.Go(func() { held.finish(message.Receipt, handle.call(ctx, message.delivery())) })
		}
		if ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// pullWithRetries returns once it has messages, is refused for good, or ctx ends.
func (s *Subscription) pullWithRetries(ctx context.Context, limit int, onError func(error)) ([]pulled, error) {
	request := struct {
		Max         int `json:"max"`
		WaitSeconds int `json:"wait_seconds"`
	}{limit, longPollSeconds}
	if timeout := s.client.HTTPClient.Timeout; timeout > 0 {
		// The reply must come well before the client would hang up.
		request.WaitSeconds = min(longPollSeconds, int(timeout.Seconds()/2))
	}

	pullCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()

	for failures := 0; ctx.Err() == nil; {
		var reply struct {
			Messages []pulled `json:"messages"`
		}
		began := time.Now()
		err := s.client.Do(pullCtx, http.MethodPost, s.path+"/pull", request, &reply)
		switch {
		case err == nil && len(reply.Messages) > 0:
			return reply.Messages, nil
		case err == nil:
			failures = 0
			sleep(ctx, shortestEmptyPull-time.Since(began))
		case isTemporary(err) && ctx.Err() == nil:
			failures++
			onError(fmt.Errorf("pull: %w", err))
			sleep(ctx, pauseAfter(failures, err))
		default:
			return nil, err
		}
	}
	return nil, ctx.Err()
}

// pulled is a Delivery as the API gives it.
type pulled struct {
	MessageID     string            `json:"message_id"`
	Content       string            `json:"content"`
	ContentBase64 []byte            `json:"content_base64"`
	ContentType   string            `json:"content_type"`
	Attributes    map[string]string `json:"attributes"`
	PublishedAt   time.Time         `json:"published_at"`
	Attempt       int               `json:"attempt"`
	Receipt       string            `json:"receipt"`
}

func (p pulled) delivery() Delivery {
	content := p.ContentBase64
	if len(content) == 0 {
		content = []byte(p.Content)
	}
	return Delivery{
		MessageID:   p.MessageID,
		Content:     content,
		ContentType: p.ContentType,
		Attributes:  p.Attributes,
		PublishedAt: p.PublishedAt,
		Attempt:     p.Attempt,
	}
}
