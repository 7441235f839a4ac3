package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
)

// Refresh is the scheduled work: it starts and ends sales and banners, expires
// unpaid orders, and brings Redis into line with MySQL. Any number may run at
// once. What doesn't fit before ctx's deadline is left for the next run.
func (s *Service) Refresh(ctx context.Context) error {
	ctx, cancel := beforeDeadline(ctx)
	defer cancel()
	var errs []error
	// No step needs an earlier one to have worked, so orders expire while Redis is down.
	for _, step := range []func(context.Context) error{s.reportLag, s.passAllTime, s.purgeSales, s.catchUpAll, s.audit} {
		if err := step(ctx); !outOfTime(ctx) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// beforeDeadline returns a context that ends replyMargin before ctx does.
func beforeDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithDeadline(ctx, deadline.Add(-replyMargin))
	}
	return context.WithCancel(ctx)
}

// outOfTime also asks the clock, as a socket can notice a deadline before the context does.
func outOfTime(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ctx.Err() != nil || ok && !time.Now().Before(deadline)
}

// reportLag records how long the oldest change has waited for Redis.
func (s *Service) reportLag(ctx context.Context) error {
	oldest, err := database.Column[*time.Time](s.db.QueryRowContext(ctx, `SELECT MIN(created_at) FROM catalog_todo`))
	if err != nil {
		return fmt.Errorf("measure the projection's lag: %w", err)
	}
	var lag time.Duration
	if oldest != nil {
		lag = max(0, s.now().Sub(*oldest))
	}
	s.metrics.Record(metrics.ProjectionLag, lag.Seconds())
	return nil
}

func (s *Service) passAllTime(ctx context.Context) error {
	for {
		unsettled, err := selectIDs(ctx, s.db, `SELECT city_id FROM catalog_city WHERE next_boundary <= ?`, s.now())
		if err != nil {
			return err
		}
		overdue, err := s.citiesWithOverdue(ctx, "TRUE")
		due := slices.Concat(unsettled, overdue)
		if err != nil || len(due) == 0 {
			return err
		}
		// A city that fails doesn't hold back the others.
		if err := errors.Join(mapped(due, func(id int64) error { return s.passTime(ctx, id) })...); err != nil {
			return fmt.Errorf("settle sales and expire orders: %w", err)
		}
	}
}

func (s *Service) catchUpAll(ctx context.Context) error {
	cities, err := citiesBehind(ctx, s.db)
	if err != nil {
		return err
	}
	for _, id := range cities {
		if err := s.catchUp(ctx, id); err != nil {
			return fmt.Errorf("project city %d: %w", id, err)
		}
	}
	return nil
}

// RebuildRequest says what to write to Redis again.
type RebuildRequest struct {
	CityID *int64 `json:"city_id,omitempty" minimum:"1" doc:"Every city by default."`
}

// Rebuilt says how far a rebuild came.
type Rebuilt struct {
	Cities   int  `json:"cities"`
	Finished bool `json:"finished" doc:"If false, time ran out. The schedule does the rest, and reads use MySQL until then."`
}

// rebuild writes every key again, whatever Redis holds, and raises no version.
func (s *Service) rebuild(ctx context.Context, in *struct {
	CityID int64 `query:"city_id" minimum:"1" doc:"The same as in the body."`
	Body   *RebuildRequest
}) (*httpapi.Reply[Rebuilt], error) {
	cities := []int64{cmp.Or(orZero(orZero(in.Body).CityID), in.CityID)}
	if cities[0] == 0 {
		var err error
		if cities, err = selectIDs(ctx, s.db, `SELECT city_id FROM catalog_city WHERE NOT is_deleted`); err != nil {
			return nil, err
		}
	}
	for _, id := range append(cities, cityList) {
		if err := s.distrust(ctx, id); err != nil {
			return nil, err
		}
	}
	ctx, cancel := beforeDeadline(ctx)
	defer cancel()
	err := s.catchUpAll(ctx)
	if err == nil {
		err = s.removeOrphans(ctx)
	}
	if err != nil && outOfTime(ctx) {
		return httpapi.JSON(Rebuilt{Cities: len(cities)}, nil)
	}
	return httpapi.JSON(Rebuilt{Cities: len(cities), Finished: true}, err)
}

// distrust leaves to-do rows for every key of a city, or of the list of cities.
func (s *Service) distrust(ctx context.Context, cityID int64) error {
	if cityID == cityList {
		return s.db.InTx(ctx, func(tx *database.Tx) error { return reviseCityList(ctx, tx, s.now(), 0) })
	}
	_, err := s.commit(ctx, theCity(cityID), func(c *change) error { return c.markEverything(ctx) })
	return err
}
