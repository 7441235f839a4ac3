package assign_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/dispatch/assign"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
)

var centre = geo.Point{Lat: 40.75, Lon: -73.99}

func east(metres float64) geo.Point { return centre.Moved(0, metres) }

func smallProblem(t *rapid.T) assign.Problem {
	origin := rapid.SampledFrom([]geo.Point{centre, {Lat: -16.8, Lon: 180}, {Lat: 78.2, Lon: 15.6}}).Draw(t, "origin")
	// A coarse lattice makes ties and shared spots common; its pitch keeps pairs off the radius itself.
	pitch := rapid.SampledFrom([]float64{37, 173, 487}).Draw(t, "pitch")
	place := rapid.Custom(func(t *rapid.T) geo.Point {
		return origin.Moved(pitch*float64(rapid.IntRange(-6, 6).Draw(t, "north")), pitch*float64(rapid.IntRange(-6, 6).Draw(t, "east")))
	})
	rider := rapid.Custom(func(t *rapid.T) assign.Rider {
		return assign.Rider{
			At:       place.Draw(t, "at"),
			Priority: float64(rapid.IntRange(0, 5000).Draw(t, "priority")),
			Barred:   rapid.SliceOfN(rapid.IntRange(0, 6), 0, 3).Draw(t, "barred"),
			Radius:   rapid.SampledFrom([]float64{0, 0, 1000, 5000}).Draw(t, "radius"),
		}
	})
	return assign.Problem{
		Riders:  rapid.SliceOfN(rider, 0, 6).Draw(t, "riders"),
		Drivers: rapid.SliceOfN(place, 0, 7).Draw(t, "drivers"),
		Absent:  rapid.SliceOfN(rapid.IntRange(0, 6), 0, 1).Draw(t, "absent"),
		Radius:  3000,
	}
}

func allowed(p assign.Problem, rider, driver int) bool {
	return geo.Distance(p.Riders[rider].At, p.Drivers[driver]) <= cmp.Or(p.Riders[rider].Radius, p.Radius) &&
		!slices.Contains(p.Absent, driver) && !slices.Contains(p.Riders[rider].Barred, driver)
}

// outcome checks that pairs is a lawful answer, and scores it.
func outcome(t require.TestingT, p assign.Problem, pairs []int) (served int, cost float64) {
	require.Len(t, pairs, len(p.Riders))
	for rider, driver := range pairs {
		if driver == assign.Unassigned {
			continue
		}
		require.True(t, allowed(p, rider, driver), "rider %d may not have driver %d", rider, driver)
		require.Equal(t, rider, slices.Index(pairs, driver), "driver %d is given twice", driver)
		served++
		cost += geo.Distance(p.Riders[rider].At, p.Drivers[driver]) - p.Riders[rider].Priority
	}
	return served, cost
}

// bruteForce tries every answer for the riders from the given one on.
func bruteForce(p assign.Problem, rider int, taken uint) (served int, cost float64) {
	if rider == len(p.Riders) {
		return 0, 0
	}
	served, cost = bruteForce(p, rider+1, taken)
	for driver, at := range p.Drivers {
		if taken&(1<<driver) != 0 || !allowed(p, rider, driver) {
			continue
		}
		s, c := bruteForce(p, rider+1, taken|1<<driver)
		s, c = s+1, c+geo.Distance(p.Riders[rider].At, at)-p.Riders[rider].Priority
		if s > served || s == served && c < cost {
			served, cost = s, c
		}
	}
	return served, cost
}

func TestJointEqualsBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			p := smallProblem(t)
			served, cost := outcome(t, p, assign.Joint(p))
			wantServed, wantCost := bruteForce(p, 0, 0)
			require.Equal(t, wantServed, served)
			require.InDelta(t, wantCost, cost, 0.1)
		}
	})
}

func TestNearestGivesEachRiderTheClosestDriverLeft(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := smallProblem(t)
		pairs := assign.Nearest(p)
		outcome(t, p, pairs)
		for rider, got := range pairs {
			limit := math.Inf(1)
			if got != assign.Unassigned {
				limit = geo.Distance(p.Riders[rider].At, p.Drivers[got]) - 0.02
			}
			for driver, at := range p.Drivers {
				if allowed(p, rider, driver) && !slices.Contains(pairs[:rider], driver) {
					require.Greater(t, geo.Distance(p.Riders[rider].At, at), limit)
				}
			}
		}
	})
}

func TestJointSparesTheCrossingThatNearestMakes(t *testing.T) {
	t.Parallel()
	p := assign.Problem{
		Riders:  []assign.Rider{{At: east(0)}, {At: east(1000)}},
		Drivers: []geo.Point{east(600), east(-700)},
		Radius:  3000,
	}
	require.Equal(t, []int{0, 1}, assign.Nearest(p))
	require.Equal(t, []int{1, 0}, assign.Joint(p))
}

