package catalog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Product is a product as a reply shows it, at the prices in force.
type Product struct {
	ID           int64          `json:"city_product_id"`
	CityID       int64          `json:"city_id"`
	Name         string         `json:"city_product_name"`
	Status       int            `json:"product_status" doc:"1: on sale. 0: off sale."`
	Currency     money.Currency `json:"currency"`
	ShowPrice    *string        `json:"show_price" doc:"The price of the cheapest spec on sale. null if none is."`
	DisablePrice *string        `json:"disable_price" doc:"That spec's struck-out price."`
	AdvisePrice  *string        `json:"advise_price"`
	Categories   []string       `json:"categories"`
	Description  string         `json:"description"`
	Icon         string         `json:"icon"`
	Pics         []string       `json:"pic"`
	LongPic      string         `json:"long_pic"`
	Specs        []Spec         `json:"specs"`
	ETag         string         `json:"etag" doc:"For If-Match, on the product or any of its specs."`
}

// ProductFields are the fields of a product that a request may leave out.
type ProductFields struct {
	Status      *int                       `json:"product_status,omitempty" enum:"0,1" doc:"A new product is on sale (1) by default."`
	AdvisePrice httpapi.Nullable[string]   `json:"advise_price,omitzero"`
	Categories  httpapi.Nullable[[]string] `json:"categories,omitzero"`
	Description httpapi.Nullable[string]   `json:"description,omitzero"`
	Icon        httpapi.Nullable[string]   `json:"icon,omitzero"`
	Pics        httpapi.Nullable[[]string] `json:"pic,omitzero"`
	LongPic     httpapi.Nullable[string]   `json:"long_pic,omitzero"`
}

// NewProduct is the request to add a product.
type NewProduct struct {
	Name string `json:"city_product_name"`
	ProductFields
	Specs []NewSpec `json:"specs" minItems:"1" maxItems:"250"`
}

// ProductPatch is the request to change a product. null clears a field.
type ProductPatch struct {
	Name *string `json:"city_product_name,omitempty"`
	ProductFields
}

// IDPath names a product, spec, sale, tile, banner or order in a route.
type IDPath struct {
	ID int64 `path:"id" minimum:"1"`
}

func (p *product) stamp() stamp { return stampOf("product", p.ID, p.Revision) }

func (v view) product(p *product) Product {
	show, struck := p.priceAt(v.now)
	return Product{
		ID: p.ID, CityID: p.CityID, Name: p.Name, Status: p.Status, Currency: v.city.Currency,
		ShowPrice: v.optionalPrice(show), DisablePrice: v.optionalPrice(struck), AdvisePrice: v.optionalPrice(p.AdvisePrice),
		Categories: append([]string{}, p.Categories...), Description: p.Description,
		Icon: p.Icon, Pics: append([]string{}, p.Pics...), LongPic: p.LongPic,
		Specs: mapped(p.Specs, func(s spec) Spec { return v.spec(p, &s) }),
		ETag:  p.stamp().etag(),
	}
}

func (v view) productReply(p *product) reply {
	return v.reply(p.stamp(), p.nextBoundary(v.now), v.product(p))
}

// getProduct also shows a product that is off sale, so that a client can say so.
func (s *Service) getProduct(ctx context.Context, who audience, in *struct {
	IDPath
	Browsing
}) (reply, error) {
	return s.read(ctx, who, reading{item{productItem, in.ID}, productReplyKey.of(in.ID), func(v view) (reply, error) {
		p, err := loadProduct(ctx, v.q, in.ID)
		if err != nil {
			return reply{}, err
		}
		return v.productReply(p), nil
	}})
}

func (f ProductFields) applyTo(p *product, currency money.Currency) error {
	p.Name = strings.TrimSpace(p.Name)
	assign(&p.Status, f.Status)
	assignText(&p.Description, f.Description)
	assignText(&p.Icon, f.Icon)
	assignText(&p.LongPic, f.LongPic)
	assignList(&p.Pics, f.Pics)
	assignList(&p.Categories, f.Categories)
	return assignPrice(&p.AdvisePrice, f.AdvisePrice, currency, "advise_price")
}

