package pricelist

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxNotes is how many errors, and how many warnings, are kept.
const MaxNotes = 1000

// Note is an error or a warning about a file.
type Note struct {
	Row    int    `json:"row" doc:"As a spreadsheet numbers it; 0 for the whole file"`
	Column string `json:"column" doc:"The column's header; empty for the whole row"`
	Detail string `json:"detail"`
}

func (n Note) Error() string {
	switch {
	case n.Row == 0:
		return n.Detail
	case n.Column == "":
		return fmt.Sprintf("row %d: %s", n.Row, n.Detail)
	default:
		return fmt.Sprintf("row %d, column %s: %s", n.Row, n.Column, n.Detail)
	}
}

// Notes counts every note and keeps the first MaxNotes.
type Notes struct {
	Count int
	kept  []Note
}

// ByRow returns the kept notes in the order of the file.
func (n *Notes) ByRow() []Note {
	sorted := append([]Note{}, n.kept...)
	slices.SortStableFunc(sorted, func(a, b Note) int { return cmp.Compare(a.Row, b.Row) })
	return sorted
}

func (n *Notes) addf(row int, column, format string, args ...any) {
	if n.Count++; n.Count <= MaxNotes {
		n.kept = append(n.kept, Note{Row: row, Column: shorten(column), Detail: fmt.Sprintf(format, args...)})
	}
}

func (n *Notes) clone() Notes {
	return Notes{Count: n.Count, kept: slices.Clone(n.kept)}
}

// shorten keeps a message small whatever a cell holds.
func shorten(s string) string {
	const most = 80
	count := 0
	for i := range s {
		if count++; count > most {
			return s[:i] + "…"
		}
	}
	return s
}

func quote(s string) string { return strconv.Quote(shorten(s)) }

func quoteAll(names []string) string {
	const most = 20
	quoted := make([]string, 0, most+1)
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
