package catalog

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// CartItem is so many of one spec.
type CartItem struct {
	SpecID   int64 `json:"spec_id"`
	Quantity int64 `json:"quantity" minimum:"1" maximum:"10000"`
}

// Cart is what a shopper means to buy.
type Cart struct {
	Items []CartItem `json:"items" maxItems:"200"`
}

// Line is an item of a cart, priced.
type Line struct {
	SpecID      int64  `json:"spec_id"`
	ProductID   int64  `json:"city_product_id"`
	ProductName string `json:"city_product_name"`
	SpecName    string `json:"spec_name"`
	SKU         string `json:"sku"`
	RealPrice   string `json:"real_price"`
	Quantity    int64  `json:"quantity"`
	Amount      string `json:"amount"`
}

// QuoteLine is a line that may not be for sale. If it isn't, its amount is zero.
type QuoteLine struct {
	Line
	Available bool      `json:"available"`
	Reason    lineFault `json:"reason,omitempty" enum:"unknown_spec,not_on_sale,out_of_stock" doc:"Why the line is not available."`
}

// Quote is what a cart costs now.
type Quote struct {
	Lines    []QuoteLine    `json:"lines"`
	Total    string         `json:"total" doc:"Of the available lines."`
	Currency money.Currency `json:"currency"`
}

// A lineFault is why a line can't be sold. An order is refused with it as the code.
type lineFault string

const (
	unknownSpec lineFault = "unknown_spec"
	notOnSale   lineFault = "not_on_sale"
	outOfStock  lineFault = "out_of_stock"
)

// A line is a row of catalog_order_line, or what would become one.
type line struct {
	CartItem
	ProductID   int64
	ProductName string
	SpecName    string
	SKU         string
	Price       money.Amount
	TakesStock  bool
	fault       lineFault
}

// amount can't overflow, as prices and quantities have limits.
func (l line) amount() money.Amount {
	if l.fault != "" {
		return 0
	}
	return l.Price * money.Amount(l.Quantity)
}

func (l line) shown(currency money.Currency) Line {
	return Line{l.SpecID, l.ProductID, l.ProductName, l.SpecName, l.SKU, currency.Format(l.Price), l.Quantity, currency.Format(l.amount())}
}

// priceCart is the one place where a cart is priced, so a quote and an order can't differ.
func (v view) priceCart(ctx context.Context, items []CartItem) (lines []line, total money.Amount, err error) {
	products, err := productsOfSpecs(ctx, v.q, mapped(items, func(i CartItem) int64 { return i.SpecID }))
	if err != nil {
		return nil, 0, err
	}
	taken := map[int64]int64{} // Lines for one spec share its stock.
	for _, item := range items {
		l := line{CartItem: item, fault: unknownSpec}
		if p := products[item.SpecID]; p != nil && p.CityID == v.city.ID {
			s := p.spec(item.SpecID)
			l = line{CartItem: item, ProductID: p.ID, ProductName: p.Name, SpecName: s.Name, SKU: s.SKU, TakesStock: s.Stock != nil}
			l.Price, _ = s.priceAt(v.now)
			switch {
			case !p.offers(s):
				l.fault = notOnSale
			case !p.canSell(s, taken[s.ID]+item.Quantity):
				l.fault = outOfStock
			default:
				taken[s.ID] += item.Quantity
			}
		}
		lines = append(lines, l)
		if total, err = total.Plus(l.amount()); err != nil {
			return nil, 0, problem.Invalid("items", "the total %v", err)
		}
	}
	return lines, total, nil
}

func (s *Service) quote(ctx context.Context, in *struct {
	CityPath
	Body Cart
}) (*httpapi.Reply[Quote], error) {
	if err := s.expireOverdue(ctx, "city_id = ?", in.CityID); err != nil {
		return nil, err
	}
	v, err := s.viewOf(ctx, audience{}, in.CityID)
	if err != nil {
		return nil, err
	}
	lines, total, err := v.priceCart(ctx, in.Body.Items)
	shown := mapped(lines, func(l line) QuoteLine { return QuoteLine{l.shown(v.city.Currency), l.fault == "", l.fault} })
	return httpapi.JSON(Quote{shown, v.price(total), v.city.Currency}, err)
}
