package catalog

import (
	"context"
	"slices"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// saveProducts creates the products and specs whose id is 0, filling it in, and
// overwrites the others. Specs that a product doesn't list are left alone.
// Every product passed counts as changed.
func (c *change) saveProducts(ctx context.Context, products []*product) error {
	for batch := range slices.Chunk(products, batchSize) {
		if err := c.saveBatch(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) saveBatch(ctx context.Context, products []*product) error {
	var specs []specRow
	var recategorised []*product
	for _, p := range products {
		isNew := p.ID == 0
		c.grew = c.grew || isNew
		if isNew || p.Name != p.storedName {
			c.city.NamesRevision = c.city.Revision
		}
		if isNew || p.storedName == "" || !slices.Equal(p.Categories, p.storedCategories) {
			recategorised = append(recategorised, p)
		}
		for i := range p.Specs {
			specs = append(specs, specRow{p, &p.Specs[i]})
		}
		p.CityID, p.Revision = c.city.ID, c.city.Revision
	}
	err := saveRows(ctx, c.tx, "catalog_product", `city_product_id city_id handle city_product_name product_status
		advise_price categories description icon pic long_pic revision`, products, func(p *product) []any {
		return []any{p.ID, p.CityID, p.Handle, p.Name, p.Status,
			p.AdvisePrice, jsonList(p.Categories), p.Description, p.Icon, jsonList(p.Pics), p.LongPic, p.Revision}
	})
	if err != nil {
		return err
	}
	err = saveRows(ctx, c.tx, "catalog_spec", `spec_id city_product_id spec_name option_values sku real_price
		disable_price avg_price unit num_range weight_range on_sale stock`, specs, func(s specRow) []any {
		return []any{s.ID, s.of.ID, s.Name, s.Options, s.SKU, s.Price,
			s.DisablePrice, s.AvgPrice, s.Unit, s.NumRange, s.WeightRange, s.OnSale, s.Stock}
	})
	if err != nil {
		return err
	}
	if err := c.indexCategories(ctx, recategorised); err != nil {
		return err
	}
	return c.productsChanged(ctx, mapped(products, func(p *product) int64 { return p.ID }))
}

type specRow struct {
	of *product
	*spec
}

func (p *product) key() *int64 { return &p.ID }
func (s *spec) key() *int64    { return &s.ID }

func (c *change) indexCategories(ctx context.Context, products []*product) error {
	if len(products) == 0 {
		return nil
	}
	in, args := database.In(mapped(products, func(p *product) int64 { return p.ID }))
	if err := c.exec(ctx, `DELETE FROM catalog_category WHERE city_product_id IN `+in, args...); err != nil {
		return err
	}
	var rows [][]any
	for _, p := range products {
		for _, category := range p.Categories {
			rows = append(rows, []any{p.ID, category, p.CityID})
		}
	}
	// Overwriting lets a product name a category twice.
	return bulkInsert[[]any]{
		into: "catalog_category", columns: "city_product_id category city_id", overwrite: true,
		values: func(row []any) []any { return row },
	}.run(ctx, c.tx, rows)
}

// productsChanged marks products, and the tiles that list them, for projection.
func (c *change) productsChanged(ctx context.Context, ids []int64) error {
	c.mark(productItem, ids...)
	c.raise(productVersion)
	in, args := database.In(ids)
	tiles, err := selectIDs(ctx, c.tx, `SELECT tile_id FROM catalog_tile_product WHERE city_product_id IN `+in, args...)
	c.tileListsChanged(tiles...)
	return err
}

// reviseProducts is for products that now read differently, although their own rows are the same.
func (c *change) reviseProducts(ctx context.Context, ids ...int64) error {
	for batch := range slices.Chunk(ids, batchSize) {
		in, args := database.In(batch)
		err := c.exec(ctx, `UPDATE catalog_product SET revision = ? WHERE city_product_id IN `+in, append([]any{c.city.Revision}, args...)...)
		if err != nil {
			return err
		}
		if err := c.productsChanged(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func jsonList(texts []string) string {
	if len(texts) == 0 {
		return "[]"
	}
	return string(toJSON(texts))
}
