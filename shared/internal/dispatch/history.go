package dispatch

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

func (s *Service) getRide(ctx context.Context, in *RidePath) (*httpapi.Reply[Ride], error) {
	who := httpapi.Caller(ctx)
	r, err := rideByID(ctx, s.DB, in.id())
	if err != nil {
		return nil, err
	}
	if !who.IsAdmin() && !r.involves(partyOf(who)) {
		return nil, errNoRide
	}
	return httpapi.JSON(s.view(ctx, who, r))
}

type rideFilter struct {
	cursor.Params
	State State     `query:"state" enum:"searching,offered,accepted,started,finished,cancelled,no_driver"`
	From  time.Time `query:"from" doc:"Requested at or after this time."`
	To    time.Time `query:"to" doc:"Requested before this time."`
}

func (s *Service) listRides(ctx context.Context, in *rideFilter) (*httpapi.Reply[cursor.Page[Ride]], error) {
	before, err := cursor.After[int64](in.Params)
	if err != nil {
		return nil, err
	}
	for field, t := range map[string]time.Time{"from": in.From, "to": in.To} {
		if year := t.UTC().Year(); year < 1 || year > 9999 {
			return nil, problem.Invalid(field, "the year must be from 1 to 9999")
		}
	}
	var where database.Conditions
	who := httpapi.Caller(ctx)
	where.AddIf(who.Role == caller.Passenger, "passenger_id = ?", who.UserID)
	where.AddIf(who.Role == caller.Driver, "driver_id = ?", who.UserID)
	where.AddIf(in.State != "", "state = ?", in.State)
	where.AddIf(!in.From.IsZero(), "requested_at >= ?", in.From)
	where.AddIf(!in.To.IsZero(), "requested_at < ?", in.To)
	where.AddIf(before != 0, "id < ?", before)
	rides, err := selectRides(ctx, s.DB, "WHERE "+where.SQL()+" ORDER BY id DESC LIMIT ?", where.Args(in.Limit+1)...)
	if err != nil {
		return nil, err
	}
	views, err := s.views(ctx, who, rides)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(cursor.Cut(in.Params, views, Ride.id))
}
