// Package ledger records the payments and refunds of orders and rides. It moves no money.
//
// Invariants:
//   - Entries are only appended. What an account has paid is their sum.
//   - An account has one entry for a kind and a reference, however often it is reported.
//   - Refunds never exceed payments.
//   - The ledger takes no lock. Its caller holds that of the order or the ride.
package ledger

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/payment"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// maxEntries is how many entries one account may have.
const maxEntries = 200

// Book is the ledger. It has no state but its table.
type Book struct{}

// A row is an entry with its amount in minor units, negative for a refund.
type row struct {
	payment.Entry
	signed money.Amount
}

func signedAmount(kind payment.Kind, amount money.Amount) money.Amount {
	if kind == payment.Refund {
		return -amount
	}
	return amount
}

// Record appends a posting, unless its kind and reference are there already.
func (Book) Record(ctx context.Context, tx *database.Tx, account payment.Account, p payment.Posting) (payment.Posted, error) {
	rows, err := load(ctx, tx, account)
	if err != nil {
		return payment.Posted{}, err
	}
	var paid money.Amount
	for _, r := range rows {
		paid += r.signed
	}
	signed, currency := signedAmount(p.Kind, p.Amount), account.Currency
	first := slices.IndexFunc(rows, func(r row) bool { return p.Reference != "" && r.Reference == p.Reference && r.Kind == p.Kind })
	switch {
	case first >= 0 && rows[first].signed == signed:
		return payment.Posted{Entry: rows[first].Entry, Paid: paid}, nil
	case first >= 0:
		err = problem.Conflict("reference_reused", "this %s was recorded with the amount %s", p.Kind, rows[first].Amount).At("reference")
	case paid+signed < 0:
		err = problem.Conflict("refund_too_large", "only %s has been paid", currency.Format(paid)).At("amount").WithLimit(currency.Format(paid))
	case paid+signed > money.Max:
		err = problem.Invalid("amount", "would take the sum paid past %s", currency.Format(money.Max))
	case len(rows) >= maxEntries:
		err = problem.Conflict("limit_reached", "one %s has at most %d payments and refunds", account.Type, maxEntries).WithLimit(maxEntries)
	}
	if err != nil {
		return payment.Posted{}, err
	}
	entry := payment.Entry{
		Kind: p.Kind, Amount: currency.Format(p.Amount), Currency: currency,
		Reference: p.Reference, Method: p.Method, CreatedAt: p.At.UTC().Truncate(time.Microsecond),
	}
	entry.ID, err = database.Insert(ctx, tx, `
		INSERT INTO ledger_entry (account_type, account_id, kind, amount, currency, reference, method, recorded_by, created_at)
		VALUES `+database.Values(1, 9),
		account.Type, account.ID, p.Kind, p.Amount, currency, sql.NullString{String: p.Reference, Valid: p.Reference != ""},
		p.Method, p.By, entry.CreatedAt)
	return payment.Posted{Entry: entry, Added: true, Paid: paid + signed}, err
}

// Entries returns all of an account's entries, oldest first.
func (Book) Entries(ctx context.Context, q database.Querier, account payment.Account) ([]payment.Entry, error) {
	rows, err := load(ctx, q, account)
	return lists.Map(rows, func(r row) payment.Entry { return r.Entry }), err
}

func load(ctx context.Context, q database.Querier, account payment.Account) ([]row, error) {
	return database.Collect(ctx, q, func(source database.Row) (r row, err error) {
		var amount money.Amount
		err = source.Scan(&r.ID, &r.Kind, &amount, &r.Currency, &r.Reference, &r.Method, &r.CreatedAt)
		r.Amount, r.signed = r.Currency.Format(amount), signedAmount(r.Kind, amount)
		return r, err
	}, `
		SELECT entry_id, kind, amount, currency, COALESCE(reference, ''), method, created_at
		FROM ledger_entry FORCE INDEX (one_reference) WHERE account_type = ? AND account_id = ? ORDER BY entry_id`, account.Type, account.ID)
}
