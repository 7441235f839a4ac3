package pricelist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// woo reads WooCommerce's product export.
//
// A simple row is a product with one spec. A variable row is a product whose specs are
// the variation rows, anywhere in the file, that name it as Parent by SKU or as "id:123".
type woo struct {
	*table
	list *List
	// Columns, each -1 if the file lacks it.
	kind, id, sku, parent, published, description, categories, weight int
	regular, sale, saleStarts, saleEnds, stock, inStock, backorders   int

	handles map[string]string // of variable products, by "id:123"
}

func wooCommerce(t *table, l *List) (dialect, bool) {
	w := &woo{
		table: t, list: l, handles: map[string]string{},
		kind: t.find("Type"), id: t.find("ID"), sku: t.find("SKU"), parent: t.find("Parent"), published: t.find("Published"),
		description: t.find("Description", "Short description"), categories: t.find("Categories"),
		weight:  slices.IndexFunc(t.columns, func(header string) bool { return headerKey(header) == "weight" }),
		regular: t.find("Regular price"), sale: t.find("Sale price"),
		saleStarts: t.find("Date sale price starts"), saleEnds: t.find("Date sale price ends"),
		stock: t.find("Stock"), inStock: t.find("In stock?"), backorders: t.find("Backorders allowed?"),
	}
	if w.kind < 0 || w.regular < 0 || t.find("Parent", "Published", "In stock?", "ID") < 0 {
		return dialect{}, false
	}
	columns := &mapping{
		productName: {t.find("Name")}, productStatus: {w.published}, description: {w.description},
		categories: {w.categories}, pic: {t.find("Images")},
		sku: {w.sku}, realPrice: {w.sale, w.regular}, stock: {w.stock}, weightRange: {w.weight},
	}
	if w.sale >= 0 {
		columns[disablePrice] = []int{w.regular}
	}
	for n := 1; ; n++ {
		column := t.find(fmt.Sprintf("Attribute %d value(s)", n))
		if column < 0 {
			break
		}
		columns[specName] = append(columns[specName], column)
	}
	return dialect{name: "woocommerce", columns: columns, joiner: " / ", draft: w.draft, link: w.link}, true
}

func (w *woo) draft(line Line, fill func(Line) *draft) *draft {
	kinds := splitList(strings.ToLower(line.Cell(w.kind)), ",")
	kinds = slices.DeleteFunc(kinds, func(kind string) bool { return kind == "downloadable" || kind == "virtual" })
	kind := cmp.Or(strings.Join(kinds, ", "), "simple")
	if kind != "simple" && kind != "variable" && kind != "variation" {
		w.list.Warnings.addf(line.Number, w.columns[w.kind], "a product of type %s has no counterpart here, and is skipped", quote(kind))
		return nil
	}
	w.translate(line)
	d := fill(line)
	if d.cells[disablePrice] == d.cells[realPrice] {
		d.cells[disablePrice] = ""
	}

	d.fields.add(handle)
	d.cells[handle] = unguardCode(line.Cell(w.sku))
	if id := line.Cell(w.id); id != "" {
		d.cells[handle] = cmp.Or(d.cells[handle], "id:"+id)
		w.handles["id:"+id] = d.cells[handle]
	}
	switch kind {
	case "simple":
		d.cells[specName] = "" // its attributes describe it; they are not choices
	case "variable":
		d.keepOnly(true)
	case "variation":
		if d.cells[productStatus] != "" && d.cells[onSale] == "" {
			d.cells[onSale] = d.cells[productStatus]
			d.fields.add(onSale)
		}
		d.keepOnly(false)
		d.cells[handle] = unguardCode(line.Cell(w.parent))
	}
	return d
}

func (w *woo) link(drafts []*draft) {
	for _, d := range drafts {
		d.cells[handle] = cmp.Or(w.handles[d.cells[handle]], d.cells[handle])
	}
}

// translate rewrites the cells that WooCommerce has its own way of writing.
func (w *woo) translate(line Line) {
	if state := strings.TrimPrefix(line.Cell(w.published), "'"); state == "-1" || state == "2" { // a draft; pending
		line.Set(w.published, "0")
	}
	line.Set(w.description, stripHTML(strings.ReplaceAll(line.Cell(w.description), `\n`, "\n")))
	line.Set(w.categories, strings.ReplaceAll(joinList(splitList(line.Cell(w.categories), ",")), ">", "\n"))
	if weight, err := parseNumeral(line.Cell(w.weight)); err == nil {
		_, unit := splitHeader(w.columns[w.weight])
		line.Set(w.weight, weight.String()+" "+strings.Trim(unit, "()"))
	}

	switch held, backorders := line.Cell(w.stock), line.Cell(w.backorders); {
	case backorders == "1" || backorders == "notify":
		line.Set(w.stock, uncounted)
	case held != "" && held != "parent":
	case line.Cell(w.inStock) == "0":
		line.Set(w.stock, "0")
	default:
		line.Set(w.stock, uncounted)
	}

	if line.Cell(w.sale) != "" && !w.saleIsOn(line) {
		line.Set(w.sale, "")
	}
}

// saleIsOn also warns that the sale's dates are not imported.
func (w *woo) saleIsOn(line Line) bool {
	now := w.list.options.Now
	if starts, ok := w.date(line, w.saleStarts, "0:00:00"); ok && now.Before(starts) {
		w.list.Warnings.addf(line.Number, w.columns[w.saleStarts], "the sale has not begun, so the regular price is imported; schedule the sale here")
		return false
	}
	ends, ok := w.date(line, w.saleEnds, "23:59:59")
	if ok && now.After(ends) {
		return false
	}
	if ok {
		w.list.Warnings.addf(line.Number, w.columns[w.saleEnds], "the sale price is imported, but not its end; import again after %s", ends.Format(time.DateOnly))
	}
	return true
}

func (w *woo) date(line Line, column int, defaultTime string) (time.Time, bool) {
	cell := line.Cell(column)
	if cell == "" {
		return time.Time{}, false
	}
	day, clock, _ := strings.Cut(cell, " ")
	at, err := time.ParseInLocation(time.DateTime, day+" "+cmp.Or(clock, defaultTime), w.list.options.Now.Location())
	if err != nil {
		w.list.Errors.addf(line.Number, w.columns[column], "%s is not a date such as 2030-01-31, so it's unknown whether the sale is on", quote(cell))
	}
	return at, err == nil
}
