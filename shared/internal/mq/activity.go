package mq

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

const (
	activityBuckets = 60
	// activityResults is how many of the newest results the figures come from.
	activityResults = 50_000
)

// Activity is a subscription's recent past, for a chart.
type Activity struct {
	Items []ActivityBucket `json:"items" doc:"60 equal spans, oldest first. They cover the newest 50,000 messages."`
}

// ActivityBucket is what happened in one span of time.
type ActivityBucket struct {
	At          time.Time `json:"at" doc:"The start of the span."`
	Published   int64     `json:"published"`
	Acked       int64     `json:"acked"`
	Dead        int64     `json:"dead"`
	FailedSends int64     `json:"failed_sends" doc:"Sends that were refused, nacked or left unanswered."`
	Pending     int64     `json:"pending" doc:"The backlog at the end of the span."`
}

type activityInput struct {
	SubscriptionPath
	Minutes int `query:"minutes" minimum:"1" maximum:"10080" default:"60"`
}

func (s *Service) getActivity(ctx context.Context, in *activityInput) (*httpapi.Reply[Activity], error) {
	sub, err := s.ownSubscription(ctx, in.SubscriptionPath)
	if err != nil {
		return nil, err
	}
	span := time.Duration(in.Minutes) * time.Minute / activityBuckets
	start := sub.now().Truncate(span).Add(-(activityBuckets - 1) * span)
	buckets := make([]ActivityBucket, activityBuckets)
	if err := s.tallyActivity(ctx, sub, start, span, buckets); err != nil {
		return nil, err
	}
	// The backlog is known now, and is worked out backwards from there.
	backlog, err := database.Column[int64](s.db.QueryRowContext(ctx,
		`SELECT COUNT(*) FROM `+resultsByDue+` WHERE subscription_id = ? AND `+isPending, sub.id))
	for i := activityBuckets - 1; i >= 0; i-- {
		b := &buckets[i]
		b.At, b.Pending = start.Add(time.Duration(i)*span), max(backlog, 0)
		backlog += b.Acked + b.Dead - b.Published
	}
	return httpapi.JSON(Activity{buckets}, err)
}

// tallyActivity counts events into their buckets. In push mode a send that got a
// 2xx failed too, if another had to follow.
func (s *Service) tallyActivity(ctx context.Context, sub *subscription, start time.Time, span time.Duration, buckets []ActivityBucket) error {
	return database.Each(ctx, s.db, func(row database.Row) error {
		var kind string
		var index, count int64
		if err := row.Scan(&kind, &index, &count); err != nil {
			return err
		}
		b := &buckets[min(index, activityBuckets-1)]
		*map[string]*int64{"published": &b.Published, "acked": &b.Acked, "dead": &b.Dead, "failed": &b.FailedSends}[kind] += count
		return nil
	}, `WITH recent AS (
			SELECT message_id, phase, send_serial, create_time, last_update_time FROM `+resultsByID+`
			WHERE subscription_id = ? AND status = 'A' ORDER BY message_id DESC LIMIT ?)
		SELECT kind, TIMESTAMPDIFF(SECOND, ?, at) DIV ? AS bucket, COUNT(*) FROM (
			SELECT 'published' AS kind, create_time AS at FROM recent
			UNION ALL
			SELECT IF(phase = 'acked', 'acked', 'dead'), last_update_time FROM recent WHERE phase IN ('acked', 'dead')
			UNION ALL
			SELECT 'failed', l.send_time FROM recent STRAIGHT_JOIN mq_send_log l ON l.subscription_id = ? AND l.message_id = recent.message_id
			WHERE (recent.send_serial > 1 OR recent.phase <> 'acked')
				AND (l.error <> '' OR l.http_status > 299 OR ? AND l.send_serial < recent.send_serial)
		) events
		WHERE at >= ? GROUP BY kind, bucket`,
		sub.id, activityResults, start, span.Seconds(), sub.id, sub.mode == pushMode, start)
}
