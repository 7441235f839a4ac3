package hints_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/dispatch/hints"
)

// east is the centre of the cell that is about so many metres east of the town's middle.
func east(metres float64) geo.Point {
	return hints.Grid.Centre(hints.Grid.Cell(geo.Point{Lat: 48.85, Lon: 2.35}.Moved(0, metres)))
}

func cell(metres float64) geo.Cell { return hints.Grid.Cell(east(metres)) }

func parked(count int, at geo.Point) []geo.Point { return slices.Repeat([]geo.Point{at}, count) }

func sentTo(plan map[int]geo.Point) map[geo.Point]int {
	counts := map[geo.Point]int{}
	for _, to := range plan {
		counts[to]++
	}
	return counts
}

func TestDriversAreSharedOutAsTheRequestsAre(t *testing.T) {
	t.Parallel()
	demand := hints.Demand{cell(-1500): 30, cell(1500): 10}
	require.Equal(t, map[geo.Point]int{east(-1500): 6, east(1500): 2}, sentTo(hints.Plan(demand, parked(8, east(0)))))
	require.Equal(t, map[geo.Point]int{east(-1500): 30, east(1500): 10}, sentTo(hints.Plan(demand, parked(500, east(0)))),
		"no cell gets more drivers than it had requests")
	require.Empty(t, hints.Plan(demand, slices.Concat(parked(6, east(-1500)), parked(2, east(1500)))), "those who are well placed stay")
}

func TestACityWithoutDriversDoesNotShrinkAnothersShares(t *testing.T) {
	t.Parallel()
	demand := hints.Demand{cell(1000): 5, cell(200_000): 5000}
	require.Equal(t, map[geo.Point]int{east(1000): 5}, sentTo(hints.Plan(demand, parked(5, east(0)))))
}

func TestACellIsPublicOnlyOnceThreeDifferentRidersHaveAskedThere(t *testing.T) {
	t.Parallel()
	requests := append(slices.Repeat([]hints.Request{{At: east(0), RiderID: 1}}, 9), hints.Request{At: east(0), RiderID: 2})
	require.Empty(t, hints.PublicDemand(requests))
	require.Equal(t, hints.Demand{cell(0): 3}, hints.PublicDemand(append(requests, hints.Request{At: east(0).Moved(90, 90), RiderID: 3})))
}

func TestAHintIsTheCentreOfACellInReachThatHasRoom(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		place := rapid.Custom(func(t *rapid.T) geo.Point {
			return east(0).Moved(rapid.Float64Range(-4000, 4000).Draw(t, "north"), rapid.Float64Range(-9000, 9000).Draw(t, "east"))
		})
		demand := hints.Demand(rapid.MapOfN(rapid.Map(place, hints.Grid.Cell), rapid.IntRange(3, 9), 0, 6).Draw(t, "demand"))
		drivers := rapid.SliceOfN(place, 0, 60).Draw(t, "drivers")
		plan := hints.Plan(demand, drivers)
		require.Equal(t, plan, hints.Plan(demand, drivers))

		after := map[geo.Cell]int{}
		for i, at := range drivers {
			if to, sent := plan[i]; sent {
				require.Equal(t, hints.Grid.Centre(hints.Grid.Cell(to)), to)
				require.NotEqual(t, hints.Grid.Cell(at), hints.Grid.Cell(to))
				require.LessOrEqual(t, geo.Distance(at, to), hints.Reach+0.1)
				at = to
			}
			after[hints.Grid.Cell(at)]++
		}
		for to := range sentTo(plan) {
			require.LessOrEqual(t, after[hints.Grid.Cell(to)], demand[hints.Grid.Cell(to)])
		}
	})
}
