package dispatch

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

var errNotApproved = problem.Forbidden("driver_not_approved", "an admin must approve this driver first")

// RidePath names a ride in a route.
type RidePath struct {
	ID string `path:"id" pattern:"^[1-9][0-9]{0,17}$" doc:"The ride_id."`
}

// step is something that a caller does to a ride.
type step struct {
	take func(r *ride, now time.Time) error
	// afterLeaving is the answer to a driver who no longer has the ride.
	afterLeaving error
}

// takeStep runs a step for the caller, and returns the ride as they may see it.
func (s *Service) takeStep(ctx context.Context, id int64, step step) (*httpapi.Reply[Ride], error) {
	who := httpapi.Caller(ctx)
	me := partyOf(who)
	var before ride
	var refusal error
	rides, err := s.changeRides(ctx, waitForLock, []int64{id}, func(r *ride, now time.Time) {
		if !who.IsAdmin() && !r.involves(me) && !r.leftBy(me) {
			return
		}
		before = *r
		if me == r.driver() {
			// An offer lapses on time, even if no round has come by to say so.
			r.expire(now)
		}
		if refusal = step.afterLeaving; !r.leftBy(me) {
			refusal = step.take(r, now)
		}
	})
	switch {
	case err != nil:
		return nil, err
	case before.id == 0:
		return nil, errNoRide
	}
	r := rides[0]
	view := s.afterChange(ctx, r, before.parties())
	switch {
	case refusal != nil:
		return nil, refusal
	case r.leftBy(me):
		return &httpapi.Reply[Ride]{Body: r.viewAfterLeaving()}, nil
	}
	return s.replyWith(ctx, r, view)
}

// replyWith replies with the view of r if one is at hand, and else makes it.
func (s *Service) replyWith(ctx context.Context, r *ride, view *Ride) (*httpapi.Reply[Ride], error) {
	if view != nil {
		return &httpapi.Reply[Ride]{Body: *view}, nil
	}
	return httpapi.JSON(s.view(ctx, httpapi.Caller(ctx), r))
}

func (s *Service) accept(ctx context.Context, in *RidePath) (*httpapi.Reply[Ride], error) {
	approved := httpapi.Caller(ctx).DriverApproved
	return s.takeStep(ctx, in.id(), step{afterLeaving: errOfferLapsed, take: func(r *ride, now time.Time) error {
		if r.state == Offered && !approved {
			return errNotApproved
		}
		return r.accept(now)
	}})
}

func (s *Service) decline(ctx context.Context, in *RidePath) (*httpapi.None, error) {
	_, err := s.takeStep(ctx, in.id(), step{take: (*ride).decline})
	return nil, err
}

func (s *Service) start(ctx context.Context, in *RidePath) (*httpapi.Reply[Ride], error) {
	driver := callerSession(ctx)
	return s.takeStep(ctx, in.id(), step{afterLeaving: errOfferLapsed, take: func(r *ride, now time.Time) error {
		if driver.reportedSince(now.Add(-staleFix)) {
			return r.begin(driver.position.Point, now)
		}
		return r.begin(r.pickup.Point, now)
	}})
}

func (s *Service) finish(ctx context.Context, in *RidePath) (*httpapi.Reply[Ride], error) {
	reports, err := s.readTrack(ctx, in.id())
	if err != nil {
		return nil, err
	}
	if driver := callerSession(ctx); driver.reportedSince(s.now().Add(-staleFix)) {
		reports = append(reports, *driver.position)
	}
	reply, err := s.takeStep(ctx, in.id(), step{afterLeaving: errOfferLapsed, take: func(r *ride, now time.Time) error {
		return r.finish(reports, now)
	}})
	if err == nil {
		s.eraseTrack(ctx, in.id())
	}
	return reply, err
}

// Cancellation says why a ride is cancelled.
type Cancellation struct {
	Reason string `json:"reason,omitempty" maxLength:"255"`
}

func (s *Service) cancel(ctx context.Context, in *struct {
	RidePath
	Body *Cancellation
}) (*httpapi.Reply[Ride], error) {
	c := cancellation{by: byAdmin, newSearch: s.Settings.SearchTimeout}
	if in.Body != nil {
		c.reason = in.Body.Reason
	}
	switch httpapi.Caller(ctx).Role {
	case caller.Driver:
		c.by = byDriver
	case caller.Passenger:
		seen, err := s.getRide(ctx, &in.RidePath)
		if err != nil {
			return nil, err
		}
		c.by, c.stranded = byPassenger, seen.Body.State == Started && seen.Body.Driver.Status == Faulty
	}
	reply, err := s.takeStep(ctx, in.id(), step{take: func(r *ride, now time.Time) error { return r.cancel(c, now) }})
	if err == nil && reply.Body.State == Cancelled {
		s.eraseTrack(ctx, in.id())
	}
	return reply, err
}
