package main

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A stage is clients who stop together.
type stage struct {
	open    context.Context
	close   context.CancelFunc
	running sync.WaitGroup
}

func newStage(ctx context.Context) *stage {
	s := &stage{}
	s.open, s.close = context.WithCancel(ctx)
	return s
}

func (s *stage) add(all *errgroup.Group, client func() error) {
	s.running.Add(1)
	all.Go(func() error {
		defer s.running.Done()
		return client()
	})
}

// end tells the clients to stop, and waits until they have.
func (s *stage) end() {
	s.close()
	s.running.Wait()
}
