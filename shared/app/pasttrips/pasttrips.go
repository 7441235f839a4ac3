// Package pasttrips teaches a running Kerb a file of past trips, for the kerb command.
package pasttrips

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/client"
	"github.com/kerb/kerb/shared/internal/dispatch/estimate"
	"github.com/kerb/kerb/shared/internal/dispatch/learning"
	"github.com/kerb/kerb/shared/internal/dispatch/trips"
	"github.com/kerb/kerb/shared/internal/platform/lists"
)

const (
	route = "/v1/dispatch/past-trips"
	// holdEvery says that one trip in so many is held back, up to one batch of them.
	holdEvery = 10
)

// The types of a Report's parts.
type (
	// Accuracy compares estimates with the trips that were held back.
	Accuracy = learning.Accuracy
	// Deviation is one quantity's error and bias.
	Deviation = learning.Deviation
)

// Report says what a file taught.
type Report struct {
	Trips          int          `json:"trips"`
	Skipped        int          `json:"skipped"`
	SkippedBecause []trips.Skip `json:"skipped_because"`
	learning.Lesson
	// HeldBack trips are learned last, after Before and After are measured on them.
	HeldBack int      `json:"held_back"`
	Before   Accuracy `json:"before"`
	After    Accuracy `json:"after"`
}

// Read reads a file of trips with distances. Its errors are in the words of the
// kerb command's flags.
func Read(path, unitName string) (trips.File, error) {
	unit, known := trips.ParseUnit(unitName)
	if !known && unitName != "" {
		return trips.File{}, fmt.Errorf("--unit is %q; it must be m, km or mi", unitName)
	}
	source, err := os.Open(path)
	if err != nil {
		return trips.File{}, err
	}
	defer func() { _ = source.Close() }()
	file, err := trips.ReadMeasured(source, unit)
	if err == nil {
		err = checkUnit(file.Trips)
	}
	if _, noUnit := errors.AsType[*trips.NoUnitError](err); noUnit {
		err = fmt.Errorf("%w; add --unit m, km or mi", err)
	}
	if err != nil {
		return trips.File{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// checkUnit refuses a file whose distances can't be in the unit that they were read in.
func checkUnit(all []trips.Trip) error {
	var detours []float64
	for _, trip := range all {
		measured := estimate.Trip{Journey: estimate.Journey{From: trip.Pickup, To: trip.Dropoff}, Metres: trip.Metres}
		if detour, _ := measured.Detour(); trip.Metres > 0 && trip.Pickup != trip.Dropoff {
			detours = append(detours, detour)
		}
	}
	if len(detours) == 0 {
		return errors.New("no trip has both a distance and two different ends")
	}
	slices.Sort(detours)
	if typical := detours[len(detours)/2]; typical < 0.95 || typical > 4 {
		return fmt.Errorf("the typical distance is %.3g times the straight line between the trip's ends; is the unit right?", typical)
	}
	return nil
}

// Teach sends the file's trips. The same trips always make the same batches, which
// Kerb counts once, so a call that failed half way can be made again.
func Teach(ctx context.Context, api *client.Client, file trips.File) (Report, error) {
	rest, held := split(file.Trips)
	report := Report{Trips: len(file.Trips), Skipped: file.SkippedCount(), SkippedBecause: append([]trips.Skip{}, file.Skipped...), HeldBack: len(held)}
	measure := func(into *Accuracy) error {
		if len(held) == 0 {
			return nil
		}
		return api.Do(ctx, http.MethodPost, route+"/check", learning.PastTrips{Trips: held}, into)
	}
	if err := measure(&report.Before); err != nil {
		return report, err
	}
	if err := report.send(ctx, api, rest); err != nil {
		return report, err
	}
	if err := measure(&report.After); err != nil {
		return report, err
	}
	err := report.send(ctx, api, held)
	return report, err
}

func (r *Report) send(ctx context.Context, api *client.Client, all []learning.PastTrip) error {
	for batch := range slices.Chunk(all, learning.MaxBatch) {
		var lesson learning.Lesson
		if err := api.Do(ctx, http.MethodPost, route, learning.PastTrips{Trips: batch}, &lesson); err != nil {
			return fmt.Errorf("%w (run the command again to go on: no trip will count twice)", err)
		}
		r.Learned, r.Implausible, r.Known = r.Learned+lesson.Learned, r.Implausible+lesson.Implausible, r.Known+lesson.Known
	}
	return nil
}

// split holds back evenly spaced trips. The order of the file's rows makes no difference.
func split(all []trips.Trip) (rest, held []learning.PastTrip) {
	sorted := slices.SortedFunc(slices.Values(lists.Map(all, pastTrip)), func(a, b learning.PastTrip) int {
		return cmp.Or(cmp.Compare(a.PickupAt, b.PickupAt),
			cmp.Compare(a.Pickup.Lat, b.Pickup.Lat), cmp.Compare(a.Pickup.Lon, b.Pickup.Lon),
			cmp.Compare(a.Dropoff.Lat, b.Dropoff.Lat), cmp.Compare(a.Dropoff.Lon, b.Dropoff.Lon),
			cmp.Compare(a.DistanceM, b.DistanceM), cmp.Compare(a.DurationSeconds, b.DurationSeconds))
	})
	every := max(holdEvery, len(sorted)/learning.MaxBatch+1)
	for i, trip := range sorted {
		if (i+1)%every == 0 {
			held = append(held, trip)
		} else {
			rest = append(rest, trip)
		}
	}
	return rest, held
}

func pastTrip(trip trips.Trip) learning.PastTrip {
	layout := learning.LocalTime
	if trip.HasZone {
		layout = time.RFC3339
	}
	return learning.PastTrip{
		Pickup: trip.Pickup, Dropoff: trip.Dropoff, PickupAt: trip.RequestedAt.Format(layout),
		DistanceM: trip.Metres, DurationSeconds: trip.Duration.Seconds(),
	}
}
