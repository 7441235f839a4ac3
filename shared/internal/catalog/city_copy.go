package catalog

import "context"

// copyCatalog fills a new city from another, whose lock the transaction holds. Orders are not copied.
func (c *change) copyCatalog(ctx context.Context, sourceID int64) error {
	for _, statement := range []string{
		`INSERT INTO catalog_config (city_id, name, value) SELECT ?, name, value FROM catalog_config WHERE city_id = ?`,
		`INSERT INTO catalog_slot (city_id, begin_minute, end_minute, capacity)
			SELECT ?, begin_minute, end_minute, capacity FROM catalog_slot WHERE city_id = ?`,
	} {
		if err := c.exec(ctx, statement, c.city.ID, sourceID); err != nil {
			return err
		}
	}
	copies := productCopies{}
	err := eachProductBatch(ctx, c.tx, sourceID, func(products []*product) error { return c.copyProducts(ctx, products, copies) })
	if err != nil {
		return err
	}
	c.rescheduled = true
	source := view{q: c.tx, city: city{ID: sourceID}, audience: audience{all: true}}
	if err := c.copyTiles(ctx, source, copies); err != nil {
		return err
	}
	return c.copyBanners(ctx, source, copies)
}

// productCopies gives the id of each product's copy.
type productCopies map[int64]int64

func (copies productCopies) of(id *int64) *int64 {
	if id == nil {
		return nil
	}
	return new(copies[*id])
}

func (c *change) copyProducts(ctx context.Context, products []*product, copies productCopies) error {
	originals := mapped(products, func(p *product) int64 { return p.ID })
	for _, p := range products {
		p.ID = 0
		for i := range p.Specs {
			p.Specs[i].ID = 0
		}
	}
	if err := c.saveProducts(ctx, products); err != nil {
		return err
	}
	var sales []*sale
	for i, p := range products {
		copies[originals[i]] = p.ID
		for _, s := range p.Specs {
			for _, offer := range s.sales {
				offer.SpecID = s.ID
				sales = append(sales, &offer)
			}
		}
	}
	return c.insertSales(ctx, sales...)
}

func (c *change) copyTiles(ctx context.Context, source view, copies productCopies) error {
	tiles, err := source.tiles(ctx)
	if err != nil {
		return err
	}
	for _, t := range tiles {
		listed, err := listedInTile(ctx, c.tx, t.ID)
		if err != nil {
			return err
		}
		t.ID, t.ProductID = 0, copies.of(t.ProductID)
		if err := c.saveTile(ctx, &t); err != nil {
			return err
		}
		if err := c.fillTile(ctx, t.ID, mapped(listed, func(id int64) int64 { return copies[id] })); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) copyBanners(ctx context.Context, source view, copies productCopies) error {
	banners, err := source.banners(ctx)
	if err != nil {
		return err
	}
	for _, b := range banners {
		b.ID, b.ProductID = 0, copies.of(b.ProductID)
		if err := c.saveBanner(ctx, &b); err != nil {
			return err
		}
	}
	return nil
}
