package ledger

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lists"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/payment"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func record(t *testing.T, db *database.DB, account payment.Account, kind payment.Kind, amount money.Amount, reference string) (posted payment.Posted, err error) {
	err = db.InTx(t.Context(), func(tx *database.Tx) error {
		posted, err = Book{}.Record(t.Context(), tx, account, payment.Posting{Kind: kind, Amount: amount, Reference: reference, At: time.Now()})
		return err
	})
	return posted, err
}

func TestReportsThatComeTwiceOrEarlyLeaveTheBooksRight(t *testing.T) {
	t.Parallel()
	db := testenv.Open(t, testenv.MigratedSchema(t))
	order, ride := payment.Account{Type: "order", ID: 1, Currency: "USD"}, payment.Account{Type: "ride", ID: 1, Currency: "JPY"}
	for i, c := range []struct {
		account   payment.Account
		kind      payment.Kind
		amount    money.Amount
		reference string
		refusal   string
		added     bool
		paid      money.Amount
	}{
		{order, payment.Refund, 300, "a", "refund_too_large", false, 0},
		{order, payment.Payment, 1000, "a", "", true, 1000},
		{order, payment.Payment, 1000, "a", "", false, 1000},
		{order, payment.Payment, 999, "a", "reference_reused", false, 0},
		{order, payment.Refund, 1000, "a", "", true, 0},
		{order, payment.Refund, 1000, "a", "", false, 0},
		{order, payment.Payment, 1, "a ", "", true, 1},
		{order, payment.Payment, 1, "A", "", true, 2},
		{order, payment.Payment, 1, "", "", true, 3},
		{order, payment.Payment, 1, "", "", true, 4},
		{order, payment.Payment, money.Max, "b", "invalid_value", false, 0},
		{ride, payment.Payment, 500, "a", "", true, 500},
	} {
		posted, err := record(t, db, c.account, c.kind, c.amount, c.reference)
		require.True(t, err == nil && c.refusal == "" || problem.HasCode(err, c.refusal), "step %d: %v", i, err)
		require.Equal(t, []any{c.added, c.paid}, []any{posted.Added, posted.Paid}, "step %d", i)
	}

	entries, err := Book{}.Entries(t.Context(), db, order)
	require.NoError(t, err)
	require.Equal(t, []string{"payment 10.00", "refund 10.00", "payment 0.01", "payment 0.01", "payment 0.01", "payment 0.01"},
		lists.Map(entries, func(e payment.Entry) string { return string(e.Kind) + " " + e.Amount }))
}

func TestAFullAccountStillAnswersARepeat(t *testing.T) {
	t.Parallel()
	db := testenv.Open(t, testenv.MigratedSchema(t))
	order := payment.Account{Type: "order", ID: 1, Currency: "USD"}
	for i := range maxEntries {
		_, err := record(t, db, order, payment.Payment, 1, strconv.Itoa(i))
		require.NoError(t, err)
	}
	_, err := record(t, db, order, payment.Payment, 1, "one more")
	require.True(t, problem.HasCode(err, "limit_reached"), err)
	_, err = record(t, db, order, payment.Payment, 1, "0")
	require.NoError(t, err)
}
