package pricelist

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// Mark is the character that stands before the decimals.
type Mark string

// The two decimal marks.
const (
	Point Mark = "."
	Comma Mark = ","
)

func (m Mark) other() Mark {
	if m == Point {
		return Comma
	}
	return Point
}

var errNotNumber = errors.New("is not a number")

// numeral is an unsigned number as someone wrote it. It stays text, and so exact.
type numeral struct {
	whole, fraction string
	mark            Mark // the decimal mark that this way of writing implies, if any
	// ambiguous is set for the one form that has two readings: 1,299 or 1.299.
	// It is held as though its separator were the decimal mark.
	ambiguous bool
}

var (
	exponentForm = regexp.MustCompile(`^(\d+(?:[.,]\d+)?)[eE]([+-]?\d{1,2})$`)
	// Groups of three, or India's 1,23,456, once every separator has become a comma.
	groupedForm = regexp.MustCompile(`^[1-9](\d{0,2}(,\d{3})+|\d?(,\d\d)+,\d{3})$`)
	groupMarks  = strings.NewReplacer(".", ",", " ", ",", "'", ",", "’", ",")
)

func parseNumeral(s string) (numeral, error) {
	if strings.ContainsAny(s, "eE") {
		return parseExponent(s)
	}
	n := numeral{whole: s}
	if last := strings.LastIndexAny(s, ".,"); last >= 0 {
		separator := Mark(s[last : last+1])
		if strings.Count(s, string(separator)) > 1 {
			n.mark = separator.other()
		} else {
			n = numeral{whole: s[:last], fraction: s[last+1:], mark: separator}
		}
		if strings.Contains(n.whole, string(n.mark)) {
			return n, errNotNumber
		}
	}
	if !onlyDigits(n.fraction) || n.whole+n.fraction == "" {
		return n, errNotNumber
	}
	if onlyDigits(n.whole) {
		n.ambiguous = len(n.fraction) == 3 && len(n.whole) >= 1 && len(n.whole) <= 3 && n.whole[0] != '0'
		return n, nil
	}
	grouped := groupMarks.Replace(n.whole)
	if !groupedForm.MatchString(grouped) {
		return n, errNotNumber
	}
	n.whole = strings.ReplaceAll(grouped, ",", "")
	return n, nil
}

func parseExponent(s string) (numeral, error) {
	parts := exponentForm.FindStringSubmatch(s)
	if parts == nil {
		return numeral{}, errNotNumber
	}
	whole, fraction, _ := strings.Cut(strings.Replace(parts[1], ",", ".", 1), ".")
	exponent, err := strconv.Atoi(parts[2])
	return numeral{whole: whole, fraction: fraction}.shift(exponent), err
}

// shift multiplies by a power of ten.
func (n numeral) shift(places int) numeral {
	padding := strings.Repeat("0", max(places, -places))
	digits := padding + n.whole + n.fraction + padding
	point := len(padding) + len(n.whole) + places
	return numeral{whole: digits[:point], fraction: digits[point:]}
}

// withoutFloatNoise undoes what a program does when it prints 19.99 as 19.989999999999998.
// Like a spreadsheet, it trusts 15 digits.
func (n numeral) withoutFloatNoise() numeral {
	const trusted = 15
	if len(n.fraction) < trusted/2 || len(n.whole)+len(n.fraction) <= trusted {
		return n
	}
	value, err := strconv.ParseFloat(n.String(), 64)
	if err != nil {
		return n
	}
	if rounded, err := parseExponent(strconv.FormatFloat(value, 'e', trusted-1, 64)); err == nil {
		return rounded
	}
	return n
}

// String is the number in the API's form.
func (n numeral) String() string {
	whole := cmp.Or(strings.TrimLeft(n.whole, "0"), "0")
	if fraction := strings.TrimRight(n.fraction, "0"); fraction != "" {
		return whole + "." + fraction
	}
	return whole
}

func onlyDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// notation is what is known of how a file writes its numbers.
type notation struct {
	declared     Mark // by --decimal
	point, comma bool // seen in numbers that have only one reading
	numeric      bool // the cell at hand is a workbook's number
	semicolons   bool // which is how spreadsheets save where the comma is the decimal mark
}

func (w *notation) observe(n numeral) {
	if !n.ambiguous {
		w.point = w.point || n.mark == Point
		w.comma = w.comma || n.mark == Comma
	}
}

// resolve decides whether an ambiguous numeral has decimals or thousands. digits is how many decimals its kind of value can have.
func (w *notation) resolve(n numeral, digits int) (numeral, error) {
	if w.numeric {
		return n, nil
	}
	if !n.ambiguous {
		if w.declared != "" && n.mark == w.declared.other() {
			return n, notef("other_decimal_mark", "has %q for its decimal mark, but --decimal says %q", n.mark, w.declared).settledBy("decimal")
		}
		return n, nil
	}
	thousands := numeral{whole: n.whole + n.fraction}
	switch w.markOf(n, digits) {
	case n.mark:
		return n, nil
	case n.mark.other():
		return thousands, nil
	}
	return n, notef("ambiguous_number", "could be %s or %s; say which with --decimal point or --decimal comma", thousands, n).settledBy("decimal")
}

// markOf returns the decimal mark by which to read an ambiguous numeral, or nothing.
func (w *notation) markOf(n numeral, digits int) Mark {
	switch {
	case w.declared != "":
		return w.declared
	case w.point && w.comma:
		return ""
	case w.comma:
		return Comma
	case w.point,
		digits == 0 && n.mark == Comma && !w.semicolons, // ¥1,000
		digits > 2 && n.mark == Point:                   // JOD 1.250
		return Point
	}
	return ""
}
