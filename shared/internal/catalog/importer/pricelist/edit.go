package pricelist

// apply makes the edits that one product's rows ask for.
func (p *planner) apply(g *group) {
	home := &Product{OnSale: true} // where the group's new specs go
	if matched := p.products[g]; matched != nil {
		home = matched[0]
	}
	had := len(home.Specs)
	// The product's fields change once, but that counts for each of its rows.
	changes := map[*Product][]FieldChange{}
	for _, r := range g.specs {
		e, matched := p.specs[r]
		if !matched {
			if !p.canCreate(g, r, home) {
				continue
			}
			e = entry{home, &Spec{OnSale: true}}
			home.Specs = append(home.Specs, e.spec)
		}
		if _, done := changes[e.product]; !done {
			changes[e.product] = p.editProduct(g, e.product)
		}
		p.editSpec(r, e, changes[e.product])
	}
	if len(g.specs) == 0 {
		p.applyWithoutSpecs(g, home)
	}
	for product, edits := range changes {
		if edits != nil || product == home && len(home.Specs) > had {
			p.checkProduct(g, product)
		}
	}
}

func (p *planner) applyWithoutSpecs(g *group, product *Product) {
	if product.ID == 0 {
		// Exports list products that have no spec. In any other file the row is a mistake.
		if p.Format != plain.name || g.product.ID != 0 && g.product.Name != "" {
			p.plan.Warnings.addf(g.number, p.column(realPrice), "%s has no row with a price, and is skipped", g.label())
		} else {
			p.canCreate(g, &g.row, product)
		}
	} else if changes := p.editProduct(g, product); changes != nil {
		p.plan.Updated++
		p.record(Update, g.number, entry{product: product}, changes)
		p.checkProduct(g, product)
	} else {
		p.plan.Unchanged++
	}
}

func (p *planner) canCreate(g *group, r *row, home *Product) bool {
	nameless := home.ID == 0 && g.product.Name == ""
	switch holders := len(p.bySKU[r.spec.SKU]); {
	case r.faulty || p.rejected[r]:
	case nameless && holders > 1:
		p.rejectf(r, sku, "%d specs in the catalog have the SKU %s; add a column with the name or the %s", holders, quote(r.spec.SKU), specID)
	case nameless:
		p.rejectf(r, p.keyField(r), "%s matches nothing in the catalog, and a new product needs a name; fill that in, or pass --map %s=COLUMN", r.label(), productName)
	case !p.present.has(realPrice):
		p.unpriced.add(r)
	case !r.given.has(realPrice):
		p.rejectf(r, realPrice, "the price is missing, and %s is new, so it needs one", g.label())
	default:
		return true
	}
	return false
}

// keyField is the field by which a row without a name was looked for.
func (p *planner) keyField(r *row) field {
	for _, f := range []field{productName, specID, sku, productID} {
		if r.given.has(f) || f == productName && p.present.has(f) {
			return f
		}
	}
	return handle
}

func (p *planner) editProduct(g *group, product *Product) []FieldChange {
	earlier := p.editors[product]
	if earlier == nil {
		p.editors[product] = g
		p.plan.Products++
	}
	if product.ID == 0 {
		if p.room--; p.room == -1 {
			p.errors.addf(g.number, "", "the city has no room for this product or the new ones after it")
		}
	}
	hadIcon := product.Icon != ""
	var changes []FieldChange
	for f := range fieldCount {
		if !fields[f].ofProduct || f == productID || !g.given.has(f) {
			continue
		}
		if earlier != nil && earlier.given.has(f) {
			// Rows that the file doesn't tie together turned out to be specs of one product.
			if ours, theirs := p.text(f, g.entry()), p.text(f, earlier.entry()); ours != theirs && ours != "" {
				p.errors.addf(g.number, p.column(f), "this and row %d are specs of one product, but give it the %s %s and %s; make them agree, or pass --map %[2]s=",
					earlier.number, f, quote(ours), quote(theirs))
			}
			continue
		}
		changes = p.set(f, entry{product: product}, g.entry(), changes)
	}
	if product.ID == 0 && !hadIcon && !g.given.has(icon) && len(product.Pics) > 0 {
		product.Icon = product.Pics[0]
	}
	if changes != nil {
		p.save(product)
	}
	return changes
}

func (p *planner) editSpec(r *row, e entry, productChanges []FieldChange) {
	before, isNew := *e.spec, e.spec.ID == 0
	wanted := *r
	// Shops write 0 for "ask us". A spec that is already free was made so on purpose.
	if r.given.has(realPrice) && r.spec.Price == 0 && (isNew || before.Price != 0 || !before.OnSale) {
		p.plan.Warnings.addf(r.number, p.column(realPrice), "%s has a price of zero, so it is imported off sale", quote(e.product.Name))
		wanted.spec.OnSale = false
		wanted.given.add(onSale)
	}
	var changes []FieldChange
	for f := range fieldCount {
		if !fields[f].ofProduct && f != specID && wanted.given.has(f) {
			changes = p.set(f, e, wanted.entry(), changes)
		}
	}
	switch {
	case isNew:
		if p.Format != plain.name {
			e.spec.Options = e.spec.Name
		}
		p.plan.Created++
		p.record(Create, r.number, e, nil)
	case changes != nil || productChanges != nil:
		p.plan.Updated++
		p.record(Update, r.number, e, append(changes, productChanges...))
	default:
		p.plan.Unchanged++
	}
	if isNew || changes != nil {
		p.save(e.product)
		p.checkSpec(r, e.spec)
	}
	if !isNew && !r.given.has(realPrice) && p.present.has(realPrice) && !r.faulty {
		p.plan.Warnings.addf(r.number, p.column(realPrice), "the price is empty, so %s keeps the one it has", quote(e.product.Name))
	}
	if !e.spec.OnSale && !wanted.given.has(onSale) && r.given.has(realPrice) {
		p.leftOff.add(r)
	}
}

// checkSpec checks a spec apart from its product, so that the error names the right row.
func (p *planner) checkSpec(r *row, s *Spec) {
	if name, err := p.check(&Product{Name: "-", Specs: []*Spec{s}}); err != nil {
		p.errors.addf(r.number, p.Mapping[name], "%v", err)
		p.rejected[r] = true
	}
}

func (p *planner) checkProduct(g *group, product *Product) {
	// Its specs have been checked, and matter here only by their number.
	bare := *product
	bare.Specs = make([]*Spec, len(product.Specs))
	for i := range bare.Specs {
		bare.Specs[i] = &Spec{}
	}
	if name, err := p.check(&bare); err != nil {
		if name == icon.String() && !g.given.has(icon) {
			name = pic.String() // from which it was taken
		}
		p.errors.addf(g.number, p.Mapping[name], "%v", err)
	}
}