func (s *Service) createProduct(ctx context.Context, in *struct {
	CityPath
	Body NewProduct
}) (out *tagged[Product], err error) {
	err = s.change(ctx, in.CityID, func(c *change) error {
		p := &product{Name: in.Body.Name, Status: statusOnSale}
		for i, request := range in.Body.Specs {
			added, err := request.parse(c.city.Currency)
			if refusal, ok := errors.AsType[*problem.Problem](err); ok {
				return problem.Invalid(element("specs", i, refusal.Field), "%s", strings.TrimPrefix(refusal.Detail, refusal.Field+": "))
			}
			p.Specs = append(p.Specs, added)
		}
		if err := cmp.Or(in.Body.applyTo(p, c.city.Currency), p.check()); err != nil {
			return err
		}
		err := c.saveProducts(ctx, []*product{p})
		out = tag(p.stamp(), c.view().product(p))
		return err
	})
	return out, err
}

// editProduct loads a product, lets edit change it, and saves it if it now reads differently.
func (c *change) editProduct(ctx context.Context, id int64, guard Precondition, edit func(*product) error) (*product, error) {
	p, err := loadProduct(ctx, c.tx, id)
	if err != nil {
		return nil, err
	}
	before := toJSON(c.view().product(p))
	if err := cmp.Or(guard.require(p.stamp()), edit(p), p.check()); err != nil {
		return nil, err
	}
	if bytes.Equal(before, toJSON(c.view().product(p))) {
		return p, nil
	}
	return p, c.saveProducts(ctx, []*product{p})
}

func (s *Service) updateProduct(ctx context.Context, in *struct {
	IDPath
	Precondition
	Body ProductPatch
}) (out *tagged[Product], err error) {
	err = s.changeOwnerOf(ctx, productTable, in.ID, func(c *change) error {
		p, err := c.editProduct(ctx, in.ID, in.Precondition, func(p *product) error {
			assign(&p.Name, in.Body.Name)
			return in.Body.applyTo(p, c.city.Currency)
		})
		if err == nil {
			out = tag(p.stamp(), c.view().product(p))
		}
		return err
	})
	return out, err
}

// deletion is the input of a DELETE.
type deletion struct {
	IDPath
	Precondition
}

func (s *Service) deleteProduct(ctx context.Context, in *deletion) (*httpapi.None, error) {
	return nil, s.changeOwnerOf(ctx, productTable, in.ID, func(c *change) error {
		p, err := loadProduct(ctx, c.tx, in.ID)
		if err != nil {
			return err
		}
		if err := in.require(p.stamp()); err != nil {
			return err
		}
		// A tile or banner that opened the product stays, and opens nothing.
		for table, version := range map[string]versionName{"catalog_tile": tileVersion, "catalog_banner": bannerVersion} {
			unlinked, err := database.Changed(ctx, c.tx,
				fmt.Sprintf(`UPDATE %s SET city_product_id = NULL, revision = ? WHERE city_product_id = ?`, table), c.city.Revision, p.ID)
			if err != nil {
				return err
			}
			if unlinked > 0 {
				c.raise(version)
			}
		}
		return c.deleteProducts(ctx, []int64{p.ID})
	})
}

// deleteProducts also deletes their specs, sales and places in tiles' lists.
func (c *change) deleteProducts(ctx context.Context, ids []int64) error {
	c.rescheduled = true
	for batch := range slices.Chunk(ids, batchSize) {
		in, args := database.In(batch)
		specs, err := selectIDs(ctx, c.tx, `SELECT spec_id FROM catalog_spec WHERE city_product_id IN `+in, args...)
		if err != nil {
			return err
		}
		c.mark(specItem, specs...)
		if err := c.productsChanged(ctx, batch); err != nil {
			return err
		}
		if err := c.exec(ctx, `DELETE FROM catalog_product WHERE city_product_id IN `+in, args...); err != nil {
			return err
		}
	}
	return nil
}

// requireProducts returns a 422 unless the products are all this city's.
func (c *change) requireProducts(ctx context.Context, field string, ids ...int64) error {
	in, args := database.In(ids)
	found, err := selectIDs(ctx, c.tx, `SELECT city_product_id FROM catalog_product WHERE city_product_id IN `+in+` AND city_id = ?`, append(args, c.city.ID)...)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if !slices.Contains(found, id) {
			return problem.Invalid(field, "city %d has no product %d", c.city.ID, id)
		}
	}
	return nil
}

// requireLink is requireProducts for the product, if any, that a tile or banner opens.
func (c *change) requireLink(ctx context.Context, productID *int64) error {
	if productID == nil {
		return nil
	}
	return c.requireProducts(ctx, "city_product_id", *productID)
}
