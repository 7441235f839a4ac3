package pricelist

import "cmp"

// Catalog is the city that a file is compared with.
type Catalog struct {
	// Each visits every product, oldest first. The plan takes them over, and edits them.
	Each func(visit func(*Product)) error
	// Check returns what keeps a product from being stored, and the API's name for the field at fault.
	Check func(*Product) (field string, err error)
	// MaxProducts is how many it may hold.
	MaxProducts int
}

// Plan is what importing a file comes to. If it has Errors, nothing may be stored.
type Plan struct {
	Counts
	Changes
	Errors, Warnings Notes

	Save []*Product // new and edited products, with all their specs
	// TakeOff has the ids of products that the file doesn't mention, whose specs all go off sale.
	TakeOff []int64
}

// Counts are of specs, except for Products.
type Counts struct {
	Products  int `json:"products" doc:"Products in the file"`
	Created   int `json:"created" doc:"Specs that are new"`
	Updated   int `json:"updated" doc:"Specs that change, or whose product does"`
	Unchanged int `json:"unchanged" doc:"Specs that are as the file has them"`
	Missing   int `json:"missing" doc:"The city's specs that the file lacks"`
}

// Plan works out what the file changes. It leaves the list as it is, so a transaction that is retried can call it again.
// Only the products that the file could mean are held in memory.
func (l *List) Plan(catalog Catalog) (*Plan, error) {
	plan := &Plan{Errors: l.Errors.clone(), Warnings: l.Warnings.clone()}
	if len(l.groups) == 0 {
		if plan.Errors.Count == 0 {
			plan.Errors.addf(l.headerRow, "", "there are no products below the header")
		}
		return plan, nil
	}
	p := &planner{
		matcher: newMatcher(l, &plan.Errors), plan: plan, check: catalog.Check, room: catalog.MaxProducts,
		edited: map[*Product]bool{}, editors: map[*Product]*group{},
	}
	var held []*Product
	err := catalog.Each(func(stored *Product) {
		if p.room--; p.index(stored) {
			held = append(held, stored)
		} else if p.countMissing(stored) {
			plan.TakeOff = append(plan.TakeOff, stored.ID)
		}
	})
	if err != nil {
		return nil, err
	}
	p.match()
	p.keepSpecsOfProductRows()
	for _, stored := range held {
		if p.countMissing(stored) {
			p.save(stored)
		}
	}
	for _, g := range l.groups {
		p.apply(g)
	}
	p.finish()
	return plan, nil
}

type planner struct {
	*matcher
	plan    *Plan
	check   func(*Product) (string, error)
	room    int // for more products
	edited  map[*Product]bool
	editors map[*Product]*group // the first group that set each product's fields

	unpriced, leftOff rowTally
}

// rowTally counts the rows that one note covers.
type rowTally struct{ first, count int }

func (t *rowTally) add(r *row) { t.first, t.count = cmp.Or(t.first, r.number), t.count+1 }

func (p *planner) save(product *Product) {
	if !p.edited[product] {
		p.edited[product] = true
		p.plan.Save = append(p.plan.Save, product)
	}
}

// keepSpecsOfProductRows counts all of a product's specs as present if its rows have only product fields.
func (p *planner) keepSpecsOfProductRows() {
	for _, g := range p.groups {
		if len(g.specs) == 0 && p.products[g] != nil {
			for _, s := range p.products[g][0].Specs {
				p.claimed[s] = &g.row
			}
		}
	}
}

// countMissing counts a product's unmatched specs, and reports whether it took any off sale.
func (p *planner) countMissing(stored *Product) (edited bool) {
	for _, s := range stored.Specs {
		if p.claimed[s] != nil {
			continue
		}
		p.plan.Missing++
		if p.options.MissingOff && s.OnSale {
			s.OnSale, edited = false, true
			p.record(TakeOff, 0, entry{stored, s}, []FieldChange{{Field: onSale.String(), Old: "1", New: "0"}})
		}
	}
	return edited
}

func (p *planner) finish() {
	if t := p.unpriced; t.count > 0 {
		p.errors.addf(p.headerRow, "", "the price is missing: no column holds it, and %d rows (the first is row %d) are new and need one; "+
			"add a price column, or pass --map %s=COLUMN with one of %s", t.count, t.first, realPrice, quoteAll(p.Columns))
	}
	if t := p.leftOff; t.count > 0 {
		p.plan.Warnings.addf(t.first, "", "%d of the file's specs, from this one on, are off sale and stay so; an %s column puts them back", t.count, onSale)
	}
}
