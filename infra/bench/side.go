package main

import (
	"context"
	"fmt"
	"time"
)

// A side is one way of doing the work. Each run gives a cost, so lower is
// always better, and must fail if the work wasn't really done.
type side struct {
	name   string
	run    func(ctx context.Context) (cost float64, err error)
	format func(cost float64) string
	costs  []float64
}

// throughput is a side whose run returns the time per operation. The report
// shows operations per second.
func throughput(name string, run func(context.Context) (time.Duration, error)) *side {
	s := latency(name, run)
	s.format = func(cost float64) string { return fmt.Sprintf("%.0f/s", float64(time.Second)/cost) }
	return s
}

// latency is a side whose run returns a time, which the report shows.
func latency(name string, run func(context.Context) (time.Duration, error)) *side {
	return &side{
		name: name,
		run: func(ctx context.Context) (float64, error) {
			elapsed, err := run(ctx)
			return float64(elapsed), err
		},
		format: func(cost float64) string { return fmt.Sprintf("%.2f ms", cost/float64(time.Millisecond)) },
	}
}

// megabytes is a side whose run returns a size in bytes.
func megabytes(name string, run func(context.Context) (int64, error)) *side {
	return &side{
		name: name,
		run: func(ctx context.Context) (float64, error) {
			size, err := run(ctx)
			return float64(size) / 1e6, err
		},
		format: func(cost float64) string { return fmt.Sprintf("%.1f MB", cost) },
	}
}

// counted is a side whose run returns a number of things, such as rows.
func counted(name, things string, run func(context.Context) (int64, error)) *side {
	return &side{
		name: name,
		run: func(ctx context.Context) (float64, error) {
			count, err := run(ctx)
			return float64(count), err
		},
		format: func(cost float64) string { return fmt.Sprintf("%.0f %s", cost, things) },
	}
}
