package geo

import (
	"cmp"
	"math"
	"slices"
)

// A member of a Redis geo set is scored by a 52-bit geohash: the bits of its
// row and column in a 2^26 by 2^26 grid, interleaved. All members within one
// coarser cell therefore form one range of scores, and reading such ranges
// fetches each member of a region once, however many riders are near it.
const hashBits = 26

// Box is a region between two latitudes and two longitudes. MinLon above
// MaxLon means that it spans the antimeridian.
type Box struct{ MinLat, MinLon, MaxLat, MaxLon float64 }

// Around returns a box that holds everything within radius metres of p.
func Around(p Point, radius float64) Box {
	south, north := p.Lat-Degrees(radius), p.Lat+Degrees(radius)
	width := Degrees(radius) / math.Cos(max(math.Abs(south), math.Abs(north))*radians)
	return Box{MinLat: south, MinLon: wrap(p.Lon - width), MaxLat: north, MaxLon: wrap(p.Lon + width)}
}

// Contains reports whether p is in the box or on its edge.
func (b Box) Contains(p Point) bool {
	if p.Lat < b.MinLat || p.Lat > b.MaxLat {
		return false
	}
	if b.MinLon > b.MaxLon {
		return p.Lon >= b.MinLon || p.Lon <= b.MaxLon
	}
	return p.Lon >= b.MinLon && p.Lon <= b.MaxLon
}

// Scores is a range of geo set scores, both ends included.
type Scores struct{ Min, Max uint64 }

// Cover returns disjoint ranges that hold the score of every point in the
// boxes, and of some points near them.
func Cover(boxes ...Box) []Scores {
	var cells []Scores
	for _, b := range boxes {
		if b.MinLon > b.MaxLon {
			cells = appendCells(cells, Box{b.MinLat, b.MinLon, b.MaxLat, 180})
			b.MinLon = -180
		}
		cells = appendCells(cells, b)
	}
	slices.SortFunc(cells, func(a, b Scores) int { return cmp.Compare(a.Min, b.Min) })
	merged := cells[:0]
	for _, cell := range cells {
		if last := len(merged) - 1; last >= 0 && cell.Min <= merged[last].Max+1 {
			merged[last].Max = max(merged[last].Max, cell.Max)
		} else {
			merged = append(merged, cell)
		}
	}
	return merged
}

// appendCells covers b with the smallest cells of which at most four fit across it.
func appendCells(cells []Scores, b Box) []Scores {
	south, north := gridIndex(b.MinLat, MaxLat), gridIndex(b.MaxLat, MaxLat)
	west, east := gridIndex(b.MinLon, 180), gridIndex(b.MaxLon, 180)
	coarse := 0
	for south <= north && (north-south > 3 || east-west > 3) {
		south, north, west, east = south/2, north/2, west/2, east/2
		coarse += 2
	}
	for row := south; row <= north; row++ {
		for column := west; column <= east; column++ {
			cell := spread(row) | spread(column)<<1
			cells = append(cells, Scores{Min: cell << coarse, Max: (cell+1)<<coarse - 1})
		}
	}
	return cells
}

// FromScore returns the place of a geo set member, to within half a metre.
func FromScore(score uint64) Point {
	centre := func(index uint64, limit float64) float64 {
		return (float64(index)+0.5)/(1<<hashBits)*2*limit - limit
	}
	return Point{Lat: centre(gather(score), MaxLat), Lon: centre(gather(score>>1), 180)}
}

func gridIndex(degrees, limit float64) uint64 {
	index := (degrees + limit) / (2 * limit) * (1 << hashBits)
	return uint64(min(max(index, 0), 1<<hashBits-1))
}

// spread moves bit i of v to bit 2i.
func spread(v uint64) uint64 {
	v = (v | v<<16) & 0x0000ffff0000ffff
	v = (v | v<<8) & 0x00ff00ff00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f0f0f0f0f
	v = (v | v<<2) & 0x3333333333333333
	return (v | v<<1) & 0x5555555555555555
}

// gather undoes spread, and ignores the odd bits.
func gather(v uint64) uint64 {
	v &= 0x5555555555555555
	v = (v | v>>1) & 0x3333333333333333
	v = (v | v>>2) & 0x0f0f0f0f0f0f0f0f
	v = (v | v>>4) & 0x00ff00ff00ff00ff
	v = (v | v>>8) & 0x0000ffff0000ffff
	return (v | v>>16) & 0x00000000ffffffff
}
