package mq

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/kerb/kerb/shared/internal/mq/webhook"
)

// outcome is how a claimed send ended.
type outcome struct {
	*send
	// unsent says that no POST was made. The other fields are then empty.
	unsent bool
	url    string
	at     time.Time
	reply  webhook.Reply
}

// post makes a send. The time that it signs is the database's, so a function
// whose clock is off still passes a consumer's check.
func (s *Service) post(ctx context.Context, sub *subscription, sent *send, limit time.Duration) outcome {
	id, at := sub.topic.messageID(sent.messageID), sub.now()
	header := make(http.Header, 12)
	header.Set("Content-Type", sent.message.contentType)
	header.Set("Kerb-Topic", sub.topic.String())
	header.Set("Kerb-Subscription", sub.name)
	header.Set("Kerb-Message-Id", id)
	header.Set("Kerb-Attempt", strconv.Itoa(sent.count))
	header.Set("Kerb-Receipt", sub.receiptFor(sent))
	header.Set("Kerb-Attributes", sent.message.attributes)
	return outcome{send: sent, url: sub.url, at: at, reply: s.sender.Post(ctx, webhook.Request{
		URL: sub.url, ID: id, At: at, Secrets: sub.secrets, Header: header,
		Body: sent.message.content, Timeout: min(sub.ackTimeout, limit),
	})}
}

func (o outcome) attempt() Attempt {
	return Attempt{
		At: o.at, Status: o.reply.Status, DurationMS: o.reply.Duration.Milliseconds(), Excerpt: o.reply.Excerpt, Error: o.reply.Error,
		messageID: o.messageID, serial: o.serial,
	}
}
