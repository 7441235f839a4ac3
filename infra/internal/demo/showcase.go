package demo

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/kerb/kerb/shared/client"
)

const (
	showcaseDrivers    = 14
	showcasePassengers = 8
	// stride is how far a car goes each second, in degrees: about 25 m.
	stride = 0.00025
	// spread is how far from the centre people are, in degrees: about 1.3 km.
	spread = 0.012
)

var centre = point{Lat: 40.745, Lon: -73.985}

// Showcase is a small fleet on a stack with sample data.
type Showcase struct {
	drivers, passengers []*client.Client
	admin               *client.Client
}

// NewShowcase adds the sample data, unless an earlier run has, and logs the
// fleet in.
func NewShowcase(ctx context.Context, url, adminToken string) (*Showcase, error) {
	// The same in every run on this data, and no easier to guess than the key.
	password := fmt.Sprintf("%x", sha256.Sum256([]byte("demo "+adminToken)))
	admin := client.New(url, adminToken)
	s := &Showcase{admin: admin}
	var err error
	if s.drivers, s.passengers, err = signUpFleet(ctx, url, password, showcaseDrivers, showcasePassengers); err != nil {
		return nil, err
	}
	if err := send(ctx, admin, http.MethodGet, appPath, nil); !hasStatus(err, http.StatusNotFound) {
		return s, err
	}
	owner, err := signUp(ctx, url, "console", 1, password)
	if err != nil {
		return nil, err
	}
	if err := seedQueue(ctx, url, owner, admin); err != nil {
		return nil, err
	}
	return s, seedShop(ctx, admin, s.passengers)
}

// Run keeps the fleet moving, and its events consumed, until ctx ends.
func (s *Showcase) Run(ctx context.Context) {
	var actors []func(context.Context) error
	for _, driver := range s.drivers {
		actors = append(actors, (&car{api: driver, at: somewhere(), heading: somewhere()}).move)
	}
	for _, passenger := range s.passengers {
		actors = append(actors, func(ctx context.Context) error { return hail(ctx, passenger) })
	}
	actors = append(actors, func(ctx context.Context) error {
		return s.admin.Subscription("billing", "rides").Consume(ctx, func(context.Context, client.Delivery) error { return nil }, client.ConsumeOptions{})
	})
	_ = inParallel(ctx, len(actors), func(ctx context.Context, i int) error {
		for pause(ctx, time.Second) == nil {
			// People at the console may cancel a ride or disable an actor.
			if err := actors[i](ctx); err != nil {
				slog.DebugContext(ctx, "a demo actor was refused", "error", err)
			}
		}
		return nil
	})
}

func somewhere() point {
	return point{centre.Lat + spread*(2*rand.Float64()-1), centre.Lon + spread*(2*rand.Float64()-1)}
}

// hail now and then asks for a ride, if the passenger has none.
func hail(ctx context.Context, passenger *client.Client) error {
	if rand.N(10) > 0 {
		return nil
	}
	if _, err := requestRide(ctx, passenger, somewhere(), somewhere()); !hasStatus(err, http.StatusConflict) {
		return err
	}
	return nil
}

// car is a driver who cruises, takes every offer, and drives in straight lines.
type car struct {
	api         *client.Client
	at, heading point
}

// move is one second of the car's life.
func (c *car) move(ctx context.Context) error {
	c.at = c.at.toward(c.heading, stride/max(stride, math.Hypot(c.heading.Lat-c.at.Lat, c.heading.Lon-c.at.Lon)))
	near := func(p point) bool { return math.Hypot(p.Lat-c.at.Lat, p.Lon-c.at.Lon) < stride/2 }
	ride, err := report(ctx, c.api, c.at)
	switch {
	case err != nil:
	case ride == nil:
		if near(c.heading) {
			c.heading = somewhere()
		}
		err = setStatus(ctx, c.api, "ready")
	case ride.State == "offered":
		_, err = ride.step(ctx, c.api, "accept")
	case ride.State == "accepted":
		if c.heading = ride.Pickup; near(c.heading) {
			_, err = ride.step(ctx, c.api, "start")
		}
	default:
		if c.heading = ride.Dropoff; near(c.heading) {
			_, err = ride.step(ctx, c.api, "finish")
		}
	}
	return err
}

// seedQueue leaves a subscription that keeps up, and one with a backlog.
func seedQueue(ctx context.Context, url string, owner, admin *client.Client) error {
	app, err := openApp(ctx, url, owner, admin)
	if err != nil {
		return err
	}
	_, ridesErr := subscribe(ctx, app, object{"name": "rides", "topic": "kerb/rides", "mode": "pull"})
	_, archiveErr := subscribe(ctx, app, object{
		"name": "archive", "topic": "billing/invoices", "mode": "pull", "ack_timeout_seconds": 1, "max_redeliveries": 0,
	})
	invoices := make([]client.Message, 12)
	for i := range invoices {
		invoices[i] = client.Message{Content: fmt.Appendf(nil, `{"invoice": %d}`, 1001+i), ContentType: "application/json"}
	}
	_, publishErr := app.Topic("billing", "invoices").PublishBatch(ctx, invoices)
	return errors.Join(ridesErr, archiveErr, publishErr, consent(ctx, admin),
		// Pulled and never acknowledged, these become dead letters.
		send(ctx, app, http.MethodPost, appPath+"/subscriptions/archive/pull", object{"max": 3}),
		// This one waits in the admin's approval list.
		send(ctx, owner, http.MethodPost, "/v1/mq/apps", object{"app_id": "loyalty"}))
}

// seedShop leaves a stocked city with a tile for each category, and some orders.
func seedShop(ctx context.Context, admin *client.Client, buyers []*client.Client) error {
	s, err := openShop(ctx, admin, "Sample City", sampleGroceries)
	if err != nil {
		return err
	}
	var categories []string
	members := map[string][]int64{}
	for _, p := range s.products {
		category := p.Categories[0]
		if members[category] = append(members[category], p.ID); len(members[category]) == 1 {
			categories = append(categories, category)
		}
	}
	for order, category := range categories {
		tile, err := call[struct {
			ID int64 `json:"tile_id"`
		}](ctx, admin, http.MethodPost, s.path+"/tiles", object{"tile_name": category, "tile_type": 2, "tile_order": order + 1})
		if err != nil {
			return err
		}
		if err := send(ctx, admin, http.MethodPut, fmt.Sprintf("/v1/catalog/tiles/%d/products", tile.ID), object{"city_product_ids": members[category]}); err != nil {
			return err
		}
	}
	for i, buyer := range buyers {
		order, err := s.order(ctx, buyer, s.products[i].Specs[0].ID)
		if err == nil && i%3 > 0 {
			err = send(ctx, admin, http.MethodPost, order+"/paid", nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
