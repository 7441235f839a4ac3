package mq

import (
	"context"
	"math"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// Result is the state of one message in one subscription.
type Result struct {
	MessageID     string     `json:"message_id"`
	State         string     `json:"state" enum:"pending,acked,dead"`
	ConsumeStatus string     `json:"consume_status" enum:"Y,N"`
	ConsumeCount  int        `json:"consume_count" doc:"Sends since publishing or the last replay."`
	DeadReason    *string    `json:"dead_reason" doc:"How the last send failed: ack_timeout, nacked, send_failed or endpoint_down."`
	PublishedAt   time.Time  `json:"published_at"`
	DueAt         *time.Time `json:"due_at" doc:"When a pending result is next sent, or given up; null while it waits for its ordering key."`
	AckedAt       *time.Time `json:"acked_at"`
	Attempts      []Attempt  `json:"attempts" doc:"The newest 20 sends, across replays, oldest first."`

	id int64
}

// readResults reads a subscription's results. from is the statement from the
// table's name on.
func (s *Service) readResults(ctx context.Context, sub *subscription, withAttempts bool, from string, args ...any) ([]Result, error) {
	var rows []*result
	views, err := database.Collect(ctx, s.db, func(row database.Row) (Result, error) {
		var (
			r                           result
			due, publishedAt, updatedAt time.Time
		)
		err := row.Scan(append(r.fields(), &due, &publishedAt, &updatedAt)...)
		rows = append(rows, &r)
		view := Result{
			MessageID: sub.topic.messageID(r.messageID), State: "pending", ConsumeStatus: "N", ConsumeCount: r.count,
			PublishedAt: publishedAt, Attempts: []Attempt{}, id: r.messageID,
		}
		switch r.phase {
		case queued, lastSend:
			view.DueAt = &due
		case acked:
			view.State, view.ConsumeStatus, view.AckedAt = string(acked), "Y", &updatedAt
		case dead:
			view.State, view.DeadReason = string(dead), new(string(r.fault))
		}
		return view, err
	}, `SELECT `+resultColumns+`, due_time, create_time, last_update_time FROM `+from, args...)
	if err != nil || !withAttempts {
		return views, err
	}
	attempts, err := attemptsOf(ctx, s.db, sub, rows)
	for i := range views {
		views[i].Attempts = append(views[i].Attempts, attempts[views[i].id]...)
	}
	return views, err
}

type resultFilter struct {
	SubscriptionPath
	cursor.Params
	State     string `query:"state" enum:"pending,acked,dead"`
	MessageID string `query:"message_id"`
}

func (s *Service) listResults(ctx context.Context, in *resultFilter) (*httpapi.Reply[cursor.Page[Result]], error) {
	sub, err := s.ownSubscription(ctx, in.SubscriptionPath)
	if err != nil {
		return nil, err
	}
	before, err := newestFirst(in.Params)
	if err != nil {
		return nil, err
	}
	// Most results are acked, and quickest found by id. The others are few, or
	// far from the newest.
	table, where := resultsByID, `status = 'A'`
	switch in.State {
	case "acked":
		where = `phase = 'acked'`
	case "dead":
		table, where = resultsByDue, `phase = 'dead'`
	case "pending":
		table, where = resultsByDue, isPending
	}
	if in.MessageID != "" {
		id, ok := sub.topic.parseMessageID(in.MessageID)
		if !ok {
			return nil, errNoMessage.At("message_id")
		}
		table, where = resultsByID, where+` AND message_id IN `+idList([]int64{id}, itself)
	}
	results, err := s.readResults(ctx, sub, true,
		table+` WHERE subscription_id = ? AND message_id < ? AND `+where+` ORDER BY message_id DESC LIMIT ?`, sub.id, before, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(cursor.Cut(in.Params, results, func(r Result) int64 { return r.id }))
}

// newestFirst returns the id below which a page starts.
func newestFirst(page cursor.Params) (int64, error) {
	if page.Cursor == "" {
		return math.MaxInt64, nil
	}
	return cursor.After[int64](page)
}
