package catalog

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// CartItem is so many of one spec.
type CartItem struct {
	SpecID   int64 `json:"spec_id"`
	Quantity int64 `json:"quantity" minimum:"1" maximum:"10000"`
}

// A LineFault is why a line can't be sold. An order is refused with it as the code.
type LineFault string

// Why a line can't be sold.
const (
	UnknownSpec LineFault = "unknown_spec"
	NotOnSale   LineFault = "not_on_sale"
	OutOfStock  LineFault = "out_of_stock"
)

// A CartLine is a row of catalog_order_line, or what would become one.
type CartLine struct {
	CartItem
	ProductID   int64
	ProductName string
	SpecName    string
	SKU         string
	Price       money.Amount
	TakesStock  bool
	Fault       LineFault
}

// Amount can't overflow, as prices and quantities have limits.
func (l CartLine) Amount() money.Amount {
	if l.Fault != "" {
		return 0
	}
	return l.Price * money.Amount(l.Quantity)
}

// PriceCart is the one place where a cart is priced, so a quote and an order can't differ.
func (v View) PriceCart(ctx context.Context, items []CartItem) (lines []CartLine, total money.Amount, err error) {
	products, err := productsOfSpecs(ctx, v.DB, lists.Map(items, func(i CartItem) int64 { return i.SpecID }))
	if err != nil {
		return nil, 0, err
	}
	taken := map[int64]int64{} // Lines for one spec share its stock.
	for _, item := range items {
		l := CartLine{CartItem: item, Fault: UnknownSpec}
		if p := products[item.SpecID]; p != nil && p.CityID == v.City.ID {
			s := p.spec(item.SpecID)
			l = CartLine{CartItem: item, ProductID: p.ID, ProductName: p.Name, SpecName: s.Name, SKU: s.SKU, TakesStock: s.Stock != nil}
			l.Price, _ = s.priceAt(v.Now)
			switch {
			case !p.offers(s):
				l.Fault = NotOnSale
			case !p.canSell(s, taken[s.ID]+item.Quantity):
				l.Fault = OutOfStock
			default:
				taken[s.ID] += item.Quantity
			}
		}
		lines = append(lines, l)
		if total, err = total.Plus(l.Amount()); err != nil {
			return nil, 0, problem.Invalid("items", "the total %v", err)
		}
	}
	return lines, total, nil
}