func TestPriorityOutweighsAsManyMetres(t *testing.T) {
	t.Parallel()
	lastDriverGoesTo := func(priority float64) []int {
		riders := []assign.Rider{{At: east(100)}, {At: east(300), Priority: priority}}
		return assign.Joint(assign.Problem{Riders: riders, Drivers: []geo.Point{centre}, Radius: 3000})
	}
	require.Equal(t, []int{0, assign.Unassigned}, lastDriverGoesTo(190))
	require.Equal(t, []int{assign.Unassigned, 0}, lastDriverGoesTo(210))
}

// scatter spreads riders and drivers evenly over squares of the given sides, in metres.
func scatter(riders int, riderSide float64, drivers int, driverSide float64) assign.Problem {
	random := rand.New(rand.NewPCG(1, 2))
	place := func(side float64) geo.Point {
		return centre.Moved((random.Float64()-0.5)*side, (random.Float64()-0.5)*side)
	}
	p := assign.Problem{Radius: 3000}
	for range riders {
		p.Riders = append(p.Riders, assign.Rider{At: place(riderSide), Priority: 300 * random.Float64()})
	}
	for range drivers {
		p.Drivers = append(p.Drivers, place(driverSide))
	}
	return p
}

func TestACrowdAtOneSpotIsServedInFull(t *testing.T) {
	t.Parallel()
	p := scatter(200, 0, 200, 4000)
	served, _ := outcome(t, p, assign.Joint(p))
	require.Equal(t, 200, served)
}

func TestALargeCrowdGetsTheNearestDriversAndTheLongestWaitingGoFirst(t *testing.T) {
	t.Parallel()
	p := scatter(300, 0, 500, 4000)
	var distances []float64
	for _, driver := range p.Drivers {
		distances = append(distances, geo.Distance(centre, driver))
	}
	slices.Sort(distances)
	var want float64
	for i, rider := range p.Riders {
		want += distances[i] - rider.Priority
	}
	served, cost := outcome(t, p, assign.Joint(p))
	require.Equal(t, 300, served)
	require.InDelta(t, want, cost, 1)

	p.Drivers = p.Drivers[:100]
	slices.SortFunc(p.Riders, func(a, b assign.Rider) int { return cmp.Compare(a.Priority, b.Priority) })
	pairs := assign.Joint(p)
	require.Equal(t, slices.Repeat([]int{assign.Unassigned}, 200), pairs[:200])
	require.NotContains(t, pairs[200:], assign.Unassigned)
}

func TestNobodyInASpreadOutCrowdGetsADriverFromBeyondTheRadius(t *testing.T) {
	t.Parallel()
	p := scatter(400, 250, 400, 7000)
	p.Riders[0].Barred = []int{1, 2, 3}
	served, _ := outcome(t, p, assign.Joint(p))
	wellWithin := slices.DeleteFunc(slices.Clone(p.Drivers), func(at geo.Point) bool { return geo.Distance(centre, at) > 2800 })
	require.GreaterOrEqual(t, served, len(wellWithin))
}

func TestNoSwapImprovesALargeAnswer(t *testing.T) {
	t.Parallel()
	p := scatter(150, 2000, 160, 2000)
	pairs := assign.Joint(p)
	metres := func(rider, driver int) float64 { return geo.Distance(p.Riders[rider].At, p.Drivers[driver]) }
	for a := range pairs {
		for b := range a {
			require.LessOrEqual(t, metres(a, pairs[a])+metres(b, pairs[b]), metres(a, pairs[b])+metres(b, pairs[a])+0.05)
		}
	}
}

func BenchmarkJoint(b *testing.B) {
	for _, c := range []struct {
		riders, drivers       int
		riderSide, driverSide float64
	}{
		{100, 1000, 30_000, 30_000},
		{1000, 10_000, 30_000, 30_000},
		{1000, 1000, 5000, 5000},
		{1000, 500, 5000, 5000},
		{1000, 10_000, 0, 5000},
		{1000, 1000, 0, 4000},
		{1000, 1000, 50, 4000},
		{1000, 1000, 300, 4000},
		{1000, 1000, 1000, 4000},
	} {
		p := scatter(c.riders, c.riderSide, c.drivers, c.driverSide)
		b.Run(fmt.Sprintf("%d riders in %.0f m, %d drivers in %.0f m", c.riders, c.riderSide, c.drivers, c.driverSide), func(b *testing.B) {
			for b.Loop() {
				assign.Joint(p)
			}
		})
	}
}
