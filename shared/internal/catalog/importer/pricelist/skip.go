package pricelist

import "slices"

// unidentifiedRows are the rows that were rejected before it was known which product they are for.
type unidentifiedRows struct {
	numbers []int
	byText  map[string][]int // each name or code that they may hold
}

func (l *List) addUnidentified(number int, texts ...string) {
	if !l.options.SkipInvalid || !l.options.MissingOff {
		return
	}
	u := &l.unidentified
	if u.byText == nil {
		u.byText = map[string][]int{}
	}
	u.numbers = append(u.numbers, number)
	for _, text := range texts {
		if text = oneLine(unguardCode(oneLine(text))); text != "" {
			u.byText[text] = append(u.byText[text], number)
		}
	}
}

// spareIfMentioned keeps a stored product on sale if an unidentified row has its name, handle or SKU.
func (p *planner) spareIfMentioned(stored *Product) {
	if len(p.unidentified.numbers) == 0 {
		return
	}
	texts := []string{stored.Name, stored.Handle}
	for _, s := range stored.Specs {
		texts = append(texts, s.SKU)
	}
	for _, text := range texts {
		for _, number := range p.unidentified.byText[oneLine(text)] {
			p.spared[stored], p.traced[number] = true, true
		}
	}
}

// spareProductsOf keeps on sale every product that a group with a skipped row could mean.
func (p *planner) spareProductsOf(g *group) {
	meant := slices.Concat(p.products[g], p.byName[g.product.Name], p.byHandle[g.product.Handle], []*Product{p.byID[g.product.ID]})
	for _, r := range g.specs {
		meant = append(meant, p.bySpecID[r.spec.ID].product)
		for _, holder := range p.bySKU[r.spec.SKU] {
			meant = append(meant, holder.product)
		}
	}
	for _, product := range meant {
		p.spared[product] = true
	}
}

// untracedRow returns a skipped row that could be for any product, or 0.
func (p *planner) untracedRow() int {
	if i := slices.IndexFunc(p.unidentified.numbers, func(number int) bool { return !p.traced[number] }); i >= 0 {
		return p.unidentified.numbers[i]
	}
	return 0
}
