package replay

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/client"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
)

const api = "/v1/dispatch"

// city plays the riders and the drivers.
type city struct {
	stack   *local.Stack
	clock   *simulatedClock
	options Options

	trips    []Trip
	asked    int // how many of them have been requested
	outcomes []outcome

	drivers   map[int64]*driver
	spare     []*client.Client    // passengers' accounts with no open ride
	searching map[string]*journey // by ride id
	agenda    []*journey          // those with a driver, by their next step's time
}

type driver struct {
	*client.Client
	at Point
}

// journey is a trip from its request to its end.
type journey struct {
	Trip
	outcome   *outcome
	rideID    string
	passenger *client.Client
	givesUpAt time.Time
	driver    *driver
	aboard    bool
	nextStep  time.Time
}

// call is one person's part in a tick.
type call func(context.Context) error

func (c *city) run(ctx context.Context) error {
	if err := c.hireDrivers(ctx); err != nil {
		return err
	}
	for c.asked < len(c.trips) || len(c.searching) > 0 || len(c.agenda) > 0 {
		now := c.clock.now()
		if err := together(ctx, append([]call{c.request}, c.dueSteps(now)...)); err != nil {
			return err
		}
		c.moveOn(now)
		if len(c.searching) > 0 {
			if err := c.match(ctx); err != nil {
				return err
			}
		}
		c.clock.set(c.nextTick(now))
	}
	return nil
}

func together(ctx context.Context, calls []call) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, call := range calls {
		group.Go(func() error { return call(ctx) })
	}
	return group.Wait()
}

// nextTick skips the ticks in which nothing would happen.
func (c *city) nextTick(now time.Time) time.Time {
	var due []time.Time
	if c.asked < len(c.trips) {
		due = append(due, c.trips[c.asked].RequestedAt)
	}
	if len(c.agenda) > 0 {
		due = append(due, c.agenda[0].nextStep)
	}
	if len(c.searching) > 0 || len(due) == 0 {
		return now.Add(roundEvery)
	}
	quiet := slices.MinFunc(due, time.Time.Compare).Sub(now)
	return now.Add(max(roundEvery, quiet.Truncate(roundEvery)))
}

func (c *city) hireDrivers(ctx context.Context) error {
	members, err := c.stack.Enrol(ctx, "driver", c.options.Drivers)
	if err != nil {
		return err
	}
	c.drivers = make(map[int64]*driver, len(members))
	calls := make([]call, len(members))
	for i, member := range members {
		d := &driver{Client: c.stack.DirectClient(member.Token), at: c.trips[i*len(c.trips)/len(members)].Pickup}
		c.drivers[member.UserID] = d
		calls[i] = func(ctx context.Context) error {
			if err := d.Do(ctx, http.MethodPut, api+"/status", map[string]string{"status": "ready"}, nil); err != nil {
				return err
			}
			return d.Do(ctx, http.MethodPut, api+"/location", d.at, nil)
		}
	}
	return together(ctx, calls)
}

// request asks for the rides that are due, one by one, so that they queue in the file's order.
func (c *city) request(ctx context.Context) error {
	now := c.clock.now()
	for ; c.asked < len(c.trips) && !c.trips[c.asked].RequestedAt.After(now); c.asked++ {
		passenger, err := c.sparePassenger(ctx)
		if err != nil {
			return err
		}
		j := &journey{Trip: c.trips[c.asked], outcome: &c.outcomes[c.asked], passenger: passenger, givesUpAt: now.Add(patience)}
		var ride offer
		if err := passenger.Do(ctx, http.MethodPost, api+"/rides", map[string]Point{"pickup": j.Pickup, "dropoff": j.Dropoff}, &ride); err != nil {
			return fmt.Errorf("request the trip on line %d: %w", j.Line, err)
		}
		j.rideID, c.searching[ride.RideID] = ride.RideID, j
	}
	return nil
}

