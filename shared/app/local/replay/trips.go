package replay

import (
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/dispatch/trips"
)

// The trip reader's types, for the kerb command.
type (
	// TripFile is a file's trips, in order of time, and the rows left out.
	TripFile = trips.File
	// Trip is one past trip.
	Trip = trips.Trip
	// Skip counts the rows left out for one reason.
	Skip = trips.Skip
	// Point is a place.
	Point = geo.Point
)

// ReadTrips reads a CSV file of trips, finding its columns by their usual names.
func ReadTrips(path string) (TripFile, error) {
	source, err := os.Open(path)
	if err != nil {
		return TripFile{}, err
	}
	defer func() { _ = source.Close() }()
	file, err := trips.Read(source)
	if err != nil {
		return TripFile{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// SampleTrips makes up trips around central Shanghai, about one every five
// seconds. They are the same on every call.
func SampleTrips(count int) []Trip {
	random := rand.New(rand.NewPCG(1, 1))
	centre := Point{Lat: 31.2304, Lon: 121.4737}
	at := time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)
	sample := make([]Trip, count)
	for i := range sample {
		pickup := centre.Moved(random.NormFloat64()*900, random.NormFloat64()*900)
		dropoff := centre.Moved(random.NormFloat64()*1500, random.NormFloat64()*1500)
		at = at.Add(time.Duration(random.ExpFloat64()*5) * time.Second)
		duration := time.Duration(60+geo.Distance(pickup, dropoff)/6) * time.Second
		sample[i] = Trip{Line: i + 2, RequestedAt: at, Duration: duration, Pickup: pickup, Dropoff: dropoff}
	}
	return sample
}
