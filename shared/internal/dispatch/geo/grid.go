package geo

import (
	"math"
	"strconv"
)

// Grid cuts the Earth into cells that are about square, with sides of so many metres.
type Grid float64

// Cell is one cell of a Grid.
type Cell struct{ Row, Column int }

// Cell returns the cell that holds p.
func (g Grid) Cell(p Point) Cell { return g.cellInRow(g.row(p.Lat), p.Lon) }

// Centre returns the middle of a cell, to six decimals.
func (g Grid) Centre(c Cell) Point {
	lon := (float64(c.Column)+0.5)*360/float64(g.columns(c.Row)) - 180
	return Point{Lat: math.Round(g.middleOfRow(c.Row)*1e6) / 1e6, Lon: math.Round(lon*1e6) / 1e6}
}

// Around returns the cells that overlap the box around a circle.
func (g Grid) Around(p Point, radius float64) []Cell {
	box := Around(p, radius)
	var cells []Cell
	for row := g.row(box.MinLat); row <= g.row(box.MaxLat); row++ {
		cell, last := g.cellInRow(row, box.MinLon), g.cellInRow(row, box.MaxLon)
		for ; cell != last; cell.Column = (cell.Column + 1) % g.columns(row) {
			cells = append(cells, cell)
		}
		cells = append(cells, last)
	}
	return cells
}

// String gives the row and the column, for use in a key.
func (c Cell) String() string { return strconv.Itoa(c.Row) + "," + strconv.Itoa(c.Column) }

func (g Grid) row(lat float64) int { return int(math.Floor(lat / Degrees(float64(g)))) }

func (g Grid) middleOfRow(row int) float64 { return (float64(row) + 0.5) * Degrees(float64(g)) }

// columns is a whole number, so that no cell spans the antimeridian.
func (g Grid) columns(row int) int {
	return max(1, int(360*math.Cos(g.middleOfRow(row)*radians)/Degrees(float64(g))))
}

func (g Grid) cellInRow(row int, lon float64) Cell {
	columns := g.columns(row)
	return Cell{Row: row, Column: int((lon+180)/360*float64(columns)) % columns}
}

// Bearing is the direction from a to b, in degrees clockwise from north, from 0
// to 360. It is meant for distances within a city.
func Bearing(a, b Point) float64 {
	east := wrap(b.Lon-a.Lon) * math.Cos(a.Lat*radians)
	return math.Mod(math.Atan2(east, b.Lat-a.Lat)/radians+360, 360)
}
