package client

import (
	"context"
	"net/http"
	"time"
)

// ReplayDead sends every dead message again, and returns how many there were.
// A replay starts a message's count of sends afresh.
func (s *Subscription) ReplayDead(ctx context.Context) (int, error) {
	return s.replay(ctx, replayRequest{})
}

// ReplayMessages sends the messages with those ids again, and returns how many
// it found. With no ids it does nothing.
func (s *Subscription) ReplayMessages(ctx context.Context, ids ...string) (int, error) {
	if len(ids) == 0 {
		return 0, nil
	}
	return s.replay(ctx, replayRequest{MessageIDs: ids})
}

// ReplaySince sends everything published since that time again, acknowledged
// or dead, and returns how many messages that is.
func (s *Subscription) ReplaySince(ctx context.Context, since time.Time) (int, error) {
	return s.replay(ctx, replayRequest{Since: new(since.UTC())})
}

type replayRequest struct {
	MessageIDs []string   `json:"message_ids,omitempty"`
	Since      *time.Time `json:"since,omitempty"`
}

// replay is never retried: a second one would resend what the first delivered.
func (s *Subscription) replay(ctx context.Context, request replayRequest) (int, error) {
	var reply struct {
		Count int `json:"count"`
	}
	err := s.client.Do(ctx, http.MethodPost, s.path+"/replay", request, &reply)
	return reply.Count, err
}
