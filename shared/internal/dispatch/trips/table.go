package trips

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/tabular"
)

const (
	maxFileSize = 256 << 20
	// The header is looked for in so many lines and bytes at the top.
	headerLines, headerBytes = 30, 64 << 10
)

// readTable returns the header's layout and the rows below it.
func readTable(r io.Reader) (layout, []row, error) {
	text, err := readText(r)
	if err != nil {
		return layout{}, nil, err
	}
	head, err := findHeader(text)
	if err != nil {
		return layout{}, nil, err
	}
	var rows []row
	breaks := 0 // inside cells so far: trips are numbered by the line, not by the row
	for line, err := range tabular.Split(text, head.separator) {
		number := line.Number + breaks
		switch {
		case line.Number <= head.line:
		case errors.Is(err, tabular.ErrOpenQuote), slices.ContainsFunc(line.Cells, head.holdsWholeRows):
			return layout{}, nil, fmt.Errorf("a quotation mark on line %d is never closed", number)
		case err != nil:
			return layout{}, nil, err
		case !tabular.Blank(line.Cells...):
			rows = append(rows, head.layout.row(number, line))
		}
		for _, cell := range line.Cells {
			breaks += strings.Count(cell, "\n")
		}
	}
	return head.layout, rows, nil
}

func readText(r io.Reader) (string, error) {
	file, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return "", err
	}
	if file, err = tabular.Unpack(file, maxFileSize); err != nil {
		return "", err
	}
	if tabular.FormatOf(file) != tabular.Text {
		return "", errors.New("this is a workbook, an archive or a Parquet file; save the trips as CSV")
	}
	// Only headers and numbers are read, so a street name in an unknown encoding does no harm.
	decoded, err := tabular.Decode(file, "")
	return decoded.Text, err
}

type headerRow struct {
	layout    layout
	separator string
	line      int
}

// holdsWholeRows tells a cell between two stray quotation marks from a remark that has a line break in it.
func (h headerRow) holdsWholeRows(cell string) bool {
	_, rest, _ := strings.Cut(cell, "\n")
	return strings.Count(rest, h.separator) >= h.layout.width-1
}

// findHeader takes the first line that names every needed column, with
// whichever separator makes it do so.
func findHeader(text string) (headerRow, error) {
	var closest headerRow
	for _, separator := range tabular.Separators {
		// A line that can't be read has no cells, and so names no column.
		for line := range tabular.Split(text[:min(len(text), headerBytes)], separator) {
			if line.Number > headerLines {
				break
			}
			candidate := headerRow{findLayout(line.Cells), separator, line.Number}
			if len(candidate.layout.missing) == 0 {
				return candidate, candidate.layout.ambiguity
			}
			if closest.line == 0 || len(candidate.layout.missing) < len(closest.layout.missing) {
				closest = candidate
			}
		}
	}
	if closest.line == 0 {
		return headerRow{}, errors.New("the file is empty")
	}
	return headerRow{}, fmt.Errorf("the header on line %d has no column for %s; give the columns these names",
		closest.line, strings.Join(closest.layout.missing, ", "))
}
