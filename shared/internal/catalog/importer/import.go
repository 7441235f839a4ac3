package importer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// importFile reads the file before it takes the city's lock, and compares and writes under it.
// A dry run makes the same comparison with no lock.
func (s *Service) importFile(ctx context.Context, in *importRequest) (result ImportResult, err error) {
	target, err := s.catalog.FindCity(ctx, in.CityID)
	if err != nil {
		return result, err
	}
	list, err := s.readPriceList(in, target)
	if err != nil {
		return result, err
	}
	// A file that is already refused is compared only to find its other errors.
	if in.DryRun || list.Errors.Count > 0 {
		plan, err := planImport(ctx, s.db, target.ID, list)
		if err != nil {
			return result, err
		}
		return importReply(list, plan.Plan, in.DryRun)
	}
	err = s.catalog.Change(ctx, target.ID, func(c *catalog.Change) error {
		if c.City.Currency != target.Currency {
			return problem.Conflict("city_changed", "the city's currency changed while the file was being read; import it again")
		}
		plan, err := planImport(ctx, c.Tx, target.ID, list)
		if err != nil {
			return err
		}
		if result, err = importReply(list, plan.Plan, false); err != nil {
			return err
		}
		return plan.store(ctx, c)
	})
	return result, err
}

func (s *Service) readPriceList(in *importRequest, target catalog.CityRecord) (*pricelist.List, error) {
	zone, err := time.LoadLocation(target.TimeZone)
	if err != nil {
		return nil, err
	}
	list, err := pricelist.Read(in.RawBody, pricelist.Options{
		Currency:   target.Currency,
		Map:        in.Map,
		Duplicates: pricelist.Duplicates(in.Duplicates),
		MissingOff: in.Missing == "off",
		MinorUnits: in.MinorUnits,
		Round:      in.Round,
		Decimal:    map[string]pricelist.Mark{"point": pricelist.Point, "comma": pricelist.Comma}[in.Decimal],
		Encoding:   in.Encoding,
		Sheet:      in.Sheet,
		Now:        s.now().In(zone),
		Workbooks:  s.workbooks,
	})
	if err != nil {
		return nil, problem.TooLarge("%v", err)
	}
	return list, nil
}

// An importPlan also remembers how its products were indexed, so that saving a new price reindexes nothing.
type importPlan struct {
	*pricelist.Plan
	indexed map[int64]indexedAs
}

type indexedAs struct {
	name       string
	categories []string
}

func planImport(ctx context.Context, q database.Querier, cityID int64, list *pricelist.List) (plan importPlan, err error) {
	plan.indexed = map[int64]indexedAs{}
	plan.Plan, err = list.Plan(pricelist.Catalog{
		MaxProducts: catalog.MaxProducts,
		Each: func(visit func(*pricelist.Product)) error {
			return catalog.EachProduct(ctx, q, cityID, func(p *catalog.ProductRecord) error {
				plan.indexed[p.ID] = indexedAs{p.StoredName, p.StoredCategories}
				visit(productForFile(p))
				return nil
			})
		},
		Check: func(p *pricelist.Product) (field string, err error) {
			err = productFromFile(p).Check()
			if fault, ok := errors.AsType[*problem.Problem](err); ok {
				field = fault.Field
			}
			return field, err
		},
	})
	return plan, err
}

func (plan importPlan) store(ctx context.Context, c *catalog.Change) error {
	for batch := range slices.Chunk(plan.Save, catalog.BatchSize) {
		products := lists.Map(batch, productFromFile)
		for _, p := range products {
			p.StoredName, p.StoredCategories = plan.indexed[p.ID].name, plan.indexed[p.ID].categories
		}
		if err := c.SaveProducts(ctx, products); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(plan.TakeOff, catalog.BatchSize) {
		products, err := catalog.LoadProducts(ctx, c.Tx, batch)
		if err != nil {
			return err
		}
		for _, p := range products {
			for i := range p.Specs {
				p.Specs[i].OnSale = false
			}
		}
		if err := c.SaveProducts(ctx, products); err != nil {
			return err
		}
	}
	return nil
}

// productForFile gives the usual prices. A sale is not part of a price list, and outlasts an import.
func productForFile(p *catalog.ProductRecord) *pricelist.Product {
	return &pricelist.Product{
		ID: p.ID, Handle: p.Handle, Name: p.Name, OnSale: p.Status == catalog.StatusOnSale, AdvisePrice: p.AdvisePrice,
		Categories: p.Categories, Description: p.Description, Icon: p.Icon, Pics: p.Pics, LongPic: p.LongPic,
		Specs: lists.Map(p.Specs, func(s catalog.SpecRecord) *pricelist.Spec {
			return &pricelist.Spec{
				ID: s.ID, Name: s.Name, Options: s.Options, SKU: s.SKU, Price: s.Price, DisablePrice: s.DisablePrice,
				AvgPrice: s.AvgPrice, Unit: s.Unit, NumRange: s.NumRange, WeightRange: s.WeightRange, OnSale: s.OnSale, Stock: s.Stock,
			}
		}),
	}
}

func productFromFile(p *pricelist.Product) *catalog.ProductRecord {
	status := catalog.StatusOffSale
	if p.OnSale {
		status = catalog.StatusOnSale
	}
	return &catalog.ProductRecord{
		ID: p.ID, Handle: p.Handle, Name: p.Name, Status: status, AdvisePrice: p.AdvisePrice,
		Categories: p.Categories, Description: p.Description, Icon: p.Icon, Pics: p.Pics, LongPic: p.LongPic,
		Specs: lists.Map(p.Specs, func(s *pricelist.Spec) catalog.SpecRecord {
			return catalog.SpecRecord{
				ID: s.ID, Name: s.Name, Options: s.Options, SKU: s.SKU, Price: s.Price, DisablePrice: s.DisablePrice,
				AvgPrice: s.AvgPrice, Unit: s.Unit, NumRange: s.NumRange, WeightRange: s.WeightRange, OnSale: s.OnSale, Stock: s.Stock,
			}
		}),
	}
}
