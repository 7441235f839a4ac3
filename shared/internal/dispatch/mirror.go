package dispatch

import (
	"context"
	"log/slog"

	"github.com/kerb/kerb/shared/internal/platform/caller"
)

// witnesses are sessions as they were read before a change to a ride.
//
// They are settle's first step done early. The change itself is its second, for
// at its commit each party's open ride is that ride or none. So mirror can go
// straight on to the write, and spare MySQL four statements.
type witnesses map[party]*session

// witness returns the caller's session and that of their ride's other party.
func (s *Service) witness(ctx context.Context, who caller.Caller) (witnesses, error) {
	me := parseSession(who)
	seen := witnesses{partyOf(who): me}
	if me.peer == "" {
		return seen, nil
	}
	peers, err := s.readSessions(ctx, []string{me.peer})
	if err == nil && peers[0] != nil {
		seen[partyOf(peers[0].Caller)] = peers[0]
	}
	return seen, err
}

// afterChange lets Redis and the matcher know of a committed change, which
// concerned the given parties. It can't fail the request, which has happened;
// the next round repairs what it misses. It returns the ride's view, if one came
// of the work.
func (s *Service) afterChange(ctx context.Context, r *ride, parties []party, seen witnesses) *Ride {
	view, err := s.mirror(ctx, r, parties, seen)
	if err != nil {
		slog.WarnContext(ctx, "sessions lag behind a ride", "ride_id", r.id, "error", err)
	}
	switch {
	case r.state == Searching || err != nil:
		s.scheduleRound(ctx, roundInterval)
	case r.state == Offered:
		s.scheduleRound(ctx, r.offerEndsAt.Sub(s.now()))
	}
	return view
}

func (s *Service) mirror(ctx context.Context, r *ride, parties []party, seen witnesses) (*Ride, error) {
	sessions := make(map[party]*session, len(parties))
	for _, p := range parties {
		if sessions[p] = seen[p]; seen[p] == nil {
			settled, err := s.settle(ctx, parties, nil)
			if view := settled.rides[r.id]; view != nil && view.State == r.state {
				return view, nil
			}
			return nil, err
		}
	}
	view, err := s.redescribe(ctx, r, sessions[r.passenger()].ride)
	if err != nil {
		return nil, err
	}
	c := s.clock()
	show(c, sessions, []*ride{r}, []Ride{view}, nil)
	again, err := s.writeSessions(ctx, c, sessions)
	if err == nil {
		_, err = s.settle(ctx, again, nil)
	}
	return new(view.live(c, sessions[r.passenger()], sessions[r.driver()])), err
}

// redescribe takes the people from an earlier view, if they are still the same.
func (s *Service) redescribe(ctx context.Context, r *ride, earlier *Ride) (Ride, error) {
	if earlier != nil && earlier.id() == r.id && earlier.DriverID != nil && *earlier.DriverID == r.driverID {
		return Ride{Facts: r.facts(), Driver: earlier.Driver, Passenger: earlier.Passenger, CancelReason: r.cancelReason}, nil
	}
	views, err := s.describe(ctx, []*ride{r})
	if err != nil {
		return Ride{}, err
	}
	return views[0], nil
}
