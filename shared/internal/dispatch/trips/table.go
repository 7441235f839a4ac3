package trips

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileSize = 256 << 20
	// The header is looked for in so many lines and bytes at the top.
	headerLines, headerBytes = 30, 64 << 10
)

// readTable returns the rows below the header.
func readTable(r io.Reader) ([]row, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	head, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	var rows []row
	reader := newReader(text[head.end:], head.separator)
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		line += head.line
		if slices.ContainsFunc(cells, func(cell string) bool { return swallowedRows(cell, head) }) {
			return nil, fmt.Errorf("a quotation mark on line %d is never closed", line)
		}
		if !blank(cells) {
			rows = append(rows, head.layout.row(line, cells))
		}
	}
}

// swallowedRows tells a stray quotation mark from a remark that has a line break in it.
func swallowedRows(cell string, head headerRow) bool {
	_, rest, _ := strings.Cut(cell, "\n")
	return strings.Count(rest, string(head.separator)) >= head.layout.width-1
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.ReuseRecord = separator, -1, true, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

type headerRow struct {
	layout    layout
	separator rune
	line      int
	end       int // the offset at which the next line begins
}

// findHeader takes the first line that names every needed column, with
// whichever separator makes it do so.
func findHeader(text string) (headerRow, error) {
	var closest, candidate headerRow
	for line := range strings.Lines(text[:min(len(text), headerBytes)]) {
		candidate.line++
		candidate.end += len(line)
		for _, candidate.separator = range ",;\t|" {
			cells, _ := newReader(line, candidate.separator).Read() // An unreadable line names no column.
			candidate.layout = findLayout(cells)
			if len(candidate.layout.missing) == 0 {
				return candidate, candidate.layout.doubt
			}
			if closest.line == 0 || len(candidate.layout.missing) < len(closest.layout.missing) {
				closest = candidate
			}
		}
		if candidate.line == headerLines {
			break
		}
	}
	if closest.line == 0 {
		return headerRow{}, errors.New("the file is empty")
	}
	return headerRow{}, fmt.Errorf("the header on line %d has no column for %s; give the columns these names",
		closest.line, strings.Join(closest.layout.missing, ", "))
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// readText returns the file as UTF-8 with Unix line ends.
func readText(r io.Reader) (string, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	switch magic, _ := buffered.Peek(4); {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return "", err
		}
		r = unzipped
	case slices.Contains([]string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "PAR1"}, string(magic)):
		return "", errors.New("this is a workbook, an archive or a Parquet file; save the trips as CSV")
	}
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxFileSize {
		return "", fmt.Errorf("the file holds over %d MiB; cut it to the hours of interest", maxFileSize>>20)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(guessEncoding(data).NewDecoder()), data); err != nil {
		return "", err
	}
	return lineEnds.Replace(string(data)), nil
}

// guessEncoding need only get headers and numbers right, and those are in
// ASCII or Chinese. A byte order mark overrules it.
func guessEncoding(data []byte) encoding.Encoding {
	switch {
	case len(data) >= 2 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data) >= 2 && data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data) && bytes.Contains(data, []byte("\xce\xb3\xb6\xc8")): // 纬度 in GBK
		return simplifiedchinese.GB18030
	default:
		return unicode.UTF8
	}
}
