package main

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// scripted is a side that takes the given milliseconds in turn, and notes each run.
func scripted(name string, order *[]string, milliseconds ...time.Duration) *side {
	return latency(name, func(context.Context) (time.Duration, error) {
		*order = append(*order, name)
		next := milliseconds[0]
		milliseconds = milliseconds[1:]
		return next * time.Millisecond, nil
	})
}

func TestSidesTakeTurnsAndMediansMeetOrMissTargets(t *testing.T) {
	t.Parallel()
	var order []string
	kerb := scripted("k", &order, 2, 90, 1)
	comparisons := []comparison{
		{"faster", kerb, scripted("slow", &order, 10, 9, 11), atLeast(4)},
		{"slower", kerb, scripted("quick", &order, 1, 1, 1), atMost(1.5)},
	}

	require.NoError(t, measure(t.Context(), comparisons, 3, func(int) {}))

	require.Equal(t, "k slow quick slow quick k quick k slow", strings.Join(order, " "))
	require.Equal(t,
		[]string{"faster", "2.00 ms", "slow: 10.00 ms", "5.00× (0.10 to 11.00)", "at least 4× the speed", "met"},
		comparisons[0].cells())
	require.Equal(t,
		[]string{"slower", "2.00 ms", "quick: 1.00 ms", "2.00× (1.00 to 90.00)", "at most 1.5× the time", "MISSED"},
		comparisons[1].cells())
}

func TestASizeIsJudgedByItsWorstRound(t *testing.T) {
	t.Parallel()
	c := comparison{kerb: &side{costs: []float64{40, 120, 50}}, target: underMB(100)}
	require.False(t, c.met())
}

func TestASideThatDidNoWorkFailsTheBenchmark(t *testing.T) {
	t.Parallel()
	idle := scripted("idle", new([]string), 0)
	require.ErrorContains(t, measure(t.Context(), []comparison{{kerb: idle}}, 1, func(int) {}), "did no work")
}

func TestConcurrentlyRunsEachOperationOnceAndReportsAFailure(t *testing.T) {
	t.Parallel()
	var sum atomic.Int64
	_, err := concurrently(t.Context(), 100, func(_ context.Context, i int) error {
		sum.Add(int64(i + 1))
		return nil
	})
	require.NoError(t, err)
	require.EqualValues(t, 5050, sum.Load())

	refused := errors.New("refused")
	_, err = concurrently(t.Context(), 100, func(context.Context, int) error { return refused })
	require.ErrorIs(t, err, refused)
}
