package dispatch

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

type tariff struct {
	currency                        money.Currency
	base, perKm, perMinute, minimum money.Amount
}

// defaultTariff applies everywhere until there is a service area.
var defaultTariff = tariff{currency: "USD", base: 250, perKm: 150, perMinute: 30, minimum: 500}

func (t tariff) fare(metres, seconds int64) money.Amount {
	distance, distanceErr := t.perKm.Prorate(metres, 1000)
	duration, durationErr := t.perMinute.Prorate(seconds, 60)
	if distanceErr != nil || durationErr != nil {
		return money.Max // However absurd the track, the ride must be able to end.
	}
	return min(max(t.base+distance+duration, t.minimum), money.Max)
}

func (t tariff) estimate(metres float64) money.Amount {
	return t.fare(wholeMetres(metres), drivingSeconds(metres))
}

func wholeMetres(metres float64) int64 { return int64(math.Ceil(metres)) }

func drivingSeconds(metres float64) int64 { return int64(math.Ceil(metres / citySpeed)) }

// Tariff is an area's prices, in its currency.
type Tariff struct {
	Base      string `json:"base" maxLength:"32" example:"2.50"`
	PerKm     string `json:"per_km" maxLength:"32" example:"1.50"`
	PerMinute string `json:"per_minute" maxLength:"32" example:"0.30"`
	Minimum   string `json:"minimum" maxLength:"32" example:"5.00"`
}

func (t tariff) text() Tariff {
	format := t.currency.Format
	return Tariff{Base: format(t.base), PerKm: format(t.perKm), PerMinute: format(t.perMinute), Minimum: format(t.minimum)}
}

func (t Tariff) parse(code string) (parsed tariff, err error) {
	if parsed.currency, err = money.ParseCurrency(code); err != nil {
		return tariff{}, problem.Invalid("currency", "%v", err)
	}
	for _, rate := range []struct {
		field, text string
		amount      *money.Amount
	}{
		{"tariff.base", t.Base, &parsed.base},
		{"tariff.per_km", t.PerKm, &parsed.perKm},
		{"tariff.per_minute", t.PerMinute, &parsed.perMinute},
		{"tariff.minimum", t.Minimum, &parsed.minimum},
	} {
		if *rate.amount, err = parsed.currency.Parse(rate.text); err != nil {
			return tariff{}, problem.Invalid(rate.field, "%v", err)
		}
		if *rate.amount > maxRate {
			return tariff{}, problem.Invalid(rate.field, "must be at most %s", parsed.currency.Format(maxRate))
		}
	}
	return parsed, nil
}
