package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/deadline"
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
)

// Refresh is the scheduled work: it starts and ends sales and banners, expires
// unpaid orders, and brings Redis into line with MySQL. Any number may run at
// once. What doesn't fit before ctx's deadline is left for the next run.
func (s *Service) Refresh(ctx context.Context) error {
	ctx, cancel := deadline.Before(ctx, replyMargin)
	defer cancel()
	var errs []error
	// No step needs an earlier one to have worked, so orders expire while Redis is down.
	for _, step := range []func(context.Context) error{s.reportLag, s.applyAllDueChanges, s.purgeSales, s.catchUpAll, s.checkCache} {
		if err := step(ctx); !deadline.Passed(ctx) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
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

func (s *Service) applyAllDueChanges(ctx context.Context) error {
	for {
		unsettled, err := selectIDs(ctx, s.db, `SELECT city_id FROM catalog_city WHERE next_boundary <= ?`, s.now())
		if err != nil {
			return err
		}
		overdue, err := s.orders.OverdueCities(ctx)
		due := slices.Concat(unsettled, overdue)
		if err != nil || len(due) == 0 {
			return err
		}
		// A city that fails doesn't hold back the others.
		if err := errors.Join(lists.Map(due, func(id int64) error { return s.applyDueChanges(ctx, id) })...); err != nil {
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
