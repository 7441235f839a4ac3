package geo

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func anyPoint() *rapid.Generator[Point] {
	return rapid.Custom(func(t *rapid.T) Point {
		lon := rapid.OneOf(rapid.Float64Range(-180, 180), rapid.Float64Range(179.9, 180))
		return Point{Lat: rapid.Float64Range(-85, 85).Draw(t, "lat"), Lon: lon.Draw(t, "lon")}
	})
}

func TestDistanceShrinksEastwardsWithLatitude(t *testing.T) {
	t.Parallel()
	require.InDelta(t, 843, Distance(Point{40.75, -73.99}, Point{40.75, -73.98}), 0.5)
	require.InDelta(t, 1112, Distance(Point{40.75, -73.99}, Point{40.76, -73.99}), 0.5)
	require.InDelta(t, 222, Distance(Point{0, 179.999}, Point{0, -179.999}), 0.5)
}

func TestCheckRefusesWhatIsNotAPlace(t *testing.T) {
	t.Parallel()
	require.ErrorIs(t, Point{116, 40}.Check(), ErrLatitude)
	require.ErrorIs(t, Point{-86, 40}.Check(), ErrLatitude)
	require.ErrorIs(t, Point{math.NaN(), 40}.Check(), ErrLatitude)
	require.ErrorIs(t, Point{40, 181}.Check(), ErrLongitude)
	require.ErrorIs(t, Point{}.Check(), ErrNullIsland)
	require.NoError(t, Point{51.48, 0}.Check(), "Greenwich")
	require.NoError(t, Point{0, 32.5}.Check(), "the equator")
}

func TestSnapStaysNearAndHidesSmallMoves(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := anyPoint().Draw(t, "point")
		require.LessOrEqual(t, Distance(p, p.Snap()), SnapError)
	})
	crossing := Point{40.75, -73.99}.Snap()
	require.Equal(t, crossing, crossing.Moved(45, -45).Snap())
	require.InDelta(t, 100, Distance(crossing, crossing.Moved(0, 55).Snap()), 0.2)
}

func TestChordAgreesWithDistanceInACity(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		a := anyPoint().Draw(t, "point")
		b := a.Moved(rapid.Float64Range(-9000, 9000).Draw(t, "north"), rapid.Float64Range(-9000, 9000).Draw(t, "east"))
		require.InDelta(t, Distance(a, b), a.Vector().Chord(b.Vector()), 0.01)
	})
}

func TestFromScoreReadsWhatRedisStores(t *testing.T) {
	t.Parallel()
	// The score that GEOADD gives Palermo.
	require.Less(t, Distance(Point{38.115556, 13.361389}, FromScore(3479099956230698)), 0.5)
}

func TestCoverHoldsEveryPointInReachOnce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		centre := anyPoint().Draw(t, "centre")
		p := centre.Moved(rapid.Float64Range(-2990, 2990).Draw(t, "north"), rapid.Float64Range(-2990, 2990).Draw(t, "east"))
		box := Around(centre, 3000)
		require.True(t, box.Contains(p))

		score := spread(gridIndex(p.Lat, MaxLat)) | spread(gridIndex(p.Lon, 180))<<1
		holding := slices.DeleteFunc(Cover(box, Around(p, 500)), func(s Scores) bool { return score < s.Min || score > s.Max })
		require.Len(t, holding, 1)
	})
}
