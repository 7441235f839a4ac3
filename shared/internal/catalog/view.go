package catalog

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/money"
)

// A view is one city as one audience sees it at one instant. Its methods make
// every reply and every Redis value, so the cache and MySQL can't disagree in form.
type view struct {
	q    database.Querier
	city city
	now  time.Time
	audience
}

// The zero audience is the public.
type audience struct {
	staff bool // sees closed cities, stock and usual prices
	all   bool // lists also hold what is closed, off sale or not showing
}

func (v view) price(amount money.Amount) string { return v.city.Currency.Format(amount) }

func (v view) optionalPrice(amount *money.Amount) *string {
	if amount == nil {
		return nil
	}
	return new(v.price(*amount))
}

func (v view) reply(s stamp, expires *time.Time, body any) reply {
	encoded := toJSON(body)
	return reply{cityID: v.city.ID, expires: expires, etag: s.etagFor(encoded), body: encoded}
}

// toJSON is for this package's own types, which always encode.
func toJSON(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
