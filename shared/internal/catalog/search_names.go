package catalog

import (
	"context"
	"sync"

	"github.com/kerb/kerb/shared/internal/catalog/namesearch"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// maxIndexedNames bounds the memory of a process that searches many cities.
const maxIndexedNames = 2 * MaxProducts

// nameIndexes holds the product names of the cities that this process has searched.
type nameIndexes struct {
	mu     sync.Mutex
	byCity map[int64]nameIndex
}

type nameIndex struct {
	*namesearch.Index
	revision int64
}

// of loads the city's names again if one was added or changed. The view read
// the revision before the names are read, so an index is never older than it claims.
func (n *nameIndexes) of(ctx context.Context, v View) (*namesearch.Index, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if held, ok := n.byCity[v.City.ID]; ok && held.revision == v.City.NamesRevision {
		return held.Index, nil
	}
	index := &namesearch.Index{}
	err := database.Each(ctx, v.DB, func(row database.Row) error {
		var id int64
		var name string
		err := row.Scan(&id, &name)
		index.Add(id, name)
		return err
	}, `SELECT city_product_id, city_product_name FROM catalog_product FORCE INDEX (by_city) WHERE city_id = ? ORDER BY city_product_id`, v.City.ID)
	if err != nil {
		return nil, err
	}
	kept, total := map[int64]nameIndex{v.City.ID: {index, v.City.NamesRevision}}, index.Len()
	for id, other := range n.byCity {
		if id != v.City.ID && total+other.Len() <= maxIndexedNames {
			kept[id], total = other, total+other.Len()
		}
	}
	n.byCity = kept
	return index, nil
}
