package breaker_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/mq/breaker"
)

var start = time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)

func tripped() breaker.State {
	var state breaker.State
	for message := range int64(5) {
		state = state.Failed(breaker.Failure{Message: message}, start)
	}
	return state
}

func TestTripsExactlyWhenFiveDifferentMessagesFailInARow(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var state breaker.State
		failed := map[int64]bool{}
		for _, message := range rapid.SliceOfN(rapid.Int64Range(0, 9), 20, 60).Draw(t, "sends; 0 is answered") {
			if message == 0 {
				state = state.Answered(start)
				clear(failed)
			} else {
				state = state.Failed(breaker.Failure{Message: message}, start)
				failed[message] = true
			}
			require.Equal(t, len(failed) >= 5, state.Holds(start))
			require.Equal(t, len(failed) == 0, state.Clear())
		}
	})
}

func TestProbesDoubleUpToAMinuteOrHalfAnHour(t *testing.T) {
	t.Parallel()
	state := tripped()
	var withUnsent, without []float64
	for range 11 {
		withUnsent = append(withUnsent, state.NextSend(true).Sub(start).Seconds())
		without = append(without, state.NextSend(false).Sub(start).Seconds())
		state = state.Failed(breaker.Failure{Probe: true}, start)
	}
	require.Equal(t, []float64{5, 10, 20, 40, 60, 60, 60, 60, 60, 60, 60}, withUnsent)
	require.Equal(t, []float64{5, 10, 20, 40, 80, 160, 320, 640, 1280, 1800, 1800}, without)
}

func TestSendsAlreadyUnderWayDoNotLengthenTheWait(t *testing.T) {
	t.Parallel()
	require.Equal(t, tripped(), tripped().Failed(breaker.Failure{Message: 99}, start.Add(time.Second)))
}

func TestRetryAfterHoldsUntilItsTimeWhateverElseIsAnswered(t *testing.T) {
	t.Parallel()
	state := tripped().Failed(breaker.Failure{RetryAfter: time.Hour}, start)
	state = state.Failed(breaker.Failure{RetryAfter: time.Minute}, start)
	require.Equal(t, start.Add(time.Hour), state.NextSend(true))

	state = state.Answered(start)
	require.False(t, state.Tripped())
	require.True(t, state.Holds(start.Add(59*time.Minute)))
	require.False(t, state.Holds(start.Add(time.Hour)))
	require.True(t, state.Answered(start.Add(time.Hour)).Clear())
}
