package pricelist_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/platform/money"
)

// priced returns a file with a product for each price, named by its place.
func priced(separator string, prices ...string) string {
	file := "name" + separator + "price\n"
	for i, price := range prices {
		file += "p" + strconv.Itoa(i) + separator + `"` + price + "\"\n"
	}
	return file
}

func TestAPriceIsReadAsMeantOrAskedAbout(t *testing.T) {
	t.Parallel()
	round := options{Round: true}
	for _, c := range []struct {
		currency money.Currency
		file     string
		options  options
		want     string // the first price, or a part of the error
	}{
		{"CNY", priced(";", "6,72"), options{}, "6.72"},
		{"CNY", priced(",", "¥6.72"), options{}, "6.72"},
		{"CNY", priced(",", "￥ 6.72"), options{}, "6.72"},
		{"CNY", priced(",", "6.72元"), options{}, "6.72"},
		{"CNY", priced(";", "1,299.00", "6,72"), options{}, "1299.00"},
		{"USD", priced(",", ".5"), options{}, "0.50"},
		{"USD", priced(",", "USD 5."), options{}, "5.00"},
		{"INR", priced(",", "Rs.5"), options{}, "5.00"},
		{"INR", priced(",", "₹1,23,456/-"), options{}, "123456.00"},
		{"CHF", priced(";", "1'299.-"), options{}, "1299.00"},
		{"EUR", priced(";", "1\u202f299,5"), options{}, "1299.50"},
		{"JPY", priced(",", "1000"), options{}, "1000"},
		{"JPY", priced(",", "1,000円"), options{}, "1000"},
		{"JOD", priced(",", "1.250"), options{}, "1.250"},

		// One separator and three digits: the other prices decide, or the person does.
		{"USD", priced(",", "1,299", "6.72"), options{}, "1299.00"},
		{"EUR", priced(";", "1.299", "6,72"), options{}, "1299.00"},
		{"USD", priced(",", "1.250", "6.72"), options{}, "1.25"},
		{"USD", priced(",", "1,299"), options{}, "could be 1299 or 1.299; say which with --decimal"},
		{"EUR", priced(";", "1.250"), options{}, "could be 1250 or 1.25"},
		{"EUR", priced(";", "1.299"), round, "--decimal"},
		{"JOD", priced(",", "1,250"), options{}, "--decimal"},
		{"CLP", priced(";", "1.990"), options{}, "--decimal"},
		{"USD", priced(";", "1,299", "6.72", "6,72"), options{}, "--decimal"},
		{"USD", priced(",", "1,299"), options{Decimal: pricelist.Point}, "1299.00"},
		{"EUR", priced(";", "1,250"), options{Decimal: pricelist.Comma}, "1.25"},
		{"EUR", priced(";", "6.72"), options{Decimal: pricelist.Comma}, "but --decimal says"},

		{"JPY", priced(",", "4.99"), options{}, "has too many decimals: JPY has 0; correct it, or pass --round"},
		{"JPY", priced(",", "4.99"), round, "5"},
		{"USD", priced(",", "1.005"), options{}, "--round"},
		{"USD", priced(",", "1.005"), round, "1.01"},
		{"USD", priced(",", "9.9949"), round, "9.99"},
		{"INR", priced(",", "2100"), options{MinorUnits: true}, "21.00"},
		{"INR", priced(",", "21.5"), options{MinorUnits: true}, "--minor-units"},

		{"CNY", priced(",", "$6.72"), options{}, "another currency"},
		{"USD", priced(",", "-1"), options{}, "must not be negative"},
		{"USD", priced(",", "$-1"), options{}, "must not be negative"},
		{"USD", priced(",", "1e30"), options{}, "too large"},
	} {
		s := newShop(t, c.currency)
		if _, err := c.currency.Parse(c.want); err != nil {
			refusal := s.refuse(c.file, c.options)[0]
			require.Contains(t, refusal, "row 2, column price: ", c.file)
			require.Contains(t, refusal, c.want, c.file)
			continue
		}
		s.load(c.file, c.options)
		require.Equal(t, "p0 "+c.want, s.shelf()[0], c.file)
	}
}

func TestWhatIsNotOnePriceIsRefused(t *testing.T) {
	t.Parallel()
	for _, cell := range []string{
		"NaN", "inf", "#N/A", "ask", "5-7", "5 7", "2 for 5", "(5)", "5%", "5k", "1/2", "3½", "5²", "6元/500克", "3元5", "12.06.2030",
		"1,2,3", "1.2.3", "12,34.5", "0x10", "1_000", "=2+3", "5-", "about 5", "2030-06-12", "50¢",
	} {
		require.Contains(t, newShop(t, "CNY").refuse(priced(",", cell))[0], "is not a price", cell)
	}
}

func TestAPricePerUnitKeepsItsUnit(t *testing.T) {
	t.Parallel()
	s := newShop(t, "CNY")
	s.load("品名,单价\n白菜,3.5元/斤\n")
	s.requireShelf("白菜 3.50")
	require.Equal(t, "斤", s.products[0].Specs[0].Unit)
	require.Contains(t, s.refuse("品名,单价,单位\n白菜,3.5元/斤,箱\n")[0], "but the row's unit is")
}

func TestPricesInAnyOneNotationAreNeverMisread(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := newShop(t, "EUR")
		marks := rapid.SampledFrom([][2]string{{".", ""}, {".", ","}, {".", "'"}, {",", ""}, {",", "."}, {",", " "}}).Draw(t, "marks")
		sign := rapid.SampledFrom([]string{"#", "€#", "# €", "EUR #"}).Draw(t, "sign")
		short := rapid.Bool().Draw(t, "without zeros")
		amounts := rapid.SliceOfN(rapid.Int64Range(1, 3_000_000), 1, 4).Draw(t, "amounts")
		var cells []string
		for i := range amounts {
			amounts[i] *= rapid.SampledFrom([]int64{1, 100}).Draw(t, "scale")
			whole, cents, _ := strings.Cut(s.currency.Format(money.Amount(amounts[i])), ".")
			for at := len(whole) - 3; at > 0; at -= 3 {
				whole = whole[:at] + marks[1] + whole[at:]
			}
			if short {
				cents = strings.TrimRight(cents, "0")
			}
			cells = append(cells, strings.Replace(sign, "#", strings.TrimSuffix(whole+marks[0]+cents, marks[0]), 1))
		}
		file, o := priced(rapid.SampledFrom([]string{",", ";", "\t"}).Draw(t, "separator"), cells...), options{}
		if plan := s.plan(file); plan.Errors.Count > 0 {
			require.Contains(t, messages(&plan.Errors)[0], "--decimal")
			o.Decimal = pricelist.Mark(marks[0])
		}
		s.load(file, o)
		for i, p := range s.products {
			require.EqualValues(t, amounts[i], p.Specs[0].Price)
		}
	})
}
