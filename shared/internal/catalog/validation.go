package catalog

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Check returns a 422 for the first field that may not be stored.
func (p *ProductRecord) Check() error {
	err := cmp.Or(
		checkName("city_product_name", p.Name, MaxName),
		checkText("handle", p.Handle, MaxName),
		checkText("description", p.Description, MaxDescription),
		checkPrice("advise_price", orZero(p.AdvisePrice)),
		checkImage("icon", p.Icon),
		checkImage("long_pic", p.LongPic),
		checkCount("pic", len(p.Pics), maxPics),
		checkCount("categories", len(p.Categories), maxCategories),
		checkCount("specs", len(p.Specs), maxSpecs),
	)
	for _, pic := range p.Pics {
		err = cmp.Or(err, checkName("pic", pic, maxURL), checkImage("pic", pic))
	}
	for _, category := range p.Categories {
		err = cmp.Or(err, checkName("categories", category, MaxName))
	}
	for i := range p.Specs {
		err = cmp.Or(err, p.Specs[i].check())
	}
	return err
}

func (s *SpecRecord) check() error {
	if stock := orZero(s.Stock); stock < 0 || stock > maxStock {
		return problem.Invalid("stock", "must be from 0 to %d", maxStock)
	}
	return cmp.Or(
		checkText("spec_name", s.Name, MaxName),
		checkText("options", s.Options, maxOptions),
		checkText("sku", s.SKU, MaxName),
		checkPrice("real_price", s.Price),
		checkPrice("disable_price", orZero(s.DisablePrice)),
		checkText("avg_price", s.AvgPrice, maxLabel),
		checkText("unit", s.Unit, maxLabel),
		checkText("num_range", s.NumRange, maxLabel),
		checkText("weight_range", s.WeightRange, maxLabel),
	)
}

func checkText(field, text string, limit int) error {
	if utf8.RuneCountInString(text) > limit {
		return problem.Invalid(field, "is longer than %d characters", limit)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return problem.Invalid(field, "must be UTF-8 text with no NUL character")
	}
	return nil
}

func checkName(field, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return problem.Invalid(field, "must not be blank")
	}
	return checkText(field, text, limit)
}

func checkCount(field string, count, limit int) error {
	if count > limit {
		return problem.Invalid(field, "%d are too many: the limit is %d", count, limit)
	}
	return nil
}

func checkPrice(field string, price money.Amount) error {
	if price > maxPrice {
		return problem.Invalid(field, "is too large: the limit is %d minor units", maxPrice)
	}
	return nil
}

// checkImage admits nothing, a path, or an http or https URL.
func checkImage(field, address string) error {
	scheme, err := schemeOf(field, address)
	if err == nil && scheme != "" && scheme != "http" && scheme != "https" {
		return problem.Invalid(field, "must be an http or https URL")
	}
	return err
}

// checkLink also admits an app's own scheme, but none that a browser would run or read a file for.
func checkLink(field, address string) error {
	scheme, err := schemeOf(field, address)
	if slices.Contains([]string{"javascript", "vbscript", "data", "blob", "file"}, scheme) {
		return problem.Invalid(field, "must not be a %s: URL", scheme)
	}
	return err
}

func schemeOf(field, address string) (string, error) {
	if len(address) > maxURL {
		return "", problem.Invalid(field, "is longer than %d bytes", maxURL)
	}
	// Only the start is parsed: real image URLs have stray spaces and percent signs further on.
	start, _, _ := strings.Cut(address, "/")
	parsed, err := url.Parse(strings.ReplaceAll(start, "%", "%25"))
	if err != nil || !utf8.ValidString(address) || strings.ContainsFunc(address, unicode.IsControl) {
		return "", problem.Invalid(field, "is not a URL")
	}
	return parsed.Scheme, nil
}

// checkInstant keeps a time within what a DATETIME column and the cache can hold.
func checkInstant(field string, instant *time.Time) error {
	if instant != nil && (instant.UTC().Year() < 1971 || instant.UTC().Year() > 9999) {
		return problem.Invalid(field, "must be in the years 1971 to 9999")
	}
	return nil
}

// checkPeriod takes nil for an open end.
func checkPeriod(start, end *time.Time) error {
	if start != nil && end != nil && !end.After(*start) {
		return problem.Invalid("ends_at", "must be after starts_at")
	}
	return cmp.Or(checkInstant("starts_at", start), checkInstant("ends_at", end))
}

// Storable returns an instant as MySQL would give it back.
func Storable(instant time.Time) time.Time { return instant.UTC().Truncate(time.Microsecond) }

func parsePrice(currency money.Currency, field, text string) (money.Amount, error) {
	price, err := currency.Parse(text)
	if err != nil {
		return 0, problem.Invalid(field, "%v", err)
	}
	return price, checkPrice(field, price)
}

// Element names a field of one of a list's items: items[2].begin_time.
func Element(list string, index int, field string) string {
	return fmt.Sprintf("%s[%d].%s", list, index, field)
}
