package pricelist

import (
	"fmt"
	"slices"
	"strings"
)

// MaxTitleRows is how many rows with text may stand above the header.
const MaxTitleRows = 30

// listScore is the least score of a header that has both a price or stock and something to hang it on.
const listScore = 3

// table is a sheet whose header has been found.
type table struct {
	sheet     Sheet
	separator string // empty in a workbook
	header    Line
	columns   []string // the header's cells, each made into a name of its own
	score     int      // how much of the header is understood
	width     int      // the header's cells that have text
	hasRows   bool
}

// findTable takes for the header the top row that is best understood, and among
// equals the widest, so that titles are passed over. It returns nil if no row has two cells.
func findTable(sheet Sheet, mapped []mapRule) (*table, error) {
	var best *table
	seen := 0
	for line, err := range sheet.Lines {
		if err != nil {
			if best == nil {
				return nil, err
			}
			break // reading the rows will meet it again
		}
		width := filledCells(line.Cells)
		if width == 0 {
			continue
		}
		if best != nil {
			best.hasRows = true
		}
		t := &table{sheet: sheet, header: line, width: width, score: scoreHeader(line.Cells, mapped)}
		if width > 1 && (best == nil || t.beats(best)) {
			best = t
		}
		if seen++; seen > MaxTitleRows {
			break
		}
	}
	if best != nil {
		best.columns = nameColumns(best.header.Cells)
	}
	return best, nil
}

func (t *table) beats(other *table) bool {
	if t.score != other.score {
		return t.score > other.score
	}
	// A row of data can be wider than a header with a gap in it, but it has numbers.
	return t.width > other.width && !slices.ContainsFunc(t.header.Cells, isNumber)
}

func scoreHeader(cells []string, mapped []mapRule) int {
	var found fieldSet
	for _, cell := range cells {
		cell = headerText(cell)
		if known, ok := knownHeaders()[headerKey(cell)]; ok {
			found.add(known.field)
		} else if mentionsPrice(cell) {
			found.add(realPrice)
		}
		for _, rule := range mapped {
			if rule.mentions(cell) {
				found.add(rule.field)
			}
		}
	}
	score := found.count()
	if found.has(realPrice) || found.has(stock) {
		score++
	}
	return score
}

// headerText is a header cell on one line, and no longer than a name needs to be.
func headerText(cell string) string {
	return oneLine(shorten(strings.TrimSpace(cell)))
}

// nameColumns gives every column a name that --map can use.
func nameColumns(cells []string) []string {
	names := make([]string, len(cells))
	taken := map[string]bool{}
	for i, cell := range cells {
		name := headerText(cell)
		switch {
		case name == "":
			name = "column " + columnLetters(i)
		case taken[strings.ToLower(name)]:
			name = fmt.Sprintf("%s (column %s)", name, columnLetters(i))
		}
		names[i], taken[strings.ToLower(name)] = name, true
	}
	return names
}

func columnLetters(index int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	last := alphabet[index%26 : index%26+1]
	if index < 26 {
		return last
	}
	return columnLetters(index/26-1) + last
}

func filledCells(cells []string) int {
	filled := 0
	for _, cell := range cells {
		if !isBlank(cell) {
			filled++
		}
	}
	return filled
}

// find returns the index of the first column that has one of the names, or -1.
func (t *table) find(names ...string) int {
	for _, name := range names {
		if i := slices.Index(t.columns, name); i >= 0 {
			return i
		}
		if i := slices.IndexFunc(t.columns, func(column string) bool { return sameName(column, name) }); i >= 0 {
			return i
		}
	}
	return -1
}

func sameName(a, b string) bool {
	return strings.EqualFold(oneLine(a), oneLine(b))
}

// cell is the trimmed text of a column, which may be -1 or lie past the line's end.
func (l Line) cell(column int) string {
	if column < 0 || column >= len(l.Cells) {
		return ""
	}
	return strings.TrimFunc(l.Cells[column], isPadding)
}

func (l Line) set(column int, text string) {
	if column >= 0 && column < len(l.Cells) {
		l.Cells[column] = text
	}
}

func (t *table) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = t.columns[column]
	}
	return names
}
