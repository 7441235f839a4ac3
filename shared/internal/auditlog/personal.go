package auditlog

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/personal"
)

// PersonalLists implements personal.Holder, with the changes that a person made.
func (l *Log) PersonalLists() []personal.List {
	return []personal.List{{Name: "audit", Read: l.readOwn}}
}

// readOwn leaves out the values, which are the business's and not the person's.
func (l *Log) readOwn(ctx context.Context, userID, afterID int64, limit int) ([]personal.Record, error) {
	type ownEntry struct {
		At     time.Time `json:"at"`
		Action string    `json:"action"`
		Entity string    `json:"entity"`
	}
	return database.Collect(ctx, l.DB, func(row database.Row) (personal.Record, error) {
		var id int64
		var e ownEntry
		err := row.Scan(&id, &e.At, &e.Action, &e.Entity)
		return personal.Record{ID: id, Value: e}, err
	}, `SELECT id, at, action, entity FROM audit_entry FORCE INDEX (by_actor_in_order) WHERE actor_id = ? AND id > ? ORDER BY id LIMIT ?`, userID, afterID, limit)
}

// ErasePerson implements personal.Holder. The log holds nothing of a person but their id.
func (*Log) ErasePerson(context.Context, *database.Tx, int64) error { return nil }
