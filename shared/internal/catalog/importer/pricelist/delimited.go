package pricelist

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// separators are tried in this order.
var separators = []string{",", ";", "\t", "|", "，"}

var errOpenQuote = errors.New(`a cell opens with a quote (") that is not closed before the next cell`)

// splitText reads text as CSV. encoding/csv won't do: it drops empty lines, so
// that row numbers are lost, and its lazy mode, which a cell such as 12" pizza
// needs, lets one stray quote swallow the rest of the file without an error.
func splitText(text, separator string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		s := splitter{rest: text, separator: separator}
		for number := 1; s.rest != ""; number++ {
			if s.skipEmptyLine() {
				continue
			}
			cells, err := s.line()
			if errors.Is(err, errOpenQuote) {
				err = Note{Row: number, Detail: err.Error()}
			} else if err != nil {
				err = fmt.Errorf("row %d: %w", number, err)
			}
			if !yield(Line{Number: number, Cells: cells}, err) || err != nil {
				return
			}
		}
	}
}

type splitter struct {
	rest      string
	separator string
	width     int // of the last line, to size the next
}

func (s *splitter) skipEmptyLine() bool {
	return s.skip("\r\r\n") || s.skip("\r\n") || s.skip("\n") || s.skip("\r")
}

func (s *splitter) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *splitter) line() ([]string, error) {
	cells := make([]string, 0, s.width)
	for {
		cell, err := s.cell()
		if err != nil {
			return nil, err
		}
		if len(cell) > MaxCellBytes {
			return nil, ErrCellTooLong
		}
		// A sheet with formatted columns can be saved with thousands of empty cells a row.
		if len(cells) < MaxColumns {
			cells = append(cells, cell)
		} else if cell != "" {
			return nil, ErrTooManyColumns
		}
		if !s.skip(s.separator) {
			s.skipEmptyLine()
			s.width = len(cells)
			return cells, nil
		}
	}
}

func (s *splitter) cell() (string, error) {
	if inside, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`); quoted {
		end := closingQuote(inside)
		if end < 0 {
			return "", errOpenQuote
		}
		if after := strings.TrimLeft(inside[end+1:], " "); s.atCellEnd(after) {
			s.rest = after
			return strings.ReplaceAll(inside[:end], `""`, `"`), nil
		}
		// Quotes that close within the cell, as in "Best" apples, are part of its text.
		if end > s.cellLength(inside) {
			return "", errOpenQuote
		}
	}
	cell := s.rest[:s.cellLength(s.rest)]
	s.rest = s.rest[len(cell):]
	return cell, nil
}

func (s *splitter) cellLength(text string) int {
	for i := range len(text) {
		if s.atCellEnd(text[i:]) {
			return i
		}
	}
	return len(text)
}

func (s *splitter) atCellEnd(text string) bool {
	return text == "" || text[0] == '\n' || text[0] == '\r' ||
		text[0] == s.separator[0] && strings.HasPrefix(text, s.separator)
}

// closingQuote finds the first quote that is not doubled.
func closingQuote(text string) int {
	for at := 0; ; at += 2 {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; !strings.HasPrefix(text[at+1:], `"`) {
			return at
		}
	}
}
