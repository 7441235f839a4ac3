package dispatch

import (
	"context"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Standing is a caller's status and what they are part of.
type Standing struct {
	Status Status `json:"status" enum:"idle,ready,catching,driving,waiting,traveling,error"`
	Ride   *Ride  `json:"ride" required:"false" doc:"The open ride or offer, or null."`
	Guidance
}

// standing syncs the caller's session and reports on it. If mutate is not nil,
// it may change the session first.
func (s *Service) standing(ctx context.Context, mutate func(*session)) (Standing, error) {
	who := httpapi.Caller(ctx)
	before := callerSession(ctx)
	if before.offerLapsed(s.now()) {
		if _, err := s.changeRides(ctx, waitForLock, []int64{before.ride.id()}, (*ride).expire); err != nil {
			return Standing{}, err
		}
		s.scheduleRound(ctx, roundInterval)
	}
	synced, err := s.syncSessions(ctx, before.knownParties(), func(session *session) {
		if mutate != nil && session.SessionKey == who.SessionKey {
			mutate(session)
		}
	})
	if err != nil {
		return Standing{}, err
	}
	own := synced.sessions[partyOf(who)]
	i := slices.IndexFunc(own, func(session *session) bool { return session.SessionKey == who.SessionKey })
	if i < 0 {
		if err := s.removeFromSets(ctx, who.SessionKey); err != nil {
			return Standing{}, err
		}
		return Standing{}, problem.Unauthorized("session_expired", "this session ended during the call; log in again")
	}
	me := own[i]
	guidance, err := s.guidance(ctx, me)
	if err != nil {
		return Standing{}, err
	}
	standing := Standing{Status: me.status(s.clock()), Guidance: guidance}
	if me.ride != nil {
		standing.Ride = synced.rides[me.ride.id()]
		standing.Ride.PIN = me.ride.PIN
	}
	return standing, nil
}

func (s *session) offerLapsed(now time.Time) bool {
	return s.ride != nil && s.ride.State == Offered && !now.Before(*s.ride.OfferExpiresAt)
}

// knownParties is the session's holder, and whoever was last known to share their ride.
func (s *session) knownParties() []party {
	if s.ride == nil || s.ride.DriverID == nil {
		return []party{partyOf(s.Caller)}
	}
	return []party{{caller.Passenger, s.ride.PassengerID}, {caller.Driver, *s.ride.DriverID}}
}

func (s *Service) getStatus(ctx context.Context, _ *httpapi.None) (*httpapi.Reply[Standing], error) {
	return httpapi.JSON(s.standing(ctx, nil))
}

// StatusRequest asks for a status.
type StatusRequest struct {
	Status Status `json:"status" enum:"ready,idle,error" doc:"During a ride, ready and idle say what a driver wants after it. Either one takes back an error."`
}

func (s *Service) setStatus(ctx context.Context, in *struct{ Body StatusRequest }) (*httpapi.Reply[Standing], error) {
	who, wanted := httpapi.Caller(ctx), in.Body.Status
	switch {
	case wanted == Ready && who.Role != caller.Driver:
		return nil, problem.Invalid("status", "only a driver can be ready; a passenger may send idle or error")
	case wanted == Ready && !who.DriverApproved:
		return nil, errNotApproved
	case who.Role == caller.Driver:
		if err := s.applyStatusToRide(ctx, who.UserID, wanted); err != nil {
			return nil, err
		}
	}
	now := s.now()
	return httpapi.JSON(s.standing(ctx, func(me *session) {
		me.heardAt, me.fault = now, wanted == Faulty
		if wanted != Faulty {
			me.onDuty = wanted == Ready
		}
		if wanted == Idle && me.ride == nil {
			me.position = nil
		}
	}))
}

// applyStatusToRide applies a driver's wanted status to their open ride, if they have
// one. Anything but ready hands an offer back; a ride under way remembers
// whether it is the driver's last.
func (s *Service) applyStatusToRide(ctx context.Context, driverID int64, wanted Status) error {
	driver := party{caller.Driver, driverID}
	open, err := openRides(ctx, s.DB, driver)
	if err != nil || len(open) == 0 {
		return err
	}
	changed, err := s.changeRides(ctx, waitForLock, []int64{open[0].id}, func(r *ride, now time.Time) {
		switch {
		case r.driver() != driver:
		case r.state == Offered && wanted != Ready:
			r.release(now, stepDeclined, "status: "+string(wanted))
		case r.state.underWay() && wanted != Faulty:
			r.driverLeaving = wanted == Idle
		}
	})
	if err == nil && changed[0].leftBy(driver) {
		// The caller syncs the driver together with their new status; syncing them
		// here would list them as free for a moment.
		s.afterChange(ctx, changed[0], changed[0].parties())
	}
	return err
}
