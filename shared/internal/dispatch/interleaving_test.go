package dispatch_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/dispatch"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// Bursts of random calls run at once, among rounds, jumps of the clock, logins
// and flushes. The seed fixes the calls; the scheduler picks their interleaving.
func TestRandomInterleavingsNeverDoubleBookAndAlwaysSettle(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &world{city: newCity(t), random: rand.New(rand.NewPCG(seed, 0))}
			for range 3 {
				w.drivers, w.passengers = append(w.drivers, w.register("driver").readyAt(centre)), append(w.passengers, w.register("passenger"))
			}
			// The scheduler decides how soon rides have ended in both ways.
			const endings = `SELECT COUNT(DISTINCT state) FROM OBO_TABLE_ORDER WHERE state IN ('finished', 'cancelled')`
			for bursts := 0; bursts < 80 || w.count(endings) < 2; bursts++ {
				require.Less(t, bursts, 800, "no ride was finished, or none was cancelled")
				w.burst(w.randomCall)
				w.round()
				w.check()
			}
		})
	}
}

type world struct {
	*city
	random              *rand.Rand
	drivers, passengers []*person
	open                []dispatch.Ride // as of the last check
}

func (w *world) oneOf(people []*person) *person { return people[w.random.IntN(len(people))] }

func (w *world) everyone() []*person { return slices.Concat(w.drivers, w.passengers) }

func (w *world) burst(randomCall func(logins *[]*person) func() testenv.Response) {
	calls := make([]func() testenv.Response, 6)
	var logins []*person
	for i := range calls {
		calls[i] = randomCall(&logins)
	}
	replies := atOnce(calls...)
	for _, reply := range replies {
		require.Less(w.t, reply.Status, http.StatusInternalServerError, "%s", reply.Body)
	}
	for _, p := range logins {
		p.Client = w.nobody.As(p.token)
	}
	for _, p := range w.everyone() {
		if p.field("user_id") == "" && w.random.IntN(2) == 0 {
			p.login()
		}
	}
}

// randomCall notes in logins whoever it logs in again, since the rest of the burst keeps their old token.
func (w *world) randomCall(logins *[]*person) func() testenv.Response {
	driver, passenger, anyone := w.oneOf(w.drivers), w.oneOf(w.passengers), w.oneOf(w.everyone())
	at := east(float64(w.random.IntN(1000)))
	quietly := func(do func() error) func() testenv.Response {
		return func() testenv.Response {
			if err := do(); err != nil {
				return testenv.Response{Status: http.StatusInternalServerError, Body: []byte(err.Error())}
			}
			return testenv.Response{}
		}
	}
	switch roll := w.random.IntN(200); {
	case roll < 1:
		return quietly(func() error { w.RedisServer.Flush(w.t); return nil })
	case roll < 2:
		return func() testenv.Response { return anyone.Post("/v1/auth/logout", nil) }
	case roll < 4 && !slices.Contains(*logins, anyone):
		*logins = append(*logins, anyone)
		return func() testenv.Response {
			twin := person{city: w.city, role: anyone.role, name: anyone.name}
			twin.login()
			anyone.token = twin.token
			return testenv.Response{}
		}
	case roll < 14:
		jump := []time.Duration{time.Second, offerTime, offerTime, silence}[w.random.IntN(4)]
		return quietly(func() error { w.pass(jump); return nil })
	case roll < 30:
		return quietly(func() error { return w.Run(w.t.Context(), "dispatch-match") })
	case roll < 60:
		return func() testenv.Response { return driver.Put(api+"/location", at) }
	case roll < 80:
		return func() testenv.Response { return driver.Put(api+"/status", object{"status": "ready"}) }
	case roll < 86:
		status := []string{"idle", "idle", "error"}[w.random.IntN(3)]
		return func() testenv.Response { return anyone.Put(api+"/status", object{"status": status}) }
	case roll < 105:
		return func() testenv.Response { return passenger.tryToPick(driver) }
	case roll < 120 || len(w.open) == 0:
		return func() testenv.Response { return passenger.Post(api+"/rides", journey(at)) }
	}
	ride := w.open[w.random.IntN(len(w.open))]
	step := map[dispatch.State]string{dispatch.Accepted: "start", dispatch.Started: "finish"}[ride.State]
	if w.random.IntN(4) == 0 {
		step = []string{"accept", "start", "finish", "decline", "decline", "cancel"}[w.random.IntN(6)]
	}
	step = cmp.Or(step, "accept")
	if i := slices.IndexFunc(w.drivers, func(p *person) bool { return p.rides(ride) }); i >= 0 && w.random.IntN(8) > 0 {
		anyone = w.drivers[i]
	} else if w.random.IntN(2) == 0 {
		return func() testenv.Response { return anyone.Get(api + "/status") }
	} else if anyone.role == "passenger" {
		step = "cancel"
	}
	return func() testenv.Response { return anyone.try(step, ride.RideID) }
}

func (p *person) rides(r dispatch.Ride) bool {
	return r.PassengerID == p.id || r.DriverID != nil && *r.DriverID == p.id
}

// check compares the hashes and the geo set, as they lie in Redis, with the rides in MySQL.
func (w *world) check() {
	rides := testenv.Decode[cursor.Page[dispatch.Ride]](w.admin.Get(api + "/rides?limit=1000").Expect(http.StatusOK)).Items
	w.open = slices.DeleteFunc(rides, func(r dispatch.Ride) bool { return r.EndedAt != nil })
	statuses := map[string]map[dispatch.State]string{
		"driver":    {"": "idle ready", dispatch.Offered: "ready", dispatch.Accepted: "catching", dispatch.Started: "driving"},
		"passenger": {"": "idle", dispatch.Searching: "waiting", dispatch.Offered: "waiting", dispatch.Accepted: "waiting", dispatch.Started: "traveling"},
	}
	var free []string
	for _, p := range w.everyone() {
		own := slices.DeleteFunc(slices.Clone(w.open), func(r dispatch.Ride) bool { return !p.rides(r) })
		require.LessOrEqual(w.t, len(own), 1, "%s has two open rides", p.name)
		ride, status := append(own, dispatch.Ride{})[0], p.field("status")
		if status == "" {
			continue
		}
		silent := w.now().Sub(p.lastReport()) >= silence
		if excused := p.field("fault") != "" || p.role == "driver" && ride.AcceptedAt != nil && silent; status != "error" || !excused {
			require.Contains(w.t, statuses[p.role][ride.State], status, "%s on a ride that is %q", p.name, ride.State)
		}
		if p.role != "driver" {
			continue
		}
		if i := slices.IndexFunc(w.passengers, func(p *person) bool { return p.rides(ride) }); i < 0 {
			require.Equal(w.t, "NONE", p.field("passenger"))
		} else if w.passengers[i].field("status") != "" {
			require.Equal(w.t, w.passengers[i].sessionID(), p.field("passenger"))
		}
		if status == "ready" && len(own) == 0 && !silent {
			free = append(free, p.key())
		}
	}
	require.ElementsMatch(w.t, free, w.members(driverSet))
}

func (p *person) lastReport() time.Time {
	position := p.field("position")
	var millis int64
	_, _ = fmt.Sscan(position[strings.LastIndex(position, ",")+1:], &millis) // With no position, it stays 0.
	return time.UnixMilli(millis)
}
