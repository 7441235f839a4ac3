package dispatch

import (
	"context"

	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// Quote is what a journey is likely to cost and take.
type Quote struct {
	EstimatedFare   string `json:"estimated_fare"`
	Currency        string `json:"currency"`
	DistanceM       int64  `json:"distance_m" doc:"In a straight line."`
	DurationSeconds int64  `json:"duration_seconds" doc:"From pickup to drop-off."`
	ETASeconds      *int64 `json:"eta_seconds" doc:"Until the nearest free driver could be at the pickup; null if none is in reach."`
}

func (s *Service) quote(ctx context.Context, in *struct{ Body Journey }) (*httpapi.Reply[Quote], error) {
	journey := in.Body
	if err := journey.Validate(); err != nil {
		return nil, err
	}
	zone, err := fares.ZoneAt(ctx, s.DB, journey.Pickup.Point)
	if err != nil {
		return nil, err
	}
	tariff, metres := zone.Rates, journey.metres()
	quote := Quote{
		EstimatedFare: tariff.Currency.Format(tariff.Estimate(metres)), Currency: string(tariff.Currency),
		DistanceM: fares.WholeMetres(metres), DurationSeconds: fares.DrivingSeconds(metres),
	}
	nearest, err := s.nearby(ctx, journey.Pickup.Point, zone.SearchRadius, 1)
	if len(nearest) > 0 {
		quote.ETASeconds = new(fares.DrivingSeconds(float64(nearest[0].DistanceM)))
	}
	return httpapi.JSON(quote, err)
}
