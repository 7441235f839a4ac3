package mq

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/metrics"
)

// Redeliver is the scheduled run. It does all that Deliver does, so it alone
// finishes the queue's work, and beside that it reports and tidies.
func (s *Service) Redeliver(ctx context.Context) error {
	var (
		tasks    sync.WaitGroup
		tasksErr error
	)
	tasks.Go(func() { tasksErr = errors.Join(s.report(ctx), s.maintain(ctx)) })
	err := s.Deliver(ctx)
	tasks.Wait()
	return errors.Join(err, tasksErr)
}

// report measures how long the most overdue message has waited, leaving out
// subscriptions that someone stopped on purpose, and counts the dead letters.
func (s *Service) report(ctx context.Context) error {
	schedules, err := s.schedules(ctx)
	if err != nil {
		return fmt.Errorf("measure the backlog: %w", err)
	}
	var age time.Duration
	for _, a := range schedules {
		if a.isRunning() && a.isDue(a.due) {
			age = max(age, a.readAt.Sub(a.due))
		}
	}
	deadLetters, err := s.countDeadLetters(ctx)
	if err != nil {
		return fmt.Errorf("count the dead letters: %w", err)
	}
	s.metrics.Record(metrics.BacklogAge, age.Seconds())
	s.metrics.Record(metrics.DeadLetters, float64(deadLetters))
	return nil
}
