package estimate_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/dispatch/estimate"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/dispatch/trips"
	"github.com/kerb/kerb/shared/internal/testenv"
)

var centre = geo.Point{Lat: -33.87, Lon: 151.21}

// northFrom is a journey of 3 km.
func northFrom(start geo.Point, hour int) estimate.Journey {
	return estimate.Journey{From: start, To: start.Moved(3000, 0), Hour: hour}
}

// teach learns trips that start within 200 m of j and go its way. Their detour
// and their speed along the straight line are within a tenth of those given.
func teach(m estimate.Model, count int, j estimate.Journey, detour, speed float64) {
	random := rand.New(rand.NewPCG(uint64(count), uint64(j.Hour)))
	about := func(value float64) float64 { return value * (0.9 + 0.2*random.Float64()) }
	for range count {
		north, east := 400*random.Float64()-200, 400*random.Float64()-200
		near := estimate.Journey{From: j.From.Moved(north, east), To: j.To.Moved(north, east), Hour: j.Hour}
		straight := geo.Distance(near.From, near.To)
		m.Learn(estimate.Trip{Journey: near, Metres: straight * about(detour), Seconds: straight / about(speed)})
	}
}

func requireAbout(t *testing.T, got estimate.Estimate, detour, speed float64) {
	t.Helper()
	require.True(t, got.Learned)
	require.InEpsilon(t, 3000*detour, got.Metres, 0.04)
	require.InEpsilon(t, 3000/speed, got.Seconds, 0.06)
}

func TestTooLittleHistoryGivesTheStraightLine(t *testing.T) {
	t.Parallel()
	m, here, elsewhere := estimate.Model{}, northFrom(centre, 8), northFrom(centre.Moved(0, 100_000), 8)
	teach(m, 19, here, 1.5, 8)
	got := m.Estimate(here)
	require.False(t, got.Learned)
	require.InDelta(t, 3000, got.Metres, 1)
	require.InDelta(t, 600, got.Seconds, 1)
	require.Equal(t, estimate.DefaultPace, got.ApproachPace)

	teach(m, 30, here, 1.5, 8)
	requireAbout(t, m.Estimate(here), 1.5, 8)
	require.False(t, m.Estimate(elsewhere).Learned, "one city teaches nothing about another")
}

func TestNearTripsCountMostAndTheRegionFillsIn(t *testing.T) {
	t.Parallel()
	m, town, bridge := estimate.Model{}, northFrom(centre, 8), northFrom(centre.Moved(0, 6000), 8)
	teach(m, 400, town, 1.2, 8)
	teach(m, 60, bridge, 2, 3)
	requireAbout(t, m.Estimate(town), 1.2, 8)
	requireAbout(t, m.Estimate(bridge), 2, 3)
	for _, unseen := range []geo.Point{centre.Moved(9000, 0), centre.Moved(-9000, 0), centre.Moved(0, -9000)} {
		got := m.Estimate(northFrom(unseen, 8))
		requireAbout(t, got, 1.2, 8)
		require.InEpsilon(t, 1.0/8, float64(got.ApproachPace), 0.06)
	}
}

func TestTheHourCountsWhereThereAreEnoughTrips(t *testing.T) {
	t.Parallel()
	m := estimate.Model{}
	teach(m, 300, northFrom(centre, 8), 1.3, 3)
	teach(m, 400, northFrom(centre, 23), 1.3, 9)
	before := m.Estimate(northFrom(centre, 14))
	teach(m, 2, northFrom(centre, 14), 1.3, 30)

	for _, start := range []geo.Point{centre, centre.Moved(0, 7000)} {
		requireAbout(t, m.Estimate(northFrom(start, 8)), 1.3, 3)
		requireAbout(t, m.Estimate(northFrom(start, 23)), 1.3, 9)
	}
	require.InEpsilon(t, before.Seconds, m.Estimate(northFrom(centre, 14)).Seconds, 0.15)
}

