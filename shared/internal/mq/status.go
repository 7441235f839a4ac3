package mq

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// Subscription is a subscription as its own app sees it.
type Subscription struct {
	Subscriber
	Topic              string              `json:"topic"`
	URL                string              `json:"url,omitempty"`
	AckTimeoutSeconds  int                 `json:"ack_timeout_seconds"`
	MaxRedeliveries    int                 `json:"max_redeliveries"`
	RetryDelaysSeconds []int               `json:"retry_delays_seconds"`
	MaxConcurrency     int                 `json:"max_concurrency"`
	Filter             map[string][]string `json:"filter"`
	Paused             bool                `json:"paused"`
	Counts             Counts              `json:"counts"`
	HeldReason         *string             `json:"held_reason" doc:"endpoint_down, retry_after or endpoint_gone; null unless Kerb is holding the backlog."`
	HeldUntil          *time.Time          `json:"held_until" doc:"When Kerb may next send."`
	Secret             string              `json:"secret,omitempty" doc:"Shown only when the subscription is made."`
}

// Counts sums up the results that a subscription still has.
type Counts struct {
	Pending              int64 `json:"pending"`
	Acked                int64 `json:"acked"`
	Dead                 int64 `json:"dead"`
	OldestPendingSeconds int64 `json:"oldest_pending_seconds" doc:"0 when none is pending."`
}

func (sub *subscription) view() Subscription {
	return Subscription{
		Subscriber: sub.subscriber(), Topic: sub.topic.String(), URL: sub.url, AckTimeoutSeconds: int(sub.ackTimeout.Seconds()),
		MaxRedeliveries: sub.maxRedeliveries, RetryDelaysSeconds: sub.retryDelays, MaxConcurrency: sub.maxConcurrency,
		Filter: sub.filter, Paused: sub.paused,
	}
}

// describe adds to a subscription's settings how it is doing.
func (s *Service) describe(ctx context.Context, sub *subscription) (view Subscription, err error) {
	view = sub.view()
	if view.Counts, err = s.count(ctx, sub); err != nil {
		return Subscription{}, err
	}
	switch {
	case sub.gone:
		view.HeldReason = new("endpoint_gone")
	case sub.breaker.Tripped():
		next, err := s.scheduleOf(ctx, sub.id)
		if err != nil {
			return Subscription{}, err
		}
		view.HeldReason, view.HeldUntil = new("endpoint_down"), new(sub.breaker.NextSend(true))
		if probeAt := next.sendAt(); !probeAt.IsZero() {
			view.HeldUntil = &probeAt
		}
	case sub.breaker.Holds(sub.now()):
		view.HeldReason, view.HeldUntil = new("retry_after"), &sub.breaker.RetryAt
	}
	return view, nil
}

func (s *Service) count(ctx context.Context, sub *subscription) (Counts, error) {
	var counts Counts
	oldest := int64(math.MaxInt64)
	err := database.Each(ctx, s.db, func(row database.Row) error {
		var p phase
		var count, first int64
		err := row.Scan(&p, &count, &first)
		switch {
		case p.pending():
			counts.Pending, oldest = counts.Pending+count, min(oldest, first)
		case p == acked:
			counts.Acked = count
		case p == dead:
			counts.Dead = count
		}
		return err
	}, `SELECT phase, COUNT(*), MIN(message_id) FROM `+resultsByDue+` WHERE subscription_id = ? GROUP BY phase`, sub.id)
	if err != nil || counts.Pending == 0 {
		return counts, err
	}
	err = s.db.QueryRowContext(ctx, `
		SELECT TIMESTAMPDIFF(SECOND, create_time, NOW(6)) FROM `+resultsByID+` WHERE subscription_id = ? AND message_id = ?`,
		sub.id, oldest).Scan(&counts.OldestPendingSeconds)
	if errors.Is(err, sql.ErrNoRows) {
		return counts, nil // Finished and purged since it was counted.
	}
	return counts, err
}

func (s *Service) getSubscription(ctx context.Context, in *SubscriptionPath) (*httpapi.Reply[Subscription], error) {
	sub, err := s.ownSubscription(ctx, *in)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(s.describe(ctx, sub))
}

func (s *Service) listSubscriptions(ctx context.Context, in *appPage) (*httpapi.Reply[cursor.Page[Subscription]], error) {
	if _, err := s.admit(ctx, in.AppPath); err != nil {
		return nil, err
	}
	after, err := cursor.After[string](in.Params)
	if err != nil {
		return nil, err
	}
	subs, err := database.Collect(ctx, s.db, scanSubscription,
		selectSubscriptions+`WHERE r.consumer_id = ? AND r.live_name > ? ORDER BY r.live_name LIMIT ?`, in.AppID, after, in.Limit+1)
	if err != nil {
		return nil, err
	}
	views := make([]Subscription, len(subs))
	for i, sub := range subs {
		if views[i], err = s.describe(ctx, sub); err != nil {
			return nil, err
		}
	}
	return httpapi.JSON(cursor.Cut(in.Params, views, func(s Subscription) string { return s.Name }))
}
