package pricelist

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kerb/kerb/shared/internal/platform/tabular"
)

// readFile finds the table in a file of any kind and reads its rows.
func (l *List) readFile(file []byte) error {
	file, err := tabular.Unpack(file, MaxTextBytes)
	if err != nil {
		return err
	}
	switch tabular.FormatOf(file) {
	case tabular.OldWorkbook:
		return notef("old_workbook", "the file is an old .xls workbook, or has a password; save it as .xlsx or CSV without one")
	case tabular.Workbook:
		return l.readWorkbook(file)
	}
	return l.readText(file)
}

func (l *List) readText(file []byte) error {
	decoded, err := tabular.Decode(file, l.options.Encoding)
	if errors.Is(err, tabular.ErrNotText) {
		return errors.New("the file is not CSV, TSV or XLSX")
	}
	if err := cmp.Or(err, decoded.Damage); err != nil {
		return noteOf(err, "unknown_encoding").settledBy("encoding")
	}
	l.Encoding = decoded.Encoding

	// The separator is the one under which the header makes most sense.
	var best *table
	var firstErr error
	for _, separator := range tabular.Separators {
		t, err := findTable(Sheet{Lines: tabular.Split(decoded.Text, separator)}, l.mapped)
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
		return notef("which_sheet", "there is no sheet %s; pass --sheet with one of %s", quote(l.options.Sheet), quoteAll(l.Sheets)).settledBy("sheet")
	case len(priced) > 1:
		l.Sheet = ""
		return notef("which_sheet", "the sheets %s all look like price lists; choose one with --sheet", quoteAll(priced)).settledBy("sheet")
	case best != nil:
		l.Sheet = best.sheet.Name
	}
	return l.readTable(best)
}
