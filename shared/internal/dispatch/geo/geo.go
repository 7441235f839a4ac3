// Package geo measures the Earth as Redis does: a sphere, between the
// latitudes that a geo set can hold. It does no I/O.
package geo

import (
	"errors"
	"math"
)

// MaxLat is the highest latitude that a Redis geo set accepts.
const MaxLat = 85.05112878

const (
	earthRadius     = 6372797.560856 // metres; the figure that Redis uses
	radians         = math.Pi / 180
	metresPerDegree = earthRadius * radians
	gridSize        = 100.0 // metres
)

// SnapError is the farthest that Snap moves a point, in metres.
const SnapError = 72.0

// Reasons why a point is not a place.
var (
	ErrLatitude   = errors.New("must be between -85.05 and 85.05; are lat and lon swapped?")
	ErrLongitude  = errors.New("must be between -180 and 180")
	ErrNullIsland = errors.New("lat and lon are both 0, which is what a receiver reports without a fix")
)

// Point is a place in WGS-84 degrees.
type Point struct {
	Lat float64 `json:"lat"`
	Lon float64 `json:"lon"`
}

// Check says why p can't be a real position, if it can't.
func (p Point) Check() error {
	switch {
	case math.IsNaN(p.Lat) || math.Abs(p.Lat) > 85.05:
		return ErrLatitude
	case math.IsNaN(p.Lon) || math.Abs(p.Lon) > 180:
		return ErrLongitude
	case p == Point{}:
		return ErrNullIsland
	}
	return nil
}

// Distance is the length in metres of the shortest way from a to b.
func Distance(a, b Point) float64 {
	north := math.Sin((b.Lat - a.Lat) * radians / 2)
	east := math.Sin((b.Lon - a.Lon) * radians / 2)
	h := north*north + math.Cos(a.Lat*radians)*math.Cos(b.Lat*radians)*east*east
	return 2 * earthRadius * math.Asin(math.Sqrt(min(h, 1)))
}

// Moved returns the point so many metres north and east of p. It is meant for
// distances within a city.
func (p Point) Moved(north, east float64) Point {
	return Point{
		Lat: p.Lat + north/metresPerDegree,
		Lon: wrap(p.Lon + east/(metresPerDegree*math.Cos(p.Lat*radians))),
	}
}

// Snap returns the nearest crossing of a fixed 100 m grid. The width of a
// column depends on the snapped latitude alone, so that the result gives away
// nothing about where in its cell p lies.
func (p Point) Snap() Point {
	const latStep = gridSize / metresPerDegree
	lat := math.Round(p.Lat/latStep) * latStep
	lonStep := latStep / math.Cos(lat*radians)
	lon := wrap(math.Round(p.Lon/lonStep) * lonStep)
	return Point{Lat: math.Round(lat*1e6) / 1e6, Lon: math.Round(lon*1e6) / 1e6}
}

// Degrees converts a north-south distance in metres to degrees of latitude.
func Degrees(metres float64) float64 { return metres / metresPerDegree }

// Vector is a point in space, in metres from the Earth's centre.
type Vector struct{ x, y, z float64 }

// Vector prepares p for measuring against many other points.
func (p Point) Vector() Vector {
	sinLat, cosLat := math.Sincos(p.Lat * radians)
	sinLon, cosLon := math.Sincos(p.Lon * radians)
	return Vector{earthRadius * cosLat * cosLon, earthRadius * cosLat * sinLon, earthRadius * sinLat}
}

// Chord is the straight distance from v to w. It needs no trigonometry, and is
// within a centimetre of Distance up to 20 km.
func (v Vector) Chord(w Vector) float64 {
	x, y, z := v.x-w.x, v.y-w.y, v.z-w.z
	return math.Sqrt(x*x + y*y + z*z)
}

func wrap(lon float64) float64 {
	if math.Abs(lon) <= 180 {
		return lon
	}
	return math.Remainder(lon, 360)
}
