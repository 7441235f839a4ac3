package report

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

func TestACellThatAPersonWroteStaysText(t *testing.T) {
	t.Parallel()
	for _, cell := range []string{"=1+1", "+Fresh", "-2", "@a", "\t=1", " =1", "0017", "1e5", "3/4", "'quoted"} {
		require.Equal(t, "'"+cell, Text(cell))
	}
	for _, cell := range []string{"", "Tea", "白萝卜", "7 Up", "a=b"} {
		require.Equal(t, cell, Text(cell))
	}
}

func TestARangeEndsOnTheLocalDayAndSpansAtMostAYear(t *testing.T) {
	t.Parallel()
	today := time.Date(2028, time.March, 1, 0, 30, 0, 0, time.FixedZone("", 8*3600))
	from, to, err := Params{}.Dates(today)
	require.NoError(t, err)
	require.Equal(t, "2028-02-01 2028-03-01", from.Format(time.DateOnly)+" "+to.Format(time.DateOnly))

	_, _, err = Params{From: "2028-01-01", To: "2028-12-31"}.Dates(today)
	require.NoError(t, err)
	for _, bad := range []Params{{From: "2028-01-01", To: "2029-01-01"}, {From: "2028-03-02"}, {To: "2028-02-30"}, {From: "1"}} {
		_, _, err := bad.Dates(today)
		require.True(t, problem.HasCode(err, "invalid_value"), bad)
	}
}
