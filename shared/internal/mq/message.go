package mq

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Message is a stored message, as a reply shows it.
type Message struct {
	MessageID     string            `json:"message_id"`
	Content       *string           `json:"content,omitempty" doc:"Present when the content is text."`
	ContentBase64 []byte            `json:"content_base64,omitempty" doc:"Present otherwise."`
	ContentType   string            `json:"content_type"`
	Attributes    map[string]string `json:"attributes"`
	OrderingKey   string            `json:"ordering_key,omitempty"`
	PublishedAt   time.Time         `json:"published_at"`
}

// message is a row of a topic's table.
type message struct {
	id          int64
	content     []byte
	contentType string
	// attributes are query-encoded, as a push carries them.
	attributes  string
	orderingKey string
	publishedAt time.Time
}

// messageID returns the id that users see, which is unique across topics.
func (t topicRef) messageID(id int64) string { return t.idPrefix() + strconv.FormatInt(id, 10) }

func (t topicRef) idPrefix() string { return "msg_" + strconv.FormatInt(t.id, 10) + "_" }

// parseMessageID is the reverse of messageID.
func (t topicRef) parseMessageID(text string) (int64, bool) {
	id, err := strconv.ParseInt(strings.TrimPrefix(text, t.idPrefix()), 10, 64)
	return id, err == nil && t.messageID(id) == text
}

// parseMessageIDs reads a request's message_ids.
func (t topicRef) parseMessageIDs(texts []string) ([]int64, error) {
	ids := make([]int64, len(texts))
	for i, text := range texts {
		var ok bool
		if ids[i], ok = t.parseMessageID(text); !ok {
			return nil, problem.Invalid(fmt.Sprintf("message_ids[%d]", i), "not the id of a message of %s", t).Because(problem.WrongFormat)
		}
	}
	return ids, nil
}

// loadMessages reads the messages that meet an SQL condition.
func loadMessages(ctx context.Context, q database.Querier, topic topicRef, where string) (map[int64]*message, error) {
	messages := map[int64]*message{}
	err := database.Each(ctx, q, func(row database.Row) error {
		var m message
		err := row.Scan(&m.id, &m.content, &m.contentType, &m.attributes, &m.orderingKey, &m.publishedAt)
		messages[m.id] = &m
		return err
	}, `SELECT message_id, content, content_type, attributes, ordering_key, create_time FROM `+topic.table()+` WHERE `+where)
	return messages, err
}

func (m *message) view(topic topicRef) Message {
	view := Message{
		MessageID: topic.messageID(m.id), ContentType: m.contentType, Attributes: map[string]string{},
		OrderingKey: m.orderingKey, PublishedAt: m.publishedAt,
	}
	if _, isText := textSize(m.content); isText {
		view.Content = new(string(m.content))
	} else {
		view.ContentBase64 = m.content
	}
	for name, values := range decodeAttributes(m.attributes) {
		view.Attributes[name] = values[0]
	}
	return view
}

// decodeAttributes reads what url.Values.Encode wrote, which always parses.
func decodeAttributes(encoded string) url.Values {
	attributes, _ := url.ParseQuery(encoded)
	return attributes
}

// maxWireSize is more than wireSize ever returns.
const maxWireSize = 2*maxContentBytes + 16<<10

// wireSize is an upper bound on the JSON of a pulled message. It is stored with
// each result, so that a claim can fill a reply, or a worker's memory, without
// reading content that won't fit.
func wireSize(content []byte, contentType, attributes string) int {
	// The field names, id, time and receipt, and the longest ordering key.
	const rest = 256 + 6*maxLabelBytes
	size, isText := textSize(content)
	if !isText {
		size = base64.StdEncoding.EncodedLen(len(content))
	}
	return size + 2*len(contentType) + 3*len(attributes) + rest
}

// textSize bounds the length of content as a JSON string, if it is text: UTF-8
// with no control characters, each of which would take six bytes.
func textSize(content []byte) (size int, isText bool) {
	size = len(content)
	for _, b := range content {
		switch {
		case b == '"', b == '\\', b == '\n', b == '\r', b == '\t':
			size++
		case b == 0xE2: // May start a line separator, which is escaped.
			size += 3
		case b < ' ':
			return 0, false
		}
	}
	return size, utf8.Valid(content)
}
