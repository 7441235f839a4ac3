package mq

import (
	"context"
	"fmt"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Selection chooses finished results. With neither field it is all dead ones.
type Selection struct {
	MessageIDs []string   `json:"message_ids,omitempty" maxItems:"1000" doc:"These, whether dead or acked."`
	Since      *time.Time `json:"since,omitempty" doc:"Those published at or after this time, whether dead or acked."`
}

// Changed is the reply to a replay or a discard.
type Changed struct {
	Count     int        `json:"count"`
	More      bool       `json:"more,omitempty" doc:"One call changes the oldest 100,000. Call again for the rest."`
	NextSince *time.Time `json:"next_since,omitempty" doc:"With more, the since of that call."`
}

type selectionInput struct {
	SubscriptionPath
	Body *Selection
}

// replay queues results again with a fresh count. Each rejoins its ordering
// key's line in the order of publishing, behind a message that is out.
func (s *Service) replay(ctx context.Context, in *selectionInput) (*httpapi.Reply[Changed], error) {
	sub, err := s.usableSubscription(ctx, in.SubscriptionPath)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(s.changeSelected(ctx, sub, orZero(in.Body), func(tx *database.Tx, results []*result) error {
		var places []place
		for _, r := range results {
			if hasKey(r) {
				places = append(places, place{sub.id, r.orderingKey, r.messageID})
			}
		}
		if err := joinLines(ctx, tx, places); err != nil {
			return err
		}
		if len(results) > 0 && sub.mode != pullMode {
			s.wakeAfterCommit(ctx, tx, 0)
		}
		return updateResults(ctx, tx, sub, results,
			fmt.Sprint(`phase = 'queued', consume_status = 'N', consume_count = 0, due_time = NOW(6), last_update_user_id = `, actor(ctx)))
	}))
}

// discard hides results for good. Retention deletes them.
func (s *Service) discard(ctx context.Context, in *selectionInput) (*httpapi.Reply[Changed], error) {
	sub, err := s.ownSubscription(ctx, in.SubscriptionPath)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(s.changeSelected(ctx, sub, orZero(in.Body), func(tx *database.Tx, results []*result) error {
		return updateResults(ctx, tx, sub, results, fmt.Sprint(`phase = 'discarded', status = 'X', last_update_user_id = `, actor(ctx)))
	}))
}

// changeSelected locks the selected results, oldest first, and passes them to apply.
func (s *Service) changeSelected(ctx context.Context, sub *subscription, selection Selection, apply func(*database.Tx, []*result) error) (Changed, error) {
	from, args, err := selection.sql(sub)
	if err != nil {
		return Changed{}, err
	}
	var changed Changed
	err = s.db.InTx(ctx, func(tx *database.Tx) error {
		var lastPublished time.Time
		results, err := database.Collect(ctx, tx, func(row database.Row) (*result, error) {
			var r result
			return &r, row.Scan(append(r.fields(), &lastPublished)...)
		}, `SELECT `+resultColumns+`, create_time FROM `+from+` LIMIT ? FOR UPDATE`, append(args, maxReplay+1)...)
		if err != nil {
			return err
		}
		changed = Changed{Count: min(len(results), maxReplay), More: len(results) > maxReplay}
		if changed.More && selection.Since != nil {
			changed.NextSince = &lastPublished
		}
		return apply(tx, results[:changed.Count])
	})
	return changed, err
}

// sql returns what follows FROM.
func (s Selection) sql(sub *subscription) (string, []any, error) {
	const finished = resultsByID + ` WHERE subscription_id = ? AND phase IN ('dead', 'acked') AND `
	switch {
	case s.MessageIDs != nil && s.Since != nil:
		return "", nil, problem.Invalid("since", "give message_ids or since, not both")
	case s.MessageIDs != nil:
		ids := make([]int64, len(s.MessageIDs))
		for i, text := range s.MessageIDs {
			var ok bool
			if ids[i], ok = sub.topic.parseMessageID(text); !ok {
				return "", nil, problem.Invalid(fmt.Sprintf("message_ids[%d]", i), "not the id of a message of %s", sub.topic)
			}
		}
		return finished + `message_id IN ` + idList(ids, itself) + ` ORDER BY message_id`, []any{sub.id}, nil
	case s.Since != nil:
		// Clamped to what MySQL can write as a time.
		since := time.UnixMicro(min(max(s.Since.UnixMicro(), 0), sub.now().Add(time.Hour).UnixMicro()))
		return finished + `create_time >= ? ORDER BY message_id`, []any{sub.id, since}, nil
	}
	return resultsByDue + ` WHERE subscription_id = ? AND phase = 'dead' ORDER BY due_time, message_id`, []any{sub.id}, nil
}
