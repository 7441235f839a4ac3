package dispatch

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/dispatch/track"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// reportLocation is the busiest route. With the one that authenticated the
// caller, it takes two round trips to Redis.
func (s *Service) reportLocation(ctx context.Context, in *struct{ Body geo.Point }) (*httpapi.Reply[Standing], error) {
	if err := in.Body.Validate(""); err != nil {
		return nil, err
	}
	c := s.clock()
	me := callerSession(ctx)
	// The last-seen set only has to bring a session to a round's notice in time,
	// so a few entries in each period of silence are enough.
	noted := me.reportedSince(c.now.Truncate(s.Settings.DriverSilence / 4))
	me.position = &track.Fix{Point: in.Body, At: c.now}
	fix, status := formatFix(*me.position), me.status(c)

	pipe := s.Redis.Pipeline()
	if key, member := me.geoSet(c); member {
		geoAdd(ctx, pipe, key, me)
	}
	newcomers := redis.NewIntResult(0, nil)
	if !noted && !me.watchedFrom(c).IsZero() {
		newcomers = pipe.ZAdd(ctx, lastSeenKey, redis.Z{Member: me.SessionKey, Score: float64(c.now.UnixMilli())})
	}
	if me.Role == caller.Driver && me.ride != nil && me.ride.State == Started {
		extendTrack(ctx, pipe, me.ride.id(), fix)
	}
	peer := func() *session { return nil }
	if me.peerKey != "" {
		peer = s.readSession(ctx, pipe, me.peerKey)
	}
	// This comes last, so that it sees any change that the writes above have missed.
	current := me.storePosition(ctx, pipe)
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, err
	}
	if newcomers.Val() > 0 {
		s.scheduleRound(ctx, s.Settings.DriverSilence)
	}
	if !current() || me.stored[fieldStatus] != string(status) || me.offerLapsed(c.now) {
		return httpapi.JSON(s.standing(ctx, nil))
	}

	standing := Standing{Status: status}
	if me.ride != nil {
		sessions := map[caller.Role]*session{me.Role: me}
		if other := peer(); other != nil {
			sessions[other.Role] = other
		}
		standing.Ride = new(me.ride.live(c, sessions[caller.Passenger], sessions[caller.Driver]))
	}
	return &httpapi.Reply[Standing]{Body: standing}, nil
}
