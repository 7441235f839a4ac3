package pricelist

import (
	"slices"
	"strings"
)

// row is a draft that has been read.
type row struct {
	number  int
	product Product
	spec    Spec
	given   fieldSet // the fields that it sets
	hasSpec bool     // false if it only describes its product
	faulty  bool     // an error has been reported, so what follows from it needn't be
}

func (r *row) entry() entry { return entry{&r.product, &r.spec} }

// column is the header to name in a note about a field.
func (l *List) column(f field) string { return l.Mapping[f.String()] }

func (l *List) readCells(drafts []*draft, known notation) []*row {
	for _, d := range drafts {
		for _, f := range []field{realPrice, disablePrice, advisePrice} {
			if tag, err := parsePriceCell(d.cells[f]); err == nil && !d.numeric.has(f) {
				known.observe(tag.numeral)
			}
		}
	}
	reader := &cellReader{currency: l.options.Currency, minorUnits: l.options.MinorUnits, round: l.options.Round, notation: known}
	rows := make([]*row, len(drafts))
	for i, d := range drafts {
		rows[i], drafts[i] = l.readRow(d, reader), nil
	}
	return rows
}

// placeholders are what people type for "none" in a column of optional numbers.
var placeholders = []string{"-", "--", "–", "—", "/", "无"}

func (l *List) readRow(d *draft, reader *cellReader) *row {
	r := &row{number: d.number}
	l.takeUnitFromPrice(d)
	for f := range fieldCount {
		cell := d.cells[f]
		if (f == stock || f == disablePrice || f == advisePrice) && slices.Contains(placeholders, cell) {
			cell = ""
		}
		if !d.fields.has(f) || cell == "" && fields[f].blankKeeps {
			continue
		}
		// A row with a product's id and no spec is how a product that has none is exported.
		r.hasSpec = r.hasSpec || !fields[f].ofProduct && (cell != "" || d.cells[productID] == "")
		if cell != "" {
			reader.numeric = d.numeric.has(f)
			if err := fields[f].read(reader, cell, r.entry()); err != nil {
				l.Errors.addf(d.number, l.column(f), "%s %v", quote(cell), err)
				r.faulty = true
				continue
			}
		}
		r.given.add(f)
	}
	r.hasSpec = r.hasSpec || d.fields.has(realPrice) && d.cells[productID] == ""
	if r.spec.Stock != nil && *r.spec.Stock < 0 {
		l.Warnings.addf(r.number, l.column(stock), "a stock of %d is imported as 0", *r.spec.Stock)
		*r.spec.Stock = 0
	}
	return r
}

// takeUnitFromPrice keeps the "斤" of "3.5元/斤", without which the price would mean something else.
func (l *List) takeUnitFromPrice(d *draft) {
	if !strings.ContainsAny(d.cells[realPrice], "/／") {
		return
	}
	switch tag, err := parsePriceCell(d.cells[realPrice]); {
	case err != nil || tag.per == "":
	case d.cells[unit] == "":
		d.cells[unit] = tag.per
		d.fields.add(unit)
	case !sameName(d.cells[unit], tag.per):
		l.Errors.addf(d.number, l.column(realPrice), "%s is a price per %s, but the row's unit is %s",
			quote(d.cells[realPrice]), quote(tag.per), quote(d.cells[unit]))
	}
}