func (c *city) sparePassenger(ctx context.Context) (*client.Client, error) {
	if len(c.spare) == 0 {
		members, err := c.stack.Enrol(ctx, "passenger", min(50, len(c.trips)-c.asked))
		if err != nil {
			return nil, err
		}
		for _, member := range members {
			c.spare = append(c.spare, c.stack.DirectClient(member.Token))
		}
	}
	passenger := c.spare[0]
	c.spare = c.spare[1:]
	return passenger, nil
}

// dueSteps has each driver who has arrived report it, and start or finish the ride.
func (c *city) dueSteps(now time.Time) []call {
	var calls []call
	for _, j := range c.agenda {
		if j.nextStep.After(now) {
			break
		}
		step := "/start"
		if j.driver.at = j.Pickup; j.aboard {
			step, j.driver.at = "/finish", j.Dropoff
		}
		calls = append(calls, func(ctx context.Context) error {
			if err := j.driver.Do(ctx, http.MethodPut, api+"/location", j.driver.at, nil); err != nil {
				return err
			}
			return j.driver.Do(ctx, http.MethodPost, api+"/rides/"+j.rideID+step, nil, nil)
		})
	}
	return calls
}

// moveOn takes the steps just made off the agenda, and plans those that follow.
func (c *city) moveOn(now time.Time) {
	made := c.firstAfter(now)
	done := slices.Clone(c.agenda[:made])
	c.agenda = c.agenda[made:]
	for _, j := range done {
		if j.aboard {
			c.spare = append(c.spare, j.passenger)
			continue
		}
		duration := j.Duration
		if duration == 0 {
			duration = c.timeToDrive(geo.Distance(j.Pickup, j.Dropoff))
		}
		j.aboard = true
		c.plan(j, j.nextStep.Add(duration))
	}
}

func (c *city) plan(j *journey, at time.Time) {
	j.nextStep = at
	c.agenda = slices.Insert(c.agenda, c.firstAfter(at), j)
}

func (c *city) firstAfter(t time.Time) int {
	index, _ := slices.BinarySearchFunc(c.agenda, t.Add(1), func(j *journey, t time.Time) int { return j.nextStep.Compare(t) })
	return index
}

func (c *city) timeToDrive(metres float64) time.Duration {
	return time.Duration(metres / c.options.Speed * float64(time.Second))
}

type offer struct {
	RideID   string `json:"ride_id"`
	DriverID int64  `json:"driver_id"`
}

// match runs a round, and has the drivers accept what it offers them. They learn
// of it from the admin's list, which spares every free driver a poll in every tick.
func (c *city) match(ctx context.Context) error {
	if err := c.stack.Run(ctx, "dispatch-match"); err != nil {
		return err
	}
	now := c.clock.now()
	for more := true; more; {
		var page struct {
			Items      []offer `json:"items"`
			NextCursor string  `json:"next_cursor"`
		}
		if err := c.stack.DirectClient(c.stack.AdminToken).Do(ctx, http.MethodGet, api+"/rides?state=offered&limit=1000", nil, &page); err != nil {
			return err
		}
		calls := make([]call, len(page.Items))
		for i, o := range page.Items {
			calls[i] = c.accept(c.searching[o.RideID], c.drivers[o.DriverID], now)
		}
		if err := together(ctx, calls); err != nil {
			return err
		}
		more = page.NextCursor != ""
	}
	for _, j := range c.searching {
		// The round has ended these as no_driver, or their accounts could not ask again.
		if !j.givesUpAt.After(now) {
			c.spare = append(c.spare, j.passenger)
			c.decided(j)
		}
	}
	return nil
}

func (c *city) accept(j *journey, d *driver, now time.Time) call {
	metres := geo.Distance(d.at, j.Pickup)
	j.driver = d
	c.plan(j, now.Add(c.timeToDrive(metres)))
	*j.outcome = outcome{served: true, wait: j.nextStep.Sub(j.RequestedAt), emptyMetres: metres}
	c.decided(j)
	return func(ctx context.Context) error {
		return d.Do(ctx, http.MethodPost, api+"/rides/"+j.rideID+"/accept", nil, nil)
	}
}

func (c *city) decided(j *journey) {
	delete(c.searching, j.rideID)
	if c.options.Progress != nil {
		c.options.Progress()
	}
}