func TestAFewAbsurdTripsDoNotMoveAnEstimate(t *testing.T) {
	t.Parallel()
	m, j := estimate.Model{}, northFrom(centre, 8)
	teach(m, 100, j, 1.3, 6)
	before := m.Estimate(j)
	for _, impossible := range [][2]float64{{900_000, 80_000}, {1, 1}, {0, 0}, {math.Inf(1), math.NaN()}} {
		require.False(t, m.Learn(estimate.Trip{Journey: j, Metres: impossible[0], Seconds: impossible[1]}))
	}
	require.Equal(t, before, m.Estimate(j))

	teach(m, 5, j, 3.5, 0.5)
	require.InEpsilon(t, before.Metres, m.Estimate(j).Metres, 0.015)
	require.InEpsilon(t, before.Seconds, m.Estimate(j).Seconds, 0.03)
}

func size(m estimate.Model) (bytes int) {
	for key, tally := range m {
		bytes += len(key) + len(tally.Bytes())
	}
	return bytes
}

func TestAModelDoesNotGrowWithItsTrips(t *testing.T) {
	t.Parallel()
	few, many := estimate.Model{}, estimate.Model{}
	teach(few, 500, northFrom(centre, 8), 1.3, 6)
	teach(many, 5000, northFrom(centre, 8), 1.3, 6)
	require.Less(t, size(many), size(few)*3/2)
}

func TestLearningInAnyOrderAndInPartsThroughStorageGivesOneModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		origin := rapid.SampledFrom([]geo.Point{centre, {Lat: -16.8, Lon: 180}, {Lat: 84, Lon: 15}}).Draw(t, "origin")
		place := rapid.Custom(func(t *rapid.T) geo.Point {
			return origin.Moved(rapid.Float64Range(-3000, 3000).Draw(t, "north"), rapid.Float64Range(-3000, 3000).Draw(t, "east"))
		})
		all := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) estimate.Trip {
			j := estimate.Journey{From: place.Draw(t, "from"), To: place.Draw(t, "to"), Hour: rapid.IntRange(7, 8).Draw(t, "hour")}
			return estimate.Trip{Journey: j, Metres: rapid.Float64Range(0, 9000).Draw(t, "metres"), Seconds: rapid.Float64Range(0, 2000).Draw(t, "seconds")}
		}), 1, 40).Draw(t, "trips")

		whole, stored := estimate.Model{}, estimate.Model{}
		for _, trip := range all {
			whole.Learn(trip)
		}
		for _, trip := range slices.Backward(all) {
			part := estimate.Model{}
			part.Learn(trip)
			stored.Merge(part)
		}
		require.Len(t, stored, len(whole))
		atHand := estimate.Model{}
		for _, key := range all[0].Keys() {
			tally, err := estimate.ParseTally(stored[key].Bytes())
			require.NoError(t, err)
			require.Equal(t, whole[key].Bytes(), tally.Bytes())
			require.LessOrEqual(t, len(key), 64)
			atHand[key] = tally
		}
		require.Equal(t, whole.Estimate(all[0].Journey), atHand.Estimate(all[0].Journey))
	})
}

func TestOneHourOfNewYorkPredictsTheNextHoursFares(t *testing.T) {
	t.Parallel()
	source, err := os.Open(testenv.SharedData(t, "nyc-taxi-2013-03-01.csv"))
	require.NoError(t, err)
	defer func() { _ = source.Close() }()
	file, err := trips.ReadMeasured(source, "")
	require.NoError(t, err)

	defaultFare := func(metres, seconds float64) float64 { return max(5, 2.5+1.5*metres/1000+0.3*seconds/60) }
	m := estimate.Model{}
	var errors, sizes []float64
	for _, past := range file.Trips {
		j := estimate.Journey{From: past.Pickup, To: past.Dropoff, Hour: past.RequestedAt.Hour()}
		if j.Hour == 8 {
			m.Learn(estimate.Trip{Journey: j, Metres: past.Metres, Seconds: past.Duration.Seconds()})
			continue
		}
		guess := m.Estimate(j)
		off := defaultFare(float64(guess.Metres), float64(guess.Seconds))/defaultFare(past.Metres, past.Duration.Seconds()) - 1
		errors, sizes = append(errors, off), append(sizes, math.Abs(off))
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	t.Logf("%d trips: median error %.1f%%, bias %.1f%%; %d tallies in %d bytes", len(errors), 100*median(sizes), 100*median(errors), len(m), size(m))
	require.LessOrEqual(t, median(sizes), 0.095)
	require.InDelta(t, 0, median(errors), 0.03)
}
