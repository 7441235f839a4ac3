package orders

import (
	"cmp"
	"context"
	"slices"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/etag"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/idempotency"
	"github.com/kerb/kerb/shared/internal/platform/payment"
)

func (r *record) account() payment.Account {
	return payment.Account{Type: "order", ID: r.id, Currency: r.currency}
}

// earlierPayment is the payment that a release with no ledger took without recording it.
func (r *record) earlierPayment() (posting payment.Posting, exists bool) {
	if amount := r.paid() - r.ledgerPaid; amount > 0 {
		return payment.Posting{Kind: payment.Payment, Amount: amount, At: *r.paidAt}, true
	}
	return posting, false
}

// enterEarlierPayment must come before any change to an order, so that a
// short pick or a cancellation leaves a refund owed.
func (c *change) enterEarlierPayment(ctx context.Context, r *record) (err error) {
	if posting, exists := r.earlierPayment(); exists {
		_, err = c.post(ctx, r, posting)
	}
	r.paidInLedger = r.paidAt != nil
	return err
}

// post appends to the ledger, and keeps the record's sums in step with it.
func (c *change) post(ctx context.Context, r *record, posting payment.Posting) (payment.Posted, error) {
	posted, err := c.ledger.Record(ctx, c.Tx, r.account(), posting)
	if r.ledgerPaid = posted.Paid; posted.Added && posting.Kind == payment.Refund {
		r.refunded += posting.Amount
	}
	return posted, err
}

// report records money that a provider or the counter reports, in whatever state the order is.
func (c *change) report(ctx context.Context, r *record, request payment.NewPayment) (payment.Entry, error) {
	posting, err := request.Posting(r.currency, httpapi.Caller(ctx).UserID, c.Now)
	if err != nil {
		return payment.Entry{}, err
	}
	posted, err := c.post(ctx, r, posting)
	if err != nil || !posted.Added {
		return posted.Entry, err
	}
	e := r.event()
	e.Payment, e.RefundDue = &posted.Entry, false
	if err := c.publish(ctx, string(posting.Kind), e); err != nil || posting.Kind == payment.Refund {
		return posted.Entry, err
	}
	return posted.Entry, c.markPaidIfCleared(ctx, r)
}

func (c *change) markPaidIfCleared(ctx context.Context, r *record) error {
	if r.state != Unpaid || r.balance() > 0 {
		return nil
	}
	return c.move(ctx, r, Paid)
}

func (s *Service) addPayment(ctx context.Context, in *struct {
	OrderPath
	idempotency.Header
	Body payment.NewPayment
}) (*httpapi.Reply[payment.Receipt], error) {
	var receipt payment.Receipt
	_, err := s.changeOrder(ctx, in.ID, "order."+string(in.Body.Kind), func(c *change, r *record) (err error) {
		receipt, err = idempotency.Once(ctx, c.Tx, in.Repeatable(ctx, in.Body), func() (payment.Receipt, error) {
			if err := in.Require(r.stamp()); err != nil {
				return payment.Receipt{}, err
			}
			entry, err := c.report(ctx, r, in.Body)
			return payment.Receipt{Entry: entry, Totals: r.totals()}, err
		})
		return err
	})
	return httpapi.JSON(receipt, err)
}

func (s *Service) listPayments(ctx context.Context, in *struct {
	catalog.IDPath
	cursor.Params
}) (*httpapi.Reply[cursor.Page[payment.Entry]], error) {
	r, err := loadOrder(ctx, s.db, in.ID)
	if err != nil {
		return nil, err
	}
	entries, err := s.entries(ctx, r)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(payment.PageOf(in.Params, entries))
}

// entries includes an earlier release's payment that is not in the ledger yet, with the id 0.
func (s *Service) entries(ctx context.Context, r *record) ([]payment.Entry, error) {
	entries, err := s.ledger.Entries(ctx, s.db, r.account())
	if earlier, exists := r.earlierPayment(); exists {
		entries = slices.Insert(entries, 0, payment.Entry{Kind: earlier.Kind, Amount: r.currency.Format(earlier.Amount), Currency: r.currency, CreatedAt: earlier.At})
	}
	return entries, err
}

// PaidReport is the optional body of /paid.
type PaidReport struct {
	Amount    *string `json:"amount,omitempty" doc:"The balance by default. Less than that leaves the order unpaid."`
	Reference string  `json:"reference,omitempty" maxLength:"255" doc:"A repeated reference changes nothing."`
	Method    string  `json:"method,omitempty" maxLength:"32" example:"cash"`
}

func (s *Service) markPaid(ctx context.Context, in *struct {
	OrderPath
	idempotency.Header
	Body *PaidReport
}) (*etag.Reply[*Order], error) {
	request := *cmp.Or(in.Body, &PaidReport{})
	if request.Amount == nil {
		in.IdempotencyKey = "" // Such a call is safe to repeat as it is.
	}
	return tagged(s.changeOrder(ctx, in.ID, "order.paid", func(c *change, r *record) error {
		return once(ctx, c, in.Header, request, func() error {
			if err := in.Require(r.stamp()); err != nil {
				return err
			}
			return c.markPaid(ctx, r, request)
		})
	}))
}

// once skips work if the request's Idempotency-Key was seen before.
func once(ctx context.Context, c *change, key idempotency.Header, body any, work func() error) error {
	_, err := idempotency.Once(ctx, c.Tx, key.Repeatable(ctx, body), func() (bool, error) { return true, work() })
	return err
}

func (c *change) markPaid(ctx context.Context, r *record, request PaidReport) error {
	switch {
	case r.state.isCalledOff():
		return r.wrongState("make it paid")
	case request.Amount == nil && r.state == Unpaid && r.balance() > 0:
		_, err := c.post(ctx, r, payment.Posting{
			Kind: payment.Payment, Amount: r.balance(), Reference: request.Reference, Method: request.Method, By: httpapi.Caller(ctx).UserID, At: c.Now,
		})
		if err != nil {
			return err
		}
	// With no reference and nothing owed, an amount can only be a repeat of the call that paid.
	case request.Amount != nil && (request.Reference != "" || r.balance() > 0):
		_, err := c.report(ctx, r, payment.NewPayment{Kind: payment.Payment, Amount: *request.Amount, Reference: request.Reference, Method: request.Method})
		return err
	}
	return c.markPaidIfCleared(ctx, r)
}
