package pricelist

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/tabular"
)

// signs lists, for each sign or word that people write beside a price, the currencies that it can mean.
var signs = map[string]string{
	"$":   "USD CAD AUD NZD SGD HKD TWD MOP MXN ARS CLP COP UYU DOP CUP BRL BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD",
	"us$": "USD", "c$": "CAD NIO", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD", "s$": "SGD",
	"hk$": "HKD", "nt$": "TWD", "mx$": "MXN", "r$": "BRL",
	"¥": "CNY JPY", "cn¥": "CNY", "jp¥": "JPY", "円": "JPY", "yen": "JPY",
	"元": "CNY TWD HKD MOP", "块": "CNY", "rmb": "CNY", "yuan": "CNY", "人民币": "CNY", "美元": "USD", "港币": "HKD",
	"€": "EUR", "euro": "EUR", "£": "GBP EGP GIP FKP SHP", "₹": "INR", "rs": "INR PKR LKR NPR MUR SCR",
	"₩": "KRW", "원": "KRW", "₽": "RUB", "руб": "RUB BYN", "₴": "UAH", "грн": "UAH", "₺": "TRY", "tl": "TRY",
	"kr": "SEK NOK DKK ISK", "zł": "PLN", "kč": "CZK", "ft": "HUF", "lei": "RON MDL", "fr": "CHF",
	"฿": "THB", "₫": "VND", "đ": "VND", "₱": "PHP", "rm": "MYR", "rp": "IDR", "৳": "BDT",
	"₪": "ILS", "jd": "JOD", "kd": "KWD", "₦": "NGN", "r": "ZAR", "ksh": "KES",
}

// currenciesOf returns what a sign or an ISO code can mean, or nothing if it is neither.
func currenciesOf(sign string) []string {
	sign = strings.TrimSuffix(strings.ToLower(sign), ".")
	if codes, ok := signs[sign]; ok {
		return strings.Fields(codes)
	}
	if len(sign) == len("usd") {
		if currency, err := money.ParseCurrency(sign); err == nil {
			return []string{string(currency)}
		}
	}
	return nil
}

// priceCell is a number with what stands around it: "¥6.72", "6,72 €", "3.5元/斤".
type priceCell struct {
	numeral
	signs    [2]string // before and after
	per      string
	negative bool
}

func parsePriceCell(cell string) (tag priceCell, err error) {
	const longest = 100
	if cell == "" || len(cell) > longest {
		return tag, errNotNumber
	}
	s := strings.TrimPrefix(oneLine(width.Fold.String(cell)), "'")
	s = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(s, ",-"), ".-"), "/-") // "and no cents"
	s, tag.per, _ = strings.Cut(s, "/")
	tag.per = strings.TrimSpace(tag.per)

	first, last := strings.IndexAny(s, "0123456789"), strings.LastIndexAny(s, "0123456789")
	if first < 0 || strings.ContainsFunc(tag.per, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return tag, errNotNumber
	}
	// The point of ".5" belongs to the number, and that of "Rs.5" to the sign.
	if before := s[:first]; strings.HasSuffix(before, ",") || strings.HasSuffix(before, ".") && !endsInAbbreviation(before) {
		first--
	}
	before := strings.Trim(s[:first], " -−")
	tag.negative = strings.ContainsAny(s[:first], "-−")
	tag.signs = [2]string{before, strings.TrimSpace(strings.TrimPrefix(s[last+1:], "."))}
	for _, sign := range tag.signs {
		if sign != "" && currenciesOf(sign) == nil {
			return tag, errNotNumber
		}
	}
	tag.numeral, err = parseNumeral(s[first : last+1])
	return tag, err
}

// endsInAbbreviation reports whether the point that ends text follows a Latin letter.
func endsInAbbreviation(text string) bool {
	return len(text) > 1 && text[len(text)-2] < utf8.RuneSelf && unicode.IsLetter(rune(text[len(text)-2]))
}

func isNumber(cell string) bool {
	_, err := parsePriceCell(strings.TrimFunc(cell, tabular.IsPadding))
	return err == nil
}

// cellReader reads the cells whose meaning depends on the options or on the rest of the file.
type cellReader struct {
	currency          money.Currency
	minorUnits, round bool
	notation
}

func (c *cellReader) price(cell string) (money.Amount, error) {
	tag, err := parsePriceCell(cell)
	if err != nil {
		return 0, notef("not_a_price", "is not a price")
	}
	if tag.negative {
		return 0, notef("not_a_price", "%v", money.ErrNegative)
	}
	for _, sign := range tag.signs {
		if sign != "" && !slices.Contains(currenciesOf(sign), string(c.currency)) {
			return 0, notef("other_currency", "is in another currency than the city's, which is %s", c.currency)
		}
	}

	digits := c.currency.Digits()
	written := digits // how many decimals the cell may have
	if c.minorUnits {
		written = 0
	}
	n, err := c.resolve(tag.numeral, written)
	if err != nil && c.round && tag.mark == Point && written > 0 && !c.comma && !c.semicolons && c.declared == "" {
		n, err = tag.numeral, nil // --round says that there are decimals to spare
	}
	if err != nil {
		if tag.ambiguous && !c.round && len(strings.TrimRight(tag.fraction, "0")) > written {
			err = notef("ambiguous_number", "%v (the smaller also needs --round)", err).settledBy("decimal")
		}
		return 0, err
	}
	return c.amount(n.withoutFloatNoise().shift(written - digits))
}

func (c *cellReader) amount(n numeral) (money.Amount, error) {
	var carry money.Amount
	if digits := c.currency.Digits(); c.round && len(n.fraction) > digits {
		if n.fraction[digits] >= '5' {
			carry = 1
		}
		n.fraction = n.fraction[:digits]
	}
	amount, err := c.currency.Parse(n.String())
	switch {
	case errors.Is(err, money.ErrPrecision) && c.minorUnits:
		return 0, notef("too_many_decimals", "is not a whole number of minor units; drop --minor-units, or pass --round").settledBy("round")
	case errors.Is(err, money.ErrPrecision):
		return 0, notef("too_many_decimals", "%v; correct it, or pass --round", err).settledBy("round")
	case err != nil:
		return 0, err
	}
	return amount.Plus(carry)
}

// uncounted is how a file says that a spec's stock is not counted.
const uncounted = "unlimited"

var errNotCount = notef("not_a_count", "is neither a whole number nor %q", uncounted)

// count reads a stock. Shop systems that allow back orders or sell by weight export
// numbers below zero, whole or not. All mean that none is left, and are returned as -1.
func (c *cellReader) count(cell string) (*int64, error) {
	if slices.Contains([]string{uncounted, "不限", "无限"}, strings.ToLower(cell)) {
		return nil, nil
	}
	tag, err := parsePriceCell(cell)
	if err != nil || tag.signs != [2]string{} || tag.per != "" {
		return nil, errNotCount
	}
	if tag.negative && tag.String() != "0" {
		return new(int64(-1)), nil
	}
	n, err := c.resolve(tag.numeral, 0)
	if err != nil {
		return nil, err
	}
	count, err := strconv.ParseInt(n.String(), 10, 64)
	if err != nil {
		return nil, errNotCount
	}
	return &count, nil
}
