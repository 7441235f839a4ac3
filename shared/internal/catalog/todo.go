package catalog

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// An item is something that has keys in Redis.
type item struct {
	kind itemKind
	id   int64
}

// An itemKind is stored in catalog_todo, and orders the work: a client that
// sees a new version, one of the city's own keys, must find the new data.
type itemKind int

const (
	specItem itemKind = iota + 1 // only a deleted one: the others go with their product
	productItem
	tileItem
	cityItem
)

// cityList stands for the list of cities wherever a city's id is wanted.
const cityList int64 = 0

func (c *change) leaveTodo(ctx context.Context) error {
	var items []item
	for kind := specItem; kind <= cityItem; kind++ {
		for _, id := range c.marked[kind] {
			items = append(items, item{kind, id})
		}
	}
	return addTodo(ctx, c.tx, c.city.ID, items, c.now)
}

// addTodo leaves an older row as it is, so that its age shows the lag.
func addTodo(ctx context.Context, tx *database.Tx, cityID int64, items []item, now time.Time) error {
	for batch := range slices.Chunk(items, batchSize) {
		var args []any
		for _, i := range batch {
			args = append(args, cityID, i.kind, i.id, now)
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO catalog_todo (city_id, kind, item_id, created_at) VALUES `+
			database.Values(len(batch), 4)+` ON DUPLICATE KEY UPDATE kind = kind`, args...)
		if err != nil {
			return err
		}
	}
	return nil
}

// nextTodo returns the first batch of a city's work.
func nextTodo(ctx context.Context, tx *database.Tx, cityID int64) ([]item, error) {
	return database.Collect(ctx, tx, func(row database.Row) (i item, err error) {
		err = row.Scan(&i.kind, &i.id)
		return i, err
	}, `SELECT kind, item_id FROM catalog_todo WHERE city_id = ? ORDER BY kind, item_id LIMIT ?`, cityID, batchSize)
}

// clearTodo removes the batch that nextTodo gave. The city's lock has kept new rows out.
func clearTodo(ctx context.Context, tx *database.Tx, cityID int64, done []item) error {
	for kind, ids := range idsByKind(done) {
		_, err := tx.ExecContext(ctx, `DELETE FROM catalog_todo WHERE city_id = ? AND kind = ? AND item_id BETWEEN ? AND ?`,
			cityID, kind, ids[0], ids[len(ids)-1])
		if err != nil {
			return err
		}
	}
	return nil
}

func idsByKind(items []item) map[itemKind][]int64 {
	ids := map[itemKind][]int64{}
	for _, i := range items {
		ids[i.kind] = append(ids[i.kind], i.id)
	}
	return ids
}

func citiesBehind(ctx context.Context, q database.Querier) ([]int64, error) {
	return selectIDs(ctx, q, `SELECT DISTINCT city_id FROM catalog_todo`)
}

const (
	// timePerItem is how much longer a write may spend projecting for each item that it touched.
	timePerItem = 10 * time.Millisecond
	// replyMargin is what work on Redis leaves of a deadline, for waiting out the backlog and replying.
	replyMargin = backlogLife + 2*time.Second
)

// reveal returns once every read shows a committed change. Normally that means
// projecting it. Failing that, it waits until every process must have seen the
// to-do rows, and so reads the city from MySQL.
func (s *Service) reveal(ctx context.Context, c *change) {
	committed := time.Now()
	deadline := committed.Add(s.patience.reveal + time.Duration(len(c.marked[productItem])+len(c.marked[specItem]))*timePerItem)
	if last, ok := ctx.Deadline(); ok && last.Add(-replyMargin).Before(deadline) {
		deadline = last.Add(-replyMargin)
	}
	limited, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline)
	defer cancel()

	behind := []int64{c.city.ID}
	if slices.Contains(c.raised, listVersion) || !c.touchedCatalog() {
		behind = append(behind, cityList)
	}
	for _, cityID := range behind {
		if err := s.catchUp(limited, cityID); err != nil {
			slog.WarnContext(ctx, "the catalog is read from MySQL until Redis catches up", "city_id", cityID, "error", err)
			s.backlog.add(behind)
			time.Sleep(time.Until(committed.Add(backlogLife)))
			return
		}
	}
}
