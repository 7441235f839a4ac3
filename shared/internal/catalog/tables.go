package catalog

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// A table is a kind of thing that routes name by its id alone. Nothing ever
// moves to another city, so its city can be looked up before taking any lock.
type table struct {
	noun    string
	citySQL string
}

var (
	cityTable    = table{"city", `SELECT city_id FROM catalog_city WHERE city_id = ?`}
	productTable = table{"product", `SELECT city_id FROM catalog_product WHERE city_product_id = ?`}
	specTable    = table{"spec", `SELECT city_id FROM catalog_spec JOIN catalog_product USING (city_product_id) WHERE spec_id = ?`}
	saleTable    = table{"sale", `SELECT city_id FROM catalog_sale WHERE sale_id = ?`}
	tileTable    = table{"tile", `SELECT city_id FROM catalog_tile WHERE tile_id = ?`}
	bannerTable  = table{"banner", `SELECT city_id FROM catalog_banner WHERE banner_id = ?`}
)

func (t table) cityOf(ctx context.Context, q database.Querier, id int64) (int64, error) {
	if t == cityTable {
		return id, nil
	}
	cityID, err := selectNumber(ctx, q, t.citySQL, id)
	return cityID, t.orMissing(id, err)
}

func (t table) missing(id int64) error { return problem.NotFound("there is no %s %d", t.noun, id) }

func isMissing(err error) bool { return problem.HasCode(err, "not_found") }

func (t table) orMissing(id int64, err error) error { return database.OrAbsent(err, t.missing(id)) }

func selectIDs(ctx context.Context, q database.Querier, query string, args ...any) ([]int64, error) {
	return database.Collect(ctx, q, database.Column[int64], query, args...)
}

func selectNumber(ctx context.Context, q database.Querier, query string, args ...any) (int64, error) {
	return database.Column[int64](q.QueryRowContext(ctx, query, args...))
}
