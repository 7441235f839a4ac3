package pricelist

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	gzipMagic   = "\x1f\x8b"
	zipMagic    = "PK\x03\x04"
	officeMagic = "\xd0\xcf\x11\xe0"
)

// gunzip goes by the bytes, not by a header that a proxy or a person may have got wrong.
// It unpacks twice, so that a file past the limit is refused without taking any memory.
func gunzip(file []byte) ([]byte, error) {
	if !bytes.HasPrefix(file, []byte(gzipMagic)) {
		return file, nil
	}
	size, err := gunzipTo(io.Discard, file)
	if err != nil {
		return nil, errors.New("the gzip data is damaged or cut short")
	}
	if size > MaxTextBytes {
		return nil, ErrTooMuchText
	}
	unpacked := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = gunzipTo(unpacked, file)
	return unpacked.Bytes(), err
}

func gunzipTo(w io.Writer, file []byte) (int64, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return 0, err
	}
	return io.Copy(w, io.LimitReader(r, MaxTextBytes+1))
}

// readFile finds the table in a file of any kind and reads its rows.
func (l *List) readFile(file []byte) error {
	file, err := gunzip(file)
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(file, []byte(officeMagic)):
		return errors.New("the file is an old .xls workbook, or has a password; save it as .xlsx or CSV without one")
	case bytes.HasPrefix(file, []byte(zipMagic)):
		return l.readWorkbook(file)
	case len(file) > MaxTextBytes:
		return ErrTooMuchText
	}
	return l.readText(file)
}

func (l *List) readText(file []byte) error {
	text, encoding, err := decode(file, l.options.Encoding)
	if looksBinary(text) || err != nil && unicodeMark(file) == "" && looksBinary(string(file[:min(len(file), sniffBytes)])) {
		return errNotText
	}
	if err != nil {
		return err
	}
	l.Encoding = encoding

	// The separator is the one under which the header makes most sense.
	var best *table
	var firstErr error
	for _, separator := range separators {
		t, err := findTable(Sheet{Lines: splitText(text, separator)}, l.mapped)
		if t != nil && (best == nil || t.beats(best)) {
			best, t.separator = t, separator
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	if best == nil && firstErr != nil {
		return firstErr
	}
	return l.readTable(best)
}

const sniffBytes = 1024

// looksBinary allows for the odd control character that a real export has.
func looksBinary(text string) bool {
	sample := text[:min(len(text), sniffBytes)]
	controls := 0
	for _, b := range []byte(sample) {
		if b < '\t' || b > '\r' && b < ' ' {
			controls++
		}
	}
	return controls > 8+len(sample)/20 || strings.HasPrefix(text, "%PDF")
}

func (l *List) readWorkbook(file []byte) (err error) {
	sheets, closer, err := l.options.Workbooks.Open(file)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closer.Close()) }()

	var best *table
	var priced []string
	for _, sheet := range sheets {
		l.Sheets = append(l.Sheets, sheet.Name)
	}
	for _, sheet := range sheets {
		if l.options.Sheet == "" && sheet.Hidden || l.options.Sheet != "" && !sameName(sheet.Name, l.options.Sheet) {
			continue
		}
		l.Sheet = sheet.Name
		t, err := findTable(sheet, l.mapped)
		if err != nil {
			return fmt.Errorf("sheet %s: %w", quote(sheet.Name), err)
		}
		if t == nil {
			continue
		}
		if t.score >= listScore && t.hasRows {
			priced = append(priced, sheet.Name)
		}
		if best == nil || t.hasRows && (!best.hasRows || t.beats(best)) {
			best = t
		}
	}
	switch {
	case l.Sheet == "":
		return fmt.Errorf("there is no sheet %s; pass --sheet with one of %s", quote(l.options.Sheet), quoteAll(l.Sheets))
	case len(priced) > 1:
		l.Sheet = ""
		return fmt.Errorf("the sheets %s all look like price lists; choose one with --sheet", quoteAll(priced))
	case best != nil:
		l.Sheet = best.sheet.Name
	}
	return l.readTable(best)
}
