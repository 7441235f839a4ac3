package catalog

import (
	"context"
	"encoding/json"
	"strings"
	"sync"

	"github.com/kerb/kerb/shared/internal/catalog/namesearch"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// maxIndexBytes bounds the memory of a process that searches many cities.
const maxIndexBytes = 96 << 20

// nameIndexes holds the names, categories and SKUs of the cities that this process has searched.
type nameIndexes struct {
	mu     sync.Mutex
	byCity map[int64]*nameIndex
}

type nameIndex struct {
	*namesearch.Index
	// The city's revisions when the index was last known to be current.
	revision, namesRevision int64
}

// of loads the city's index again if it is out of date. The view read the city's
// revisions before the products are read, so an index is never older than it claims.
func (n *nameIndexes) of(ctx context.Context, v View) (*namesearch.Index, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if held := n.byCity[v.City.ID]; held != nil {
		if current, err := held.isCurrent(ctx, v); current || err != nil {
			return held.Index, err
		}
	}
	index := &namesearch.Index{}
	if err := eachSearchText(ctx, v, "by_city", "city_product_id", 0, index.Add); err != nil {
		return nil, err
	}
	kept, total := map[int64]*nameIndex{v.City.ID: {index, v.City.Revision, v.City.NamesRevision}}, index.Bytes()
	for id, other := range n.byCity {
		if id != v.City.ID && total+other.Bytes() <= maxIndexBytes {
			kept[id], total = other, total+other.Bytes()
		}
	}
	n.byCity = kept
	return index, nil
}

// isCurrent reads the products that have changed, since most changes are of
// prices and stock, and the names' revision doesn't cover SKUs or categories.
func (x *nameIndex) isCurrent(ctx context.Context, v View) (bool, error) {
	if x.revision == v.City.Revision {
		return true, nil
	}
	if x.namesRevision != v.City.NamesRevision {
		return false, nil
	}
	current := true
	err := eachSearchText(ctx, v, "by_revision", "revision", x.revision, func(id int64, text string) { current = current && x.Has(id, text) })
	if current && err == nil {
		x.revision = v.City.Revision
	}
	return current, err
}

// eachSearchText visits, by id, the products whose column is above a value, each with all that it is found by.
func eachSearchText(ctx context.Context, v View, index, column string, above int64, visit func(id int64, text string)) error {
	// The length of a GROUP_CONCAT is limited, so a product comes once for each of its specs.
	var last int64
	var parts []string
	flush := func() {
		if last != 0 {
			visit(last, strings.Join(parts, "\n"))
		}
	}
	err := database.Each(ctx, v.DB, func(row database.Row) error {
		var id int64
		var name, sku string
		var categories []byte
		if err := row.Scan(&id, &name, &categories, &sku); err != nil {
			return err
		}
		if id != last {
			flush()
			if err := json.Unmarshal(categories, &parts); err != nil {
				return err
			}
			last, parts = id, append(parts, name)
		}
		parts = append(parts, sku)
		return nil
	}, `SELECT p.city_product_id, p.city_product_name, p.categories, COALESCE(s.sku, '')
		FROM catalog_product p FORCE INDEX (`+index+`)
		LEFT JOIN catalog_spec s FORCE INDEX (by_product) ON s.city_product_id = p.city_product_id
		WHERE p.city_id = ? AND p.`+column+` > ? ORDER BY p.city_product_id`, v.City.ID, above)
	if err == nil {
		flush()
	}
	return err
}
