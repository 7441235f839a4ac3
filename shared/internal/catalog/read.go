package catalog

import (
	"context"
)

// A reading says where a reply is cached, and how to make it from MySQL.
type reading struct {
	of     item
	key    string // "" if this reply is never cached
	render func(view) (reply, error)
}

// read answers the public from Redis. It turns to MySQL for staff, and whenever
// the cached reply is missing, past a boundary, behind a write or out of reach.
func (s *Service) read(ctx context.Context, who audience, r reading) (reply, error) {
	if who.staff || r.key == "" {
		return s.render(ctx, who, r)
	}
	behind := s.backlog.current(ctx)
	cached, found, err := s.cache.reply(ctx, r.key)
	usable := found && !cached.expiredAt(s.now())
	if usable && !behind.lists(cached.cityID) {
		return cached, nil
	}
	needsRefill := err == nil && (!usable || behind.helped.CompareAndSwap(false, true))

	fresh, err := s.render(ctx, who, r)
	if err == nil && needsRefill {
		s.refill(ctx, fresh.cityID, lockIfFree, r.of)
	}
	return fresh, err
}

var tableOfKind = map[itemKind]table{productItem: productTable, tileItem: tileTable, cityItem: cityTable}

func (s *Service) render(ctx context.Context, who audience, r reading) (reply, error) {
	if r.of == (item{cityItem, cityList}) {
		return r.render(view{q: s.db, audience: who})
	}
	t := tableOfKind[r.of.kind]
	cityID, err := t.cityOf(ctx, s.db, r.of.id)
	if err != nil {
		return reply{}, err
	}
	v, err := s.viewOf(ctx, who, cityID)
	if isMissing(err) {
		return reply{}, t.missing(r.of.id)
	}
	if err != nil {
		return reply{}, err
	}
	return r.render(v)
}

// viewOf shows a city as it is now. To the public a closed city doesn't exist.
func (s *Service) viewOf(ctx context.Context, who audience, cityID int64) (view, error) {
	c, err := s.settledCity(ctx, cityID)
	if err == nil && !c.Open && !who.staff {
		err = cityTable.missing(cityID)
	}
	return view{q: s.db, city: c, now: c.clock(s.now()), audience: who}, err
}
