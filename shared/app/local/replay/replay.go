// Package replay runs past trips through Kerb's real handlers, MySQL and Redis
// on a simulated clock, to show how a fleet of some size would have served them.
//
// Drivers start at evenly sampled pickups, accept every offer at once, drive to
// the rider in a straight line, take as long over the trip as it really took,
// and wait where they drop off, or where a hint sends them. The simulation only
// makes their calls: dispatch decides who gets which ride or hint, and when a
// search ends.
package replay

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/kerb/kerb/shared/app/local"
)

const (
	// roundEvery is the simulated time between rounds of matching.
	roundEvery = 2 * time.Second
	// searchTimeout is how long a rider waits for an offer.
	searchTimeout = 5 * time.Minute

	maxDrivers = 100_000
	// forever keeps simulated drivers from having to report while they stand still.
	forever = "1000000h"
)

// Options describe the fleet.
type Options struct {
	Drivers int
	// Policy is "batch" or "nearest".
	Policy string
	// Speed is how fast a driver covers a straight line, in metres a second.
	Speed float64
	// Hints makes the share Obey of the drivers, from 0 to 1, drive to where Kerb tells them to wait.
	Hints bool
	Obey  float64
	// Progress, if set, is told of each trip once it is served or given up.
	Progress func()
	// Servers names an empty MySQL schema and an empty Redis, as KERB_* settings.
	// Without them, the replay starts its own.
	Servers map[string]string
}

// Check says, in the words of the kerb command's flags, what is wrong with the options.
func (o Options) Check() error {
	switch {
	case o.Drivers < 1 || o.Drivers > maxDrivers:
		return fmt.Errorf("--drivers must be from 1 to %d", maxDrivers)
	case o.Policy != "batch" && o.Policy != "nearest":
		return fmt.Errorf("--policy is %q; it must be batch or nearest", o.Policy)
	case !(o.Speed >= 0.1 && o.Speed <= 100):
		return errors.New("--speed must be from 0.1 to 100 metres a second")
	case !(o.Obey >= 0 && o.Obey <= 1):
		return errors.New("--obey must be from 0 to 1")
	}
	return nil
}

// Run replays the trips, which must be in order of time, in a scratch stack.
func Run(ctx context.Context, trips []Trip, options Options) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, err
	}
	if len(trips) == 0 {
		return Result{}, errors.New("there are no trips to replay")
	}
	vars := map[string]string{
		local.MySQLVariable: options.Servers[local.MySQLVariable], local.RedisVariable: options.Servers[local.RedisVariable],
		"KERB_MATCH_POLICY": options.Policy, "KERB_SEARCH_TIMEOUT": searchTimeout.String(), "KERB_DRIVER_SILENCE": forever,
		"KERB_WAKE": "off", "KERB_RATE_LIMITS": "off",
	}
	var clock simulatedClock
	clock.set(trips[0].RequestedAt)
	stack, err := local.Start(ctx, local.Options{Vars: vars, Servers: local.ServerOptions{Disposable: true}, Now: clock.now})
	if err != nil {
		return Result{}, err
	}
	defer stack.Close()

	sim := &simulation{stack: stack, clock: &clock, options: options, trips: trips, outcomes: make([]outcome, len(trips)), searching: map[string]*journey{}}
	if err := sim.run(ctx); err != nil {
		return Result{}, err
	}
	return summarise(options, trips, sim.outcomes), nil
}

type simulatedClock struct{ millis atomic.Int64 }

func (c *simulatedClock) now() time.Time  { return time.UnixMilli(c.millis.Load()).UTC() }
func (c *simulatedClock) set(t time.Time) { c.millis.Store(t.UnixMilli()) }
