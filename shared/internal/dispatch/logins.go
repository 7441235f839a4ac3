package dispatch

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// SessionStarted shows a new session the open ride that its holder left behind.
func (s *Service) SessionStarted(ctx context.Context, who caller.Caller) error {
	_, err := s.settle(ctx, []party{partyOf(who)}, nil)
	return err
}

// SessionEnded removes a session's position, and hands back an offer that
// nobody is left to answer. A ride under way waits for the next login.
func (s *Service) SessionEnded(ctx context.Context, who caller.Caller) error {
	if err := s.forget(ctx, who.SessionKey); err != nil || who.Role != caller.Driver {
		return err
	}
	successors, err := s.findSessions(ctx, []party{partyOf(who)})
	if err != nil || len(successors) > 0 {
		return err
	}
	return s.tellRide(ctx, who.UserID, Faulty)
}

// ApprovalWithdrawn takes a driver off duty at once, or after the ride under way.
func (s *Service) ApprovalWithdrawn(ctx context.Context, who caller.Caller) error {
	if err := s.tellRide(ctx, who.UserID, Idle); err != nil {
		return err
	}
	_, err := s.settle(ctx, []party{partyOf(who)}, nil)
	return err
}

// HasOpenRide reports whether the account is the passenger or the driver of one.
func (s *Service) HasOpenRide(ctx context.Context, q database.Querier, userID int64) (bool, error) {
	rides, err := openRides(ctx, q, party{caller.Passenger, userID}, party{caller.Driver, userID})
	return len(rides) > 0, err
}
