// Package tabular reads the rows of a delimited text file as people and
// spreadsheets save one. It knows nothing of what the columns mean.
//
// Unpack undoes gzip, Decode turns the bytes into text, and Split cuts the
// text into lines of cells. Every error is fit to show to the file's owner.
package tabular

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Limits on a line.
const (
	MaxColumns   = 500 // up to the last one in use
	MaxCellBytes = 256 << 10
)

// ErrTooManyColumns refuses a file with more than MaxColumns.
var ErrTooManyColumns = TooLargeError(fmt.Sprintf("the file has more than %d columns; delete those that aren't needed", MaxColumns))

// ErrCellTooLong refuses a file with a cell past MaxCellBytes.
var ErrCellTooLong = TooLargeError(fmt.Sprintf("a cell has more than %d KiB of text", MaxCellBytes>>10))

// TooLargeError says which limit a file is past.
type TooLargeError string

func (e TooLargeError) Error() string { return string(e) }

// Line is one row of a file.
type Line struct {
	// Number is the row's as a spreadsheet shows it: from 1, with empty
	// rows counted, and a cell of several lines in one row.
	Number int
	Cells  []string
	// Numeric lists the cells that a workbook holds as numbers. They always come with a decimal point.
	Numeric []int
}

// Cell is the trimmed text of a column, which may be -1 or lie past the line's end.
func (l Line) Cell(column int) string {
	if column < 0 || column >= len(l.Cells) {
		return ""
	}
	return strings.TrimFunc(l.Cells[column], IsPadding)
}

// Set replaces the text of a column, if the line has that column.
func (l Line) Set(column int, text string) {
	if column >= 0 && column < len(l.Cells) {
		l.Cells[column] = text
	}
}

// IsPadding reports whether a character is one that nobody sees at the edge of a cell.
func IsPadding(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

// Blank reports whether the cells hold nothing but padding.
func Blank(cells ...string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimFunc(cell, IsPadding) != "" })
}
