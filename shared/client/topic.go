package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"time"
	"unicode/utf8"
)

// Message is what a producer publishes. Every field is optional.
type Message struct {
	// Content reaches each consumer byte for byte.
	Content     []byte
	ContentType string
	// Attributes travel with the message, and subscriptions filter on them.
	Attributes map[string]string
	// DedupID makes the topic ignore a second message with the same value for
	// 24 hours. Set it to make your own retries safe, as after a restart.
	DedupID string
	// OrderingKey makes messages that share it arrive one at a time, in order.
	OrderingKey string
	// Delay holds the message back. It is rounded up to whole seconds.
	Delay time.Duration
}

// Topic publishes to one topic.
type Topic struct {
	client *Client
	path   string
}

// Topic returns the app's topic of that name. It makes no call.
func (c *Client) Topic(app, name string) *Topic {
	return &Topic{client: c, path: appPath(app, "topics", name)}
}

func appPath(app, kind, name string) string {
	return "/v1/mq/apps/" + url.PathEscape(app) + "/" + kind + "/" + url.PathEscape(name)
}

// Publish stores one message durably and returns its id. It retries as
// [Topic.PublishBatch] does.
func (t *Topic) Publish(ctx context.Context, message Message) (string, error) {
	ids, err := t.PublishBatch(ctx, []Message{message})
	if err != nil {
		return "", err
	}
	return ids[0], nil
}

// PublishBatch stores all of the messages or none, and returns their ids in
// the same order.
//
// After a lost connection, a 429 or a 5xx it tries up to five more times. A
// message with no DedupID gets a random one first, so a retry never doubles it.
// If the last try fails in one of those ways, the batch may have been stored.
func (t *Topic) PublishBatch(ctx context.Context, messages []Message) ([]string, error) {
	if len(messages) == 0 {
		return nil, nil
	}
	var request struct {
		Messages []outgoing `json:"messages"`
	}
	for _, message := range messages {
		request.Messages = append(request.Messages, newOutgoing(message))
	}
	var reply struct {
		MessageIDs []string `json:"message_ids"`
	}
	if err := t.client.doWithRetries(ctx, http.MethodPost, t.path+"/messages", request, &reply); err != nil {
		return nil, err
	}
	if len(reply.MessageIDs) != len(messages) {
		return nil, fmt.Errorf("the reply has %d ids for %d messages", len(reply.MessageIDs), len(messages))
	}
	return reply.MessageIDs, nil
}

// outgoing is a Message as the API takes it.
type outgoing struct {
	Content       *string           `json:"content,omitempty"`
	ContentBase64 []byte            `json:"content_base64,omitempty"`
	ContentType   string            `json:"content_type,omitempty"`
	Attributes    map[string]string `json:"attributes,omitempty"`
	DedupID       string            `json:"dedup_id"`
	OrderingKey   string            `json:"ordering_key,omitempty"`
	DelaySeconds  int               `json:"delay_seconds,omitempty"`
}

func newOutgoing(m Message) outgoing {
	out := outgoing{
		ContentType:  m.ContentType,
		Attributes:   m.Attributes,
		DedupID:      cmp.Or(m.DedupID, rand.Text()),
		OrderingKey:  m.OrderingKey,
		DelaySeconds: int(math.Ceil(max(m.Delay, 0).Seconds())),
	}
	if isText(m.Content) {
		out.Content = new(string(m.Content))
	} else {
		out.ContentBase64 = m.Content
	}
	return out
}

// isText reports whether JSON carries the content unchanged and compactly.
func isText(content []byte) bool {
	return utf8.Valid(content) && !bytes.ContainsFunc(content, func(r rune) bool {
		return r < ' ' && r != '\n' && r != '\r' && r != '\t'
	})
}
