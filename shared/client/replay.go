package client

import (
	"context"
	"net/http"
	"slices"
	"time"
)

const maxIDsPerReplay = 1000

// ReplayDead sends every dead message again, and returns how many there were.
// A replay starts a message's count of sends afresh.
func (s *Subscription) ReplayDead(ctx context.Context) (int, error) {
	return s.replay(ctx, replayRequest{})
}

// ReplayMessages sends the messages with those ids again, and returns how many
// it found. With no ids it does nothing.
func (s *Subscription) ReplayMessages(ctx context.Context, ids ...string) (int, error) {
	total := 0
	for chunk := range slices.Chunk(ids, maxIDsPerReplay) {
		count, err := s.replay(ctx, replayRequest{MessageIDs: chunk})
		if total += count; err != nil {
			return total, err
		}
	}
	return total, nil
}

// ReplaySince sends everything published since that time again, acknowledged
// or dead, and returns how many messages that is.
func (s *Subscription) ReplaySince(ctx context.Context, since time.Time) (int, error) {
	return s.replay(ctx, replayRequest{Since: new(since.UTC())})
}

// Retry makes the pending messages with those ids due now, or with no ids all of
// them, and returns how many that is. Their counts of sends stay. It also ends
// any hold on the subscription's backlog, so call it once the endpoint is back.
func (s *Subscription) Retry(ctx context.Context, ids ...string) (int, error) {
	if len(ids) == 0 {
		return s.retry(ctx, nil)
	}
	total := 0
	for chunk := range slices.Chunk(ids, maxIDsPerReplay) {
		count, err := s.retry(ctx, chunk)
		if total += count; err != nil {
			return total, err
		}
	}
	return total, nil
}

func (s *Subscription) retry(ctx context.Context, ids []string) (int, error) {
	for {
		var reply struct {
			Count int  `json:"count"`
			More  bool `json:"more"`
		}
		if err := s.client.Do(ctx, http.MethodPost, s.path+"/retry", replayRequest{MessageIDs: ids}, &reply); err != nil || !reply.More {
			return reply.Count, err
		}
	}
}

type replayRequest struct {
	MessageIDs []string   `json:"message_ids,omitempty"`
	Since      *time.Time `json:"since,omitempty"`
}

// replay calls until Kerb has no more, and counts what it replayed even if a
// call fails. It never retries: that would resend what was just delivered.
func (s *Subscription) replay(ctx context.Context, request replayRequest) (int, error) {
	total := 0
	for {
		var reply struct {
			Count     int        `json:"count"`
			More      bool       `json:"more"`
			NextSince *time.Time `json:"next_since"`
		}
		err := s.client.Do(ctx, http.MethodPost, s.path+"/replay", request, &reply)
		if total += reply.Count; err != nil || !reply.More {
			return total, err
		}
		request.Since = reply.NextSince
	}
}
