package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
	"github.com/kerb/kerb/shared/app/pasttrips"
)

func TestRidesLearnAsksForTheUnitShowsItsGainAndCountsAFileOnce(t *testing.T) {
	t.Parallel()
	env := apiEnv(localtest.Start(t, local.Options{}))
	// Each trip ends 2.2 km to the north, after 3.3 km and 11 minutes.
	rows := []string{"2019-05-01 08:00,0,0,0,0,660,3.3"}
	for i := range 100 {
		rows = append(rows, fmt.Sprintf("2019-05-01 08:00,52.50,13.4%03d,52.52,13.4%03[1]d,660,3.3", i))
	}
	save := func() string {
		path := filepath.Join(t.TempDir(), "trips.csv")
		header := "started_on,start_lat,start_lon,end_lat,end_lon,trip_seconds,distance\n"
		require.NoError(t, os.WriteFile(path, []byte(header+strings.Join(rows, "\n")), 0o600))
		return path
	}
	learn := func(args ...string) outcome {
		return runKerb(t, env, append([]string{"rides", "learn", save()}, args...)...)
	}

	learn().failedWith(t, `"distance" doesn't say whether it is in metres, kilometres or miles; add --unit`)
	learn("--unit", "furlongs").failedWith(t, "it must be m, km or mi")
	learn("--unit", "m").failedWith(t, "is the unit right?")

	printed := learn("--unit", "km").succeeded(t)
	require.Contains(t, printed, "100 trips: 100 learned, 0 implausible, 0 known already; 1 rows skipped")
	require.Regexp(t, `(?s)on 10 trips that were held back.*Distance +32\.6% \(bias -32\.6%\) +0\.\d%`, printed)

	slices.Reverse(rows)
	var again pasttrips.Report
	require.NoError(t, json.Unmarshal([]byte(learn("--unit", "km", "--json").succeeded(t)), &again))
	require.Equal(t, []int{0, 100}, []int{again.Learned, again.Known})
	require.Equal(t, again.Before, again.After)
}
