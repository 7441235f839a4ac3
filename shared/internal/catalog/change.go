package catalog

import (
	"context"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// A change is one transaction on one city, whose lock it holds. Code that edits
// rows says what it touched; finish then does all the bookkeeping. If nothing
// was touched, no version moves and no event is published.
type change struct {
	tx     *database.Tx
	events Publisher
	// city.Revision is already the revision that this change will have.
	city city
	now  time.Time

	raised      []versionName
	marked      map[itemKind][]int64
	grew        bool // products were added
	rescheduled bool // the city's next boundary may have moved
}

// change runs edit on a city. When it returns nil, no read shows older data.
// After a deadlock edit runs again.
func (s *Service) change(ctx context.Context, cityID int64, edit func(*change) error) error {
	return s.changeWith(ctx, theCity(cityID), edit)
}

// A cityPicker finds, or creates, the city of a change.
type cityPicker func(*database.Tx) (cityID int64, err error)

func theCity(id int64) cityPicker { return func(*database.Tx) (int64, error) { return id, nil } }

// changeOwnerOf runs edit on the city that a product, spec, sale, tile or banner belongs to.
func (s *Service) changeOwnerOf(ctx context.Context, t table, id int64, edit func(*change) error) error {
	return s.changeWith(ctx, func(tx *database.Tx) (int64, error) { return t.cityOf(ctx, tx, id) }, edit)
}

func (s *Service) changeWith(ctx context.Context, pickCity cityPicker, edit func(*change) error) error {
	c, err := s.commit(ctx, pickCity, edit)
	if err != nil {
		return err
	}
	// Also when nothing changed: this may be the retry of a write that committed and then crashed.
	s.reveal(ctx, c)
	return nil
}

// commit is the MySQL half of a change. Its caller sees to Redis.
func (s *Service) commit(ctx context.Context, pickCity cityPicker, edit func(*change) error) (c *change, err error) {
	err = s.db.InTx(ctx, func(tx *database.Tx) error {
		cityID, err := pickCity(tx)
		if err != nil {
			return err
		}
		locked, err := liveCity(ctx, tx, cityID, database.WaitForLock)
		if err != nil {
			return err
		}
		// The time is read under the lock, so changes are in the order of their times.
		c = &change{tx: tx, events: s.events, city: locked, now: locked.clock(s.now()), marked: map[itemKind][]int64{}}
		c.city.Revision = nextRevision(locked.Revision, c.now)
		if err := c.settle(ctx); err != nil {
			return err
		}
		if err := edit(c); err != nil {
			return err
		}
		return c.finish(ctx)
	})
	return c, err
}

// view shows the city to staff as this change leaves it.
func (c *change) view() view {
	return view{q: c.tx, city: c.city, now: c.now, audience: audience{staff: true, all: true}}
}

func (c *change) exec(ctx context.Context, query string, args ...any) error {
	_, err := c.tx.ExecContext(ctx, query, args...)
	return err
}

// raise notes that a version must rise, and with it that the city's own keys must be written.
func (c *change) raise(name versionName) {
	if !slices.Contains(c.raised, name) {
		c.raised = append(c.raised, name)
	}
	c.mark(cityItem, c.city.ID)
}

// mark notes that the keys of some items must be written.
func (c *change) mark(kind itemKind, ids ...int64) {
	if len(ids) > 0 {
		c.marked[kind] = append(c.marked[kind], ids...)
	}
}

func (c *change) tileListsChanged(ids ...int64) {
	if len(ids) > 0 {
		c.mark(tileItem, ids...)
		c.raise(tileVersion)
	}
}

// markEverything notes that every key of the city must be written.
func (c *change) markEverything(ctx context.Context) error {
	c.mark(cityItem, c.city.ID)
	for kind, query := range map[itemKind]string{
		productItem: `SELECT city_product_id FROM catalog_product WHERE city_id = ?`,
		tileItem:    `SELECT tile_id FROM catalog_tile WHERE city_id = ?`,
	} {
		ids, err := selectIDs(ctx, c.tx, query, c.city.ID)
		if err != nil {
			return err
		}
		c.mark(kind, ids...)
	}
	return nil
}

func (c *change) touchedCatalog() bool { return len(c.marked) > 0 }

func (c *change) finish(ctx context.Context) error {
	if !c.touchedCatalog() {
		return nil
	}
	// The city's own keys are written last, and the audit expects them at the city's revision.
	c.mark(cityItem, c.city.ID)
	for kind, ids := range c.marked {
		slices.Sort(ids)
		c.marked[kind] = slices.Compact(ids)
	}
	for name, version := range c.city.Versions.byName() {
		if slices.Contains(c.raised, name) {
			*version++
		}
	}
	c.city.SettledAt = c.now
	for _, step := range []func(context.Context) error{c.checkSize, c.findNextBoundary, c.reviseTileLists, c.leaveTodo, c.announce} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := c.city.save(ctx, c.tx); err != nil || !slices.Contains(c.raised, listVersion) {
		return err
	}
	// The list's lock is everyone's, so it is taken last.
	return reviseCityList(ctx, c.tx, c.now, 1)
}

func (c *change) checkSize(ctx context.Context) error {
	if !c.grew {
		return nil
	}
	count, err := selectNumber(ctx, c.tx, `SELECT COUNT(*) FROM catalog_product WHERE city_id = ?`, c.city.ID)
	if err == nil && count > maxProducts {
		return limitReached("a city", maxProducts, "products")
	}
	return err
}

func limitReached(owner string, limit int, things string) error {
	return problem.Conflict("limit_reached", "%s has at most %d %s", owner, limit, things)
}

func (c *change) reviseTileLists(ctx context.Context) error {
	if len(c.marked[tileItem]) == 0 {
		return nil
	}
	in, args := database.In(c.marked[tileItem])
	return c.exec(ctx, `UPDATE catalog_tile SET list_revision = ? WHERE tile_id IN `+in, append([]any{c.city.Revision}, args...)...)
}

// maxAnnouncedProducts keeps the event of a large import small.
const maxAnnouncedProducts = 1_000

// changedEvent is the data of catalog.changed.
type changedEvent struct {
	CityID     int64         `json:"city_id"`
	Changed    []versionName `json:"changed"`
	Versions   Versions      `json:"versions"`
	ProductIDs []int64       `json:"city_product_ids,omitempty"`
	Deleted    bool          `json:"deleted,omitempty"`
}

func (c *change) announce(ctx context.Context) error {
	if len(c.raised) == 0 {
		return nil
	}
	data := changedEvent{CityID: c.city.ID, Changed: c.raised, Versions: c.city.Versions, Deleted: c.city.Deleted}
	if ids := c.marked[productItem]; len(ids) <= maxAnnouncedProducts {
		data.ProductIDs = ids
	}
	return c.events.PublishEvent(ctx, c.tx, event.Event{
		Topic: event.Catalog, Type: "catalog.changed", Subject: decimal(c.city.ID), Time: c.now, Data: toJSON(data),
	})
}
