// Package learning keeps what the estimator has learned, and teaches it: from
// finished rides on a schedule, and from past trips that an admin sends.
//
// Invariants:
//   - Tallies change only under the lock of the one row of dispatch_learning, in
//     the transaction that marks their rides or their batch as counted. So nothing
//     counts twice, whatever is repeated or runs at once.
//   - No trip is kept, and a tally names no person, date or exact place.
//   - Hours are on the clock of the area that holds the pickup, or UTC outside all.
package learning

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/estimate"
	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// keysPerQuery keeps statements small.
const keysPerQuery = 1000

// Estimate predicts a journey that starts in the zone at the given time. It
// costs one query.
func Estimate(ctx context.Context, q database.Querier, zone fares.Zone, from, to geo.Point, at time.Time) (estimate.Estimate, error) {
	journey := estimate.Journey{From: from, To: to, Hour: at.In(zone.Location()).Hour()}
	model, err := load(ctx, q, journey.Keys())
	return model.Estimate(journey), err
}

func load(ctx context.Context, q database.Querier, keys []estimate.Key) (estimate.Model, error) {
	model := estimate.Model{}
	slices.Sort(keys)
	for chunk := range slices.Chunk(slices.Compact(keys), keysPerQuery) {
		in, args := database.In(chunk)
		err := database.Each(ctx, q, func(row database.Row) (err error) {
			var key estimate.Key
			var stored []byte
			if err = row.Scan(&key, &stored); err == nil {
				model[key], err = estimate.ParseTally(stored)
			}
			return err
		}, `SELECT name, tally FROM dispatch_trip_tally FORCE INDEX (PRIMARY) WHERE name IN `+in, args...)
		if err != nil {
			return nil, err
		}
	}
	return model, nil
}

// lock returns the generation of the tallies. With LockIfFree, it returns 0 if
// another transaction is changing them.
func lock(ctx context.Context, tx *database.Tx, mode database.Lock) (generation int, err error) {
	found, err := database.Collect(ctx, tx, database.Column[int], `SELECT generation FROM dispatch_learning WHERE id = 1`+string(mode))
	if len(found) == 0 {
		return 0, err
	}
	return found[0], nil
}

// learn adds trips to the stored tallies, and returns how many were plausible.
// The caller holds the lock.
func learn(ctx context.Context, tx *database.Tx, trips []estimate.Trip) (plausible int, err error) {
	added := estimate.Model{}
	for _, trip := range trips {
		if added.Learn(trip) {
			plausible++
		}
	}
	keys := slices.Sorted(maps.Keys(added))
	model, err := load(ctx, tx, keys)
	if err != nil {
		return 0, err
	}
	model.Merge(added)
	return plausible, database.BulkInsert[estimate.Key]{
		Into: "dispatch_trip_tally", Columns: "name, tally", OnDuplicate: database.Overwrite("tally"),
		Values: func(key estimate.Key) []any { return []any{key, model[key].Bytes()} },
	}.Run(ctx, tx, keys)
}
