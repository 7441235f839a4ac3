// Package payment holds what a domain and the ledger say to each other, and the
// forms that money takes in the API of orders and rides alike.
package payment

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Kind is the direction of an entry.
type Kind string

// Money comes in as a payment, and goes back as a refund.
const (
	Payment Kind = "payment"
	Refund  Kind = "refund"
)

// An Account is the thing that is paid for.
type Account struct {
	// Type is "order" or "ride".
	Type     string
	ID       int64
	Currency money.Currency
}

// A Posting is money to record.
type Posting struct {
	Kind   Kind
	Amount money.Amount
	// Reference makes a second report of the same money harmless. Without one, every posting is new.
	Reference string
	Method    string
	// By is the user who reported it, or 0.
	By int64
	At time.Time
}

// Posted is the outcome of a Posting.
type Posted struct {
	Entry Entry
	// Added is false for a repeat, whose Entry is the first one's.
	Added bool
	// Paid is all the account's payments less its refunds.
	Paid money.Amount
}

// Ledger keeps the books.
type Ledger interface {
	// Record appends a posting. The transaction must hold the lock of the order or ride.
	Record(ctx context.Context, tx *database.Tx, account Account, posting Posting) (Posted, error)
	// Entries returns all of an account's entries, oldest first.
	Entries(ctx context.Context, q database.Querier, account Account) ([]Entry, error)
}

// Entry is one payment or refund.
type Entry struct {
	ID        int64          `json:"payment_id"`
	Kind      Kind           `json:"kind" enum:"payment,refund"`
	Amount    string         `json:"amount"`
	Currency  money.Currency `json:"currency"`
	Reference string         `json:"reference"`
	Method    string         `json:"method"`
	CreatedAt time.Time      `json:"created_at"`
}

// PageOf cuts a page from an account's entries.
func PageOf(params cursor.Params, entries []Entry) (cursor.Page[Entry], error) {
	if params.Cursor != "" {
		after, err := cursor.After[int64](params)
		if err != nil {
			return cursor.Page[Entry]{}, err
		}
		entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.ID <= after })
	}
	return cursor.Cut(params, entries, func(e Entry) int64 { return e.ID })
}

// NewPayment is the request to record a payment or a refund.
type NewPayment struct {
	Kind      Kind   `json:"kind" enum:"payment,refund"`
	Amount    string `json:"amount" example:"6.72" doc:"Above zero, for a refund too."`
	Reference string `json:"reference" minLength:"1" maxLength:"255" doc:"The provider's id for it, or a receipt's number. A repeated kind and reference changes nothing."`
	Method    string `json:"method,omitempty" maxLength:"32" example:"cash"`
}

// Posting checks the request's amount, or returns a 422.
func (n NewPayment) Posting(currency money.Currency, by int64, at time.Time) (Posting, error) {
	amount, err := ParseAmount(currency, "amount", n.Amount, money.Max)
	if err != nil {
		return Posting{}, err
	}
	if amount == 0 {
		return Posting{}, problem.Invalid("amount", "must be above zero").Because(problem.TooSmall).WithLimit(currency.Format(1))
	}
	return Posting{Kind: n.Kind, Amount: amount, Reference: n.Reference, Method: n.Method, By: by, At: at}, nil
}

// ParseAmount reads a field of a request, or returns a 422 with its reason.
func ParseAmount(currency money.Currency, field, text string, most money.Amount) (money.Amount, error) {
	amount, err := currency.Parse(text)
	switch {
	case errors.Is(err, money.ErrTooLarge) || amount > most:
		return 0, problem.Invalid(field, "is too large: the most is %s", currency.Format(most)).Because(problem.TooBig).WithLimit(currency.Format(most))
	case errors.Is(err, money.ErrPrecision):
		return 0, problem.Invalid(field, "%v", err).Because("decimals").WithLimit(currency.Digits())
	case err != nil:
		return 0, problem.Invalid(field, "%v", err).Because("amount")
	}
	return amount, nil
}

// Totals is where an order or a ride stands.
type Totals struct {
	FinalTotal string `json:"final_total" doc:"What is to be paid in the end."`
	PaidAmount string `json:"paid_amount" doc:"Payments less refunds."`
	Balance    string `json:"balance" doc:"final_total less paid_amount. Below zero, a refund is owed."`
}

// TotalsOf works out the balance.
func TotalsOf(currency money.Currency, final, paid money.Amount) Totals {
	return Totals{currency.Format(final), currency.Format(paid), currency.Format(final - paid)}
}

// Receipt is the reply to a NewPayment: its entry, and the totals as they now are.
type Receipt struct {
	Entry
	Totals
}

// BalanceFilter narrows a list of orders or rides. Embed it in the route's input.
type BalanceFilter struct {
	Balance string `query:"balance" enum:"owed,refund_due" doc:"Only those whose balance is above zero, or below it."`
}

// The values of BalanceFilter.Balance.
const (
	Owed      = "owed"
	RefundDue = "refund_due"
)
