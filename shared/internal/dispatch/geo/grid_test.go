package geo_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/dispatch/geo"
)

func TestAGridsCellsHoldTheirPointsAndCoverACircle(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.SampledFrom([]float64{100, 500, 32_000}).Draw(t, "side")
		grid := geo.Grid(side)
		lon := rapid.OneOf(rapid.Float64Range(-180, 180), rapid.SampledFrom([]float64{-180, 179.9999, 180})).Draw(t, "lon")
		p := geo.Point{Lat: rapid.Float64Range(-80, 80).Draw(t, "lat"), Lon: lon}
		centre := grid.Centre(grid.Cell(p))
		require.Less(t, geo.Distance(p, centre), 0.72*side)
		require.Equal(t, grid.Cell(p), grid.Cell(centre))

		offset := rapid.Float64Range(-side, side)
		near := p.Moved(offset.Draw(t, "north"), offset.Draw(t, "east"))
		require.Contains(t, grid.Around(p, 1.5*side), grid.Cell(near))
	})
}

func TestClustersKeepNeighboursTogetherAndCitiesApart(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const gap = 6000
		first := geo.Point{Lat: rapid.Float64Range(-70, 70).Draw(t, "lat"), Lon: rapid.SampledFrom([]float64{-74, 13.4, 180}).Draw(t, "lon")}
		step := rapid.Float64Range(-0.7*gap, 0.7*gap)
		second := first.Moved(step.Draw(t, "north"), step.Draw(t, "east"))
		third := second.Moved(step.Draw(t, "north again"), step.Draw(t, "east again"))
		elsewhere := first.Moved(8*gap, 0)
		require.Equal(t, [][]int{{0, 2, 3}, {1}}, geo.Clusters([]geo.Point{first, elsewhere, third, second}, gap))
	})
}
