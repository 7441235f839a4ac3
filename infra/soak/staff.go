package main

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
)

// staff is an admin's key that remembers what it changed, and what money it recorded.
type staff struct {
	*caller
	// audited is set once no process runs the release, which keeps no audit log.
	audited atomic.Bool

	books   sync.Mutex
	changes map[string]int   // by entity, such as "order:7"
	paid    map[string]int64 // by entity: payments less refunds, in cents
	entries int
}

func newStaff(w *observer, key string) *staff {
	return &staff{caller: w.withKey(key), changes: map[string]int{}, paid: map[string]int64{}}
}

// change makes a call that must leave an audit row about the entity.
func (s *staff) change(ctx context.Context, entity, method, path string, in, out any) error {
	audited := s.audited.Load()
	err := s.call(ctx, method, path, in, out)
	if err == nil && audited {
		s.books.Lock()
		defer s.books.Unlock()
		s.changes[entity]++
	}
	return err
}

// pay records a payment, or a refund if cents is negative. Like a real provider
// it reports some twice.
func (s *staff) pay(ctx context.Context, entity, path string, cents int64) error {
	s.books.Lock()
	s.entries++
	number := s.entries
	s.paid[entity] += cents
	s.books.Unlock()

	entry := fields{"kind": "payment", "amount": dollars(max(cents, -cents)), "reference": fmt.Sprint("ref-", number)}
	if cents < 0 {
		entry["kind"] = "refund"
	}
	if err := s.change(ctx, entity, http.MethodPost, path+"/payments", entry, nil); err != nil || number%3 != 0 {
		return err
	}
	return s.call(ctx, http.MethodPost, path+"/payments", entry, nil)
}

// check compares what the staff did with the audit log and the ledger.
func (s *staff) check(ctx context.Context, db store, found violations) error {
	var entity string
	var number int64
	rows, sums := map[string]int{}, map[string]int64{}
	if err := eachRow(ctx, db, `SELECT entity, COUNT(*) FROM audit_entry GROUP BY entity`, []any{&entity, &number}, func() {
		rows[entity] = int(number)
	}); err != nil {
		return err
	}
	for entity, changes := range s.changes {
		if rows[entity] < changes {
			found.add(changesAudited, "%s was changed %d times, and has %d audit rows", entity, changes, rows[entity])
		}
	}

	err := eachRow(ctx, db, `
		SELECT CONCAT(account_type, ':', account_id), SUM(IF(kind = 'refund', -amount, amount))
		FROM ledger_entry GROUP BY account_type, account_id`,
		[]any{&entity, &number}, func() { sums[entity] = number })
	for entity, paid := range s.paid {
		if sums[entity] != paid {
			found.add(moneyAddsUp, "%s was paid %s, and its ledger sums to %s", entity, dollars(paid), dollars(sums[entity]))
		}
	}
	return err
}
