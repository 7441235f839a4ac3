package money_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/platform/money"
)

func TestParseIsExactAndFormatUsesTheCurrencysDigits(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		currency  money.Currency
		text      string
		amount    money.Amount
		formatted string
	}{
		{"USD", "19.99", 1999, "19.99"},
		{"USD", "37.8", 3780, "37.80"},
		{"USD", "0.29", 29, "0.29"},
		{"USD", "0", 0, "0.00"},
		{"USD", "9999999999999.99", money.Max, "9999999999999.99"},
		{"JPY", "1000", 1000, "1000"},
		{"JPY", "1000.00", 1000, "1000"},
		{"JOD", "1.250", 1250, "1.250"},
	} {
		amount, err := c.currency.Parse(c.text)
		require.NoError(t, err, c.text)
		require.Equal(t, c.amount, amount)
		require.Equal(t, c.formatted, c.currency.Format(amount))
	}
}

func TestParseRefusesWhatItWouldHaveToInterpret(t *testing.T) {
	t.Parallel()
	for want, texts := range map[error][]string{
		money.ErrSyntax:    {"", ".", "1.", ".5", "+1", " 1", "1,50", "1e3", "1.2.3", "1x2", "１", "NaN"},
		money.ErrNegative:  {"-1", "-0.01"},
		money.ErrPrecision: {"4.999", "0.001"},
		money.ErrTooLarge:  {"10000000000000", "99999999999999999999999"},
	} {
		for _, text := range texts {
			_, err := money.Currency("USD").Parse(text)
			require.ErrorIs(t, err, want, text)
		}
	}
	_, err := money.Currency("JPY").Parse("4.99")
	require.EqualError(t, err, "has too many decimals: JPY has 0")
}

func TestOnlyRealCurrenciesParse(t *testing.T) {
	t.Parallel()
	currency, err := money.ParseCurrency("cny")
	require.NoError(t, err)
	require.Equal(t, money.Currency("CNY"), currency)
	for _, code := range []string{"", "RMB", "XXX", "US", "USD UYU"} {
		_, err := money.ParseCurrency(code)
		require.ErrorIs(t, err, money.ErrCurrency, code)
	}
}

func TestEveryAmountRoundTrips(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		currency := rapid.SampledFrom([]money.Currency{"JPY", "USD", "JOD"}).Draw(t, "currency")
		amount := money.Amount(rapid.Int64Range(0, int64(money.Max)).Draw(t, "amount"))
		parsed, err := currency.Parse(currency.Format(amount))
		require.NoError(t, err)
		require.Equal(t, amount, parsed)
	})
}

func TestArithmeticIsExactOrRefused(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Int64Range(0, int64(money.Max)).Draw(t, "a")
		part := rapid.Int64Range(0, math.MaxInt64).Draw(t, "part")
		whole := rapid.Int64Range(1, math.MaxInt64).Draw(t, "whole")
		check := func(want *big.Int, got money.Amount, err error) {
			if want.Cmp(big.NewInt(int64(money.Max))) > 0 {
				require.ErrorIs(t, err, money.ErrTooLarge)
				return
			}
			require.NoError(t, err)
			require.Equal(t, want.Int64(), int64(got))
		}

		sum, err := money.Amount(a).Plus(money.Amount(part))
		check(new(big.Int).Add(big.NewInt(a), big.NewInt(part)), sum, err)

		exact := new(big.Int).Mul(big.NewInt(a), big.NewInt(part))
		product, err := money.Amount(a).Times(part)
		check(exact, product, err)

		rounded, _ := new(big.Int).SetString(new(big.Rat).SetFrac(exact, big.NewInt(whole)).FloatString(0), 10)
		share, err := money.Amount(a).Prorate(part, whole)
		check(rounded, share, err)
	})
}
