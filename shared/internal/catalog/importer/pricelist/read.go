package pricelist

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/tabular"
)

// Layout is how a file was understood. Each part is set as far as reading got.
type Layout struct {
	Format   string            `json:"format" enum:"plain,shopify,woocommerce"`
	Encoding string            `json:"encoding,omitempty" doc:"Of a text file"`
	Sheet    string            `json:"sheet,omitempty" doc:"The sheet that was read"`
	Sheets   []string          `json:"sheets,omitempty" doc:"All of a workbook's sheets"`
	Columns  []string          `json:"columns" nullable:"false" doc:"The file's headers, as map names them"`
	Mapping  map[string]string `json:"mapping" doc:"For each field in use, its column, or several joined by +"`
}

// List is a file that has been read. If it has Errors, it must not be applied.
type List struct {
	Layout
	Errors, Warnings Notes

	options   Options
	mapped    []mapRule
	headerRow int
	present   fieldSet // the fields that the file has columns for
	groups    []*group
}

// Read reads a CSV, TSV or XLSX file, which may be gzipped. Whatever is wrong
// with it ends up in the list's Errors, except a TooLargeError.
func Read(file []byte, options Options) (*List, error) {
	l := &List{options: options, Layout: Layout{Format: plain.name, Columns: []string{}, Mapping: map[string]string{}}}
	var mapErr error
	if l.mapped, mapErr = parseMap(options.Map); mapErr != nil {
		l.Errors.addf(0, "", "%v", mapErr)
	}
	err := l.readFile(file)
	if _, tooLarge := errors.AsType[TooLargeError](err); tooLarge {
		return nil, err
	}
	if note, ok := errors.AsType[Note](err); ok {
		l.Errors.addf(note.Row, note.Column, "%s", note.Detail)
	} else if err != nil {
		l.Errors.addf(0, "", "%v", err)
	}
	return l, nil
}

// dialect is what sets one system's exports apart.
type dialect struct {
	name    string
	columns *mapping // nil to go by the headers; -1 stands for a column that this file lacks
	joiner  string   // between the parts of a spec's name
	// draft turns a line into a draft, or drops it. It may rewrite the line before calling fill.
	draft func(line Line, fill func(Line) *draft) *draft
	// link runs once all rows are drafted.
	link func([]*draft)
}

var plain = dialect{name: "plain", joiner: " "}

func (l *List) dialectOf(t *table) dialect {
	if d, ok := shopify(t); ok {
		return d
	}
	if d, ok := wooCommerce(t, l); ok {
		return d
	}
	return plain
}

// draft is a row whose cells have been sorted into fields, but not yet read:
// how one number is to be read can depend on the others.
type draft struct {
	number  int
	cells   [fieldCount]string
	numeric fieldSet // those that come from a workbook's numbers, whose decimal mark is known
	fields  fieldSet // those that the row has a column for, even if the cell is empty
}

// keepOnly narrows a draft to its product's fields, or to its spec's and the handle that ties it to a product.
func (d *draft) keepOnly(ofProduct bool) {
	for f := range fieldCount {
		if fields[f].ofProduct != ofProduct && f != handle {
			d.cells[f] = ""
			d.fields.remove(f)
		}
	}
}

func (l *List) readTable(t *table) error {
	if t == nil {
		return errors.New("the file is empty or has only one column; it needs a row of headers, such as name,price, and then the products")
	}
	d := l.dialectOf(t)
	l.Format, l.Columns, l.headerRow = d.name, t.columns, t.header.Number
	// Empty columns at the end are the spreadsheet's doing.
	for t.header.Cell(len(l.Columns)-1) == "" && len(l.Columns) > t.width+3 {
		l.Columns = l.Columns[:len(l.Columns)-1]
	}
	columns := mapColumns(l, t, d)
	for f := range fieldCount {
		if len(columns[f]) > 0 {
			l.present.add(f)
			l.Mapping[f.String()] = strings.Join(t.names(columns[f]), "+")
		}
	}
	columnsKnown := l.Errors.Count == 0

	drafts, err := l.draftRows(t, d, &columns)
	switch {
	case err != nil:
		return err
	case len(drafts) == 0 && l.Errors.Count == 0:
		return Note{Row: l.headerRow, Detail: "there are no products below the header"}
	case d.link != nil:
		d.link(drafts)
	case d.name == plain.name:
		drafts = l.dropTotals(l.dropUnits(drafts))
	}
	rows := l.readCells(drafts, notation{declared: l.options.Decimal, semicolons: t.separator == ";"})
	if columnsKnown { // otherwise different rows could pass for duplicates
		l.groups = l.groupRows(rows)
	}
	return nil
}

func (l *List) draftRows(t *table, d dialect, columns *mapping) ([]*draft, error) {
	fill := func(line Line) *draft { return l.fill(line, columns, d.joiner) }
	var drafts []*draft
	shape := shapeCheck{table: t, list: l, price: columns[realPrice], strict: d.name != plain.name}
	count := 0
	for line, err := range t.sheet.Lines {
		if err != nil {
			return nil, rowError(line, err)
		}
		if line.Number <= t.header.Number || tabular.Blank(line.Cells...) {
			continue
		}
		if count++; count > MaxRows {
			return nil, ErrTooManyRows
		}
		if l.isHeaderOrRemark(t, line) || !shape.accepts(line) {
			continue
		}
		if d.draft == nil {
			drafts = append(drafts, fill(line))
		} else if row := d.draft(line, fill); row != nil {
			drafts = append(drafts, row)
		}
	}
	return drafts, nil
}

// shortenedCode is what is left of a barcode that a spreadsheet took for a number.
var shortenedCode = regexp.MustCompile(`^\d[.,]\d+E\+\d\d$`)

// fill makes one cell of each field's columns: text is joined, and of anything else the first one filled counts.
func (l *List) fill(line Line, columns *mapping, joiner string) *draft {
	d := &draft{number: line.Number, fields: l.present}
	for f := range fieldCount {
		for _, column := range columns[f] {
			cell, unguard := line.Cell(column), fields[f].unguard
			switch {
			case cell == "":
			case f == sku && shortenedCode.MatchString(cell):
				l.Errors.addf(line.Number, l.column(f),
					"%s is a code whose digits a spreadsheet has cut off; format the column as text and enter it again", quote(cell))
			case unguard != nil && d.cells[f] == "":
				d.cells[f] = unguard(cell)
			case fields[f].isList:
				d.cells[f] += "\n" + unguard(cell)
			case unguard != nil:
				d.cells[f] += joiner + unguard(cell)
			case d.cells[f] == "":
				d.cells[f] = cell
				if slices.Contains(line.Numeric, column) {
					d.numeric.add(f)
				}
			}
		}
	}
	return d
}
