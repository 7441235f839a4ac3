// Package fares keeps the service areas and their tariffs, and prices rides.
package fares

import (
	"math"

	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const (
	// citySpeed is how fast a car is expected to cover a straight line through
	// city streets, in metres a second.
	citySpeed = 5.0
	// maxRate is the most that any figure of a tariff may be, in minor units.
	maxRate money.Amount = 1_000_000_000
)

// Rates is a tariff in minor units.
type Rates struct {
	Currency                        money.Currency
	Base, PerKm, PerMinute, Minimum money.Amount
}

// defaultRates applies everywhere until there is a service area.
var defaultRates = Rates{Currency: "USD", Base: 250, PerKm: 150, PerMinute: 30, Minimum: 500}

// Fare is the price of a ride of the given length and duration.
func (t Rates) Fare(metres, seconds int64) money.Amount {
	distance, distanceErr := t.PerKm.Prorate(metres, 1000)
	duration, durationErr := t.PerMinute.Prorate(seconds, 60)
	if distanceErr != nil || durationErr != nil {
		return money.Max // However absurd the track, the ride must be able to end.
	}
	return min(max(t.Base+distance+duration, t.Minimum), money.Max)
}

// Estimate is the likely fare between places that are so far apart.
func (t Rates) Estimate(metres float64) money.Amount {
	return t.Fare(WholeMetres(metres), DrivingSeconds(metres))
}

// WholeMetres rounds a distance up.
func WholeMetres(metres float64) int64 { return int64(math.Ceil(metres)) }

// DrivingSeconds is how long a car is expected to take over a straight line.
func DrivingSeconds(metres float64) int64 { return int64(math.Ceil(metres / citySpeed)) }

// Tariff is an area's prices, in its currency.
type Tariff struct {
	Base      string `json:"base" maxLength:"32" example:"2.50"`
	PerKm     string `json:"per_km" maxLength:"32" example:"1.50"`
	PerMinute string `json:"per_minute" maxLength:"32" example:"0.30"`
	Minimum   string `json:"minimum" maxLength:"32" example:"5.00"`
}

func (t Rates) text() Tariff {
	format := t.Currency.Format
	return Tariff{Base: format(t.Base), PerKm: format(t.PerKm), PerMinute: format(t.PerMinute), Minimum: format(t.Minimum)}
}

func (t Tariff) parse(code string) (parsed Rates, err error) {
	if parsed.Currency, err = money.ParseCurrency(code); err != nil {
		return Rates{}, problem.Invalid("currency", "%v", err)
	}
	for _, rate := range []struct {
		field, text string
		amount      *money.Amount
	}{
		{"tariff.base", t.Base, &parsed.Base},
		{"tariff.per_km", t.PerKm, &parsed.PerKm},
		{"tariff.per_minute", t.PerMinute, &parsed.PerMinute},
		{"tariff.minimum", t.Minimum, &parsed.Minimum},
	} {
		if *rate.amount, err = parsed.Currency.Parse(rate.text); err != nil {
			return Rates{}, problem.Invalid(rate.field, "%v", err)
		}
		if *rate.amount > maxRate {
			return Rates{}, problem.Invalid(rate.field, "must be at most %s", parsed.Currency.Format(maxRate))
		}
	}
	return parsed, nil
}
