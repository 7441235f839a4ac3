package catalog

import (
	"context"
	"maps"
	"slices"
)

// MoveStock takes the lines' stock (direction -1) or gives it back (+1). Shoppers see only
// whether a spec is available, so the catalog changes only if one sells out or comes back.
func (c *Change) MoveStock(ctx context.Context, lines []CartLine, direction int64) error {
	moves := map[int64]int64{}
	for _, l := range lines {
		if l.TakesStock {
			moves[l.SpecID] += direction * l.Quantity
		}
	}
	if len(moves) == 0 {
		return nil
	}
	products, err := productsOfSpecs(ctx, c.Tx, slices.Collect(maps.Keys(moves)))
	if err != nil {
		return err
	}
	for id, move := range moves {
		p := products[id]
		if p == nil || p.spec(id).Stock == nil {
			continue // Deleted, or no longer counted.
		}
		s := p.spec(id)
		wasAvailable := p.canSell(s, 1)
		*s.Stock = min(*s.Stock+move, maxStock)
		if err := c.exec(ctx, `UPDATE catalog_spec SET stock = ? WHERE spec_id = ?`, *s.Stock, id); err != nil {
			return err
		}
		if p.canSell(s, 1) != wasAvailable {
			c.mark(productItem, p.ID)
			c.raise(productVersion)
			if err := c.exec(ctx, `UPDATE catalog_product SET revision = ? WHERE city_product_id = ?`, c.City.Revision, p.ID); err != nil {
				return err
			}
		}
	}
	return nil
}
