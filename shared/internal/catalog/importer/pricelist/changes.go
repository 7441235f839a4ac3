package pricelist

import (
	"fmt"
	"slices"
)

// maxChangeBytes keeps the list of changes, as JSON, well inside a reply.
const maxChangeBytes = 2 << 20

// Action is what happens to a spec.
type Action string

// The actions, in the order in which they are listed.
const (
	Update  Action = "update"
	TakeOff Action = "take_off"
	Create  Action = "create"
)

// Change is what happens to one spec.
type Change struct {
	Action      Action        `json:"action" enum:"update,take_off,create"`
	Row         int           `json:"row,omitempty" doc:"Absent for a spec that the file lacks"`
	ProductID   int64         `json:"city_product_id,omitempty" doc:"Absent for a new product"`
	SpecID      int64         `json:"spec_id,omitempty" doc:"Absent for a new spec"`
	ProductName string        `json:"city_product_name"`
	SpecName    string        `json:"spec_name"`
	SKU         string        `json:"sku,omitempty"`
	OldPrice    string        `json:"old_price,omitempty" doc:"Absent for a new spec"`
	NewPrice    string        `json:"new_price,omitempty"`
	Fields      []FieldChange `json:"fields,omitempty" doc:"What changes in an existing spec and its product"`
}

// FieldChange shows a field before and after, as a file writes it. Long text is cut short.
type FieldChange struct {
	Field string `json:"field"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// Changes keeps as many changes as a reply has room for, those to existing specs first.
type Changes struct {
	kept  map[Action][]Change
	bytes map[Action]int
	total int
}

// List returns the changes that fit, and the number of those that don't.
func (c *Changes) List() (listed []Change, omitted int) {
	listed = []Change{}
	room := maxChangeBytes
	for _, change := range slices.Concat(c.kept[Update], c.kept[TakeOff], c.kept[Create]) {
		if room -= change.size(); room < 0 {
			break
		}
		listed = append(listed, change)
	}
	return listed, c.total - len(listed)
}

func (c *Changes) add(change Change) {
	if c.kept == nil {
		c.kept, c.bytes = map[Action][]Change{}, map[Action]int{}
	}
	c.total++
	if c.bytes[change.Action] += change.size(); c.bytes[change.Action] <= maxChangeBytes {
		c.kept[change.Action] = append(c.kept[change.Action], change)
	}
}

// size is no less than the change's length as JSON.
func (c *Change) size() int {
	const frame, fieldFrame = 200, 50
	size := frame + escapedSize(c.ProductName, c.SpecName, c.SKU, c.OldPrice, c.NewPrice)
	for _, f := range c.Fields {
		size += fieldFrame + escapedSize(f.Old, f.New)
	}
	return size
}

func escapedSize(texts ...string) (size int) {
	for _, text := range texts {
		size += len(text)
		for _, r := range text {
			if r < ' ' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&' || r == '\u2028' || r == '\u2029' {
				size += len(`u0000`)
			}
		}
	}
	return size
}

// record lists what has been done to an entry, whose spec may be nil.
func (p *planner) record(action Action, row int, e entry, edits []FieldChange) {
	change := Change{Action: action, Row: row, ProductID: e.product.ID, ProductName: e.product.Name, Fields: edits}
	if e.spec != nil {
		change.SpecID, change.SpecName, change.SKU = e.spec.ID, e.spec.Name, e.spec.SKU
		change.NewPrice = p.text(realPrice, e)
		if action != Create {
			change.OldPrice = change.NewPrice
		}
	}
	for _, edit := range edits {
		if edit.Field == realPrice.String() {
			change.OldPrice = edit.Old
		}
	}
	p.plan.add(change)

	// The digest has the new values whole, which the list may cut short or leave out.
	fmt.Fprintf(p.digest, "\n%s %s %d %d %q", p.options.Currency, action, change.ProductID, change.SpecID, edits)
	for f := range fieldCount {
		isEdited := slices.ContainsFunc(edits, func(edit FieldChange) bool { return edit.Field == f.String() })
		if isEdited || action == Create && (!fields[f].ofProduct || len(e.product.Specs) == 1) {
			text := p.text(f, e)
			fmt.Fprint(p.digest, len(text), ":", text)
		}
	}
}

// set copies a field if that changes it, and adds the change to changes.
func (p *planner) set(f field, to, from entry, changes []FieldChange) []FieldChange {
	old, next := p.text(f, to), p.text(f, from)
	if old == next || afterRoundTrip(f, p.options.Currency, old) == next {
		return changes
	}
	fields[f].copy(to, from)
	return append(changes, FieldChange{Field: f.String(), Old: shorten(old), New: shorten(next)})
}
