package tabular

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// Separators lists what can stand between cells, the commonest first.
var Separators = []string{",", ";", "\t", "|", "，"}

// ErrOpenQuote is the error for a line with a stray quote.
var ErrOpenQuote = errors.New(`a cell opens with a quote (") that is not closed before the next cell`)

// Split reads text as CSV, and leaves out empty lines. A line that can't be read comes
// with its number and an error; if the caller goes on, so does Split, at the next line end.
//
// encoding/csv won't do: it drops empty lines without counting them, and its lazy mode, which
// a cell such as 12" pizza needs, lets one stray quote swallow the rest of the file without an error.
func Split(text, separator string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		s := splitter{rest: text, separator: separator}
		for number := 1; s.rest != ""; number++ {
			if s.skipLineEnd() {
				continue
			}
			cells, err := s.line()
			if err != nil {
				err = fmt.Errorf("row %d: %w", number, err)
				s.skipRestOfLine()
			}
			if !yield(Line{Number: number, Cells: cells}, err) {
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

func (s *splitter) skipLineEnd() bool {
	return s.skip("\r\r\n") || s.skip("\r\n") || s.skip("\n") || s.skip("\r")
}

func (s *splitter) skipRestOfLine() {
	s.rest = strings.TrimLeftFunc(s.rest, func(r rune) bool { return r != '\n' && r != '\r' })
	s.skipLineEnd()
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
			s.skipLineEnd()
			s.width = len(cells)
			return cells, nil
		}
	}
}

func (s *splitter) cell() (string, error) {
	if inside, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`); quoted {
		end := closingQuote(inside)
		if end < 0 {
			return "", ErrOpenQuote
		}
		if after := strings.TrimLeft(inside[end+1:], " "); s.atCellEnd(after) {
			s.rest = after
			return strings.ReplaceAll(inside[:end], `""`, `"`), nil
		}
		// Quotes that close within the cell, as in "Best" apples, are part of its text.
		if end > s.cellLength(inside) {
			return "", ErrOpenQuote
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
