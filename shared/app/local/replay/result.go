package replay

import (
	"math"
	"slices"
	"time"
)

// outcome is what became of one trip.
type outcome struct {
	served      bool
	wait        time.Duration // from the request to the pickup
	emptyMetres float64
	// hintMetres were driven to hints, by anyone, from this request to the next.
	hintMetres float64
}

// Figures describe how some requests were served. Waits and distances are of
// the served ones, and zero if there are none.
type Figures struct {
	Requests        int     `json:"requests"`
	Served          int     `json:"served"`
	ServedPercent   float64 `json:"served_percent"`
	MeanWaitSeconds float64 `json:"mean_wait_seconds"`
	P95WaitSeconds  float64 `json:"p95_wait_seconds"`
	// EmptyKm is driven to pickups and to hints, in all.
	EmptyKm         float64 `json:"empty_km"`
	MeanEmptyMetres float64 `json:"mean_empty_m"`
}

// Result is one replay's outcome.
type Result struct {
	Policy  string  `json:"policy"`
	Drivers int     `json:"drivers"`
	Speed   float64 `json:"speed"`
	// Hints is set if the share Obey of the drivers followed hints.
	Hints bool    `json:"hints"`
	Obey  float64 `json:"obey,omitempty"`
	Figures
	// Periods split the figures by the time of the request. They are of equal length.
	Periods []Period `json:"-"`
}

// Name tells a run from the one that it is compared with.
func (r Result) Name() string {
	if r.Hints {
		return r.Policy + " with hints"
	}
	return r.Policy
}

// Period is the figures of the requests made from one time on.
type Period struct {
	From time.Time
	Figures
}

func summarise(options Options, trips []Trip, outcomes []outcome) Result {
	result := Result{Policy: options.Policy, Drivers: options.Drivers, Speed: options.Speed, Figures: figuresOf(outcomes)}
	if options.Hints {
		result.Hints, result.Obey = true, options.Obey
	}
	length := periodLength(trips[len(trips)-1].RequestedAt.Sub(trips[0].RequestedAt))
	for from, first := trips[0].RequestedAt.Truncate(length), 0; first < len(trips); from = from.Add(length) {
		end, _ := slices.BinarySearchFunc(trips, from.Add(length), func(trip Trip, t time.Time) int { return trip.RequestedAt.Compare(t) })
		result.Periods = append(result.Periods, Period{From: from, Figures: figuresOf(outcomes[first:end])})
		first = end
	}
	return result
}

// periodLength is a round length that cuts the span into at most about 30 periods.
func periodLength(span time.Duration) time.Duration {
	const periods, day = 30, 24 * time.Hour
	for _, minutes := range []time.Duration{1, 2, 5, 10, 15, 30, 60, 120, 360, 720} {
		if length := minutes * time.Minute; span <= periods*length {
			return length
		}
	}
	return (span / periods).Truncate(day) + day
}

func figuresOf(outcomes []outcome) Figures {
	var waits []float64
	var waited, metres float64
	for _, o := range outcomes {
		metres += o.hintMetres
		if o.served {
			waits, waited, metres = append(waits, o.wait.Seconds()), waited+o.wait.Seconds(), metres+o.emptyMetres
		}
	}
	f := Figures{Requests: len(outcomes), Served: len(waits)}
	if f.Served == 0 {
		return f
	}
	slices.Sort(waits)
	served := float64(f.Served)
	tenths := func(value float64) float64 { return math.Round(value*10) / 10 }
	f.ServedPercent = tenths(100 * served / float64(f.Requests))
	f.MeanWaitSeconds, f.P95WaitSeconds = tenths(waited/served), tenths(waits[int(math.Ceil(0.95*served))-1])
	f.EmptyKm, f.MeanEmptyMetres = tenths(metres/1000), tenths(metres/served)
	return f
}

// Unserved is how many riders gave up.
func (f Figures) Unserved() int { return f.Requests - f.Served }
