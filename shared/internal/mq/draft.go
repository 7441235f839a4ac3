package mq

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// NewMessage is one message of a batch.
type NewMessage struct {
	Content       *string           `json:"content,omitempty" doc:"Text. Give this or content_base64."`
	ContentBase64 *string           `json:"content_base64,omitempty" doc:"Any bytes."`
	ContentType   string            `json:"content_type,omitempty" doc:"Default text/plain; charset=utf-8, or application/octet-stream for content_base64."`
	Attributes    map[string]string `json:"attributes,omitempty" doc:"What subscriptions filter by."`
	DedupID       string            `json:"dedup_id,omitempty" doc:"For 24 hours, a repeat gives the first message's id and publishes nothing."`
	OrderingKey   string            `json:"ordering_key,omitempty" doc:"Messages that share it are sent one at a time, in order."`
	DelaySeconds  int               `json:"delay_seconds,omitempty" minimum:"0" maximum:"604800"`
}

const (
	textType   = "text/plain; charset=utf-8"
	binaryType = "application/octet-stream"
)

// draft is a message that is about to be stored.
type draft struct {
	content     []byte
	contentType string
	attributes  url.Values
	dedupID     string
	orderingKey string
	delay       time.Duration
	// id is the row's in the topic's table, once there is one.
	id int64
}

// draftBatch checks every message before any is stored.
func draftBatch(messages []NewMessage) ([]*draft, error) {
	drafts, total := make([]*draft, len(messages)), 0
	for i, message := range messages {
		d, fault := message.draft()
		if fault != nil {
			fault.Field = fmt.Sprintf("messages[%d].%s", i, fault.Field)
			fault.Detail = fmt.Sprintf("messages[%d].%s", i, fault.Detail)
			return nil, fault
		}
		if total += len(d.content); total > maxBatchBytes {
			return nil, problem.TooLarge("the contents pass the limit of 4 MiB a batch").At("messages")
		}
		drafts[i] = d
	}
	return drafts, nil
}

func (m NewMessage) draft() (*draft, *problem.Problem) {
	d := &draft{dedupID: m.DedupID, orderingKey: m.OrderingKey, delay: time.Duration(m.DelaySeconds) * time.Second}
	switch {
	case (m.Content == nil) == (m.ContentBase64 == nil):
		return nil, problem.Invalid("content", "give either content or content_base64")
	case m.Content != nil:
		d.content, d.contentType = []byte(*m.Content), cmp.Or(m.ContentType, textType)
	default:
		content, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(*m.ContentBase64, "=\r\n"))
		if err != nil {
			return nil, problem.Invalid("content_base64", "not standard base64")
		}
		d.content, d.contentType = content, cmp.Or(m.ContentType, binaryType)
	}
	if len(m.Attributes) > 0 {
		d.attributes = make(url.Values, len(m.Attributes))
		for name, value := range m.Attributes {
			d.attributes.Set(name, value)
		}
	}
	return d, d.check()
}

func (d *draft) check() *problem.Problem {
	switch {
	case len(d.content) > maxContentBytes:
		return problem.TooLarge("passes the limit of 256 KiB (%d bytes) a message", maxContentBytes).At("content")
	case len(d.contentType) > maxLabelBytes || strings.ContainsFunc(d.contentType, func(r rune) bool { return r < ' ' || r > '~' }):
		return problem.Invalid("content_type", "must be at most %d characters of printable ASCII", maxLabelBytes)
	case len(d.dedupID) > maxLabelBytes:
		return problem.Invalid("dedup_id", "must be at most %d bytes", maxLabelBytes)
	case len(d.orderingKey) > maxLabelBytes:
		return problem.Invalid("ordering_key", "must be at most %d bytes", maxLabelBytes)
	}
	return checkAttributes("attributes", d.attributes)
}

// checkAttributes checks a message's attributes, or a filter on them.
func checkAttributes(field string, attributes url.Values) *problem.Problem {
	if attributes.Has("") {
		return problem.Invalid(field, "an attribute needs a name")
	}
	if len(attributes.Encode()) > maxAttributeBytes {
		return problem.Invalid(field, "must be at most %d bytes when query-encoded", maxAttributeBytes)
	}
	return nil
}

// jsonEscape matches a surrogate pair, or half of one, or else any other escape
// so as to step over it.
var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)

// checkSurrogates refuses JSON text that has no UTF-8 form, which the decoder
// has silently replaced.
func checkSurrogates(body []byte) error {
	if !bytes.Contains(body, []byte(`\ud`)) && !bytes.Contains(body, []byte(`\uD`)) {
		return nil
	}
	for {
		match := jsonEscape.FindSubmatchIndex(body)
		if match == nil {
			return nil
		}
		if match[2] >= 0 {
			return problem.Invalid("messages", "%s is half of a surrogate pair; send such bytes as content_base64", body[match[2]:match[3]])
		}
		body = body[match[1]:]
	}
}
