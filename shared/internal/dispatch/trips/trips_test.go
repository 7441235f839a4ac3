package trips_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/dispatch/trips"
)

const (
	header = "pickup_time,dropoff_time,pickup_lat,pickup_lon,dropoff_lat,dropoff_lon\n"
	places = ",51.5,-0.12,51.52,-0.1\n"
	clean  = header + "2024-03-21 23:50:00,2024-03-22 00:05:00" + places
)

func read(text string) (trips.File, error) { return trips.Read(strings.NewReader(text)) }

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	out, err := e.NewEncoder().String(text)
	require.NoError(t, err)
	return out
}

func TestEverySavingOfAFileGivesTheSameTrip(t *testing.T) {
	t.Parallel()
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(clean))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	_, body, _ := strings.Cut(clean, "\n")

	for name, text := range map[string]string{
		"clean":              clean,
		"gzip":               zipped.String(),
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 with tabs":   encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), strings.ReplaceAll(clean, ",", "\t")),
		"decimal commas":     strings.NewReplacer(",", ";", ".", ",").Replace(clean),
		"titles and gaps":    "sep=,\nTrips, \"March\n\n" + header + ",,,,,\n" + body + "\n\n",
		"padded":             strings.ReplaceAll(clean, ",", " , "),
		"New York's names":   "tpep_pickup_datetime,tpep_dropoff_datetime,Pickup_latitude,Pickup_longitude,Dropoff_latitude,Dropoff_longitude\n" + body,
		"Chicago's names":    "Trip Start Timestamp,Trip End Timestamp,Pickup Centroid Latitude,Pickup Centroid Longitude,Dropoff Centroid Latitude,Dropoff Centroid Longitude\n" + body,
		"Chinese in GBK":     encoded(t, simplifiedchinese.GBK, "上车时间,下车时间,上车纬度,上车经度,下车纬度,下车经度\n"+body),
		"unknown encoding":   strings.NewReplacer("dropoff_lon\n", "dropoff_lon,street\n", "-0.1\n", "-0.1,\xd3\xeb\xe8\xf6\xe0 \x8f\n").Replace(clean),
		"longitude first":    "start_lng,start_lat,end_lng,end_lat,started_at,trip_seconds\n-0.12,51.5,-0.1,51.52,2024-03-21T23:50:00Z,900\n",
		"date and clock":     "date," + header + "21/03/2024,23:50,00:05" + places,
		"American dates":     header + "3/21/24 11:50 PM,03/22/2024 12:05:00 am" + places,
		"named months":       header + "21-Mar-2024 23:50,\"March 22, 2024 00:05\"" + places,
		"offsets":            header + "2024-03-22T07:50:00+08:00,2024/3/22 00:05:00.000 UTC" + places,
		"Unix times":         header + "1711065000,1711065900000" + places,
		"spreadsheet serial": header + "45372.99305556,45373.00347222" + places,
	} {
		file, err := read(text)
		require.NoError(t, err, name)
		require.Empty(t, file.Skipped, name)
		require.Len(t, file.Trips, 1, name)
		require.Equal(t, trips.Trip{
			Line:        file.Trips[0].Line,
			RequestedAt: time.Date(2024, 3, 21, 23, 50, 0, 0, time.UTC),
			Duration:    15 * time.Minute,
			Pickup:      geo.Point{Lat: 51.5, Lon: -0.12},
			Dropoff:     geo.Point{Lat: 51.52, Lon: -0.1},
		}, file.Trips[0], name)
	}
}

func TestStatedSecondsBeatRoundedTimes(t *testing.T) {
	t.Parallel()
	for times, want := range map[string]time.Duration{
		"08:00:00,08:30:00,1020":    1020 * time.Second,
		`08:00:00,08:30:00,"1,020"`: 1020 * time.Second,
		"08:00:00,08:00:00,240":     240 * time.Second,
		"08:00:00,08:30:00,":        30 * time.Minute,
		"08:00:00,08:30:00,0":       30 * time.Minute,
		"08:00:10,08:17:20,17":      1030 * time.Second,
	} {
		file, err := read("date,start_time,end_time,trip_seconds,pickup_lat,pickup_lon,dropoff_lat,dropoff_lon\n2024-03-14," + times + places)
		require.NoError(t, err)
		require.Equal(t, want, file.Trips[0].Duration, times)
	}
}

func TestBadRowsAreCountedByReasonAndTheRestSorted(t *testing.T) {
	t.Parallel()
	file, err := read(clean +
		"2024-03-21 08:00:00,2024-03-21 07:00:00" + places +
		"2024-03-21 08:00:00,2024-03-21 08:10:00,0,0,51.5,-0.1\n" +
		"2024-03-21 08:00:00,2024-03-21 08:10:00,51.5,-0.1,0.0,0.0\n" +
		"2024-03-21 08:00:00,2024-03-21 08:10:00,NaN,-0.1,51.5,-0.1\n" +
		"2024-03-21 08:00:00,2024-03-21 08:10:00,51.5\n" +
		"2024-03-21 08:00:00,2024-03-21 08:10:00,51,5,-0,1,51,5,-0,1\n" +
		"soon," + places +
		"2024-03-21 08:00:00," + places)
	require.NoError(t, err)
	require.Equal(t, []int{10, 2}, []int{file.Trips[0].Line, file.Trips[1].Line})
	require.Equal(t, []trips.Skip{
		{Reason: "a position is 0, 0 (no GPS fix)", Count: 2, FirstLine: 4},
		{Reason: "the trip ends before it starts", Count: 1, FirstLine: 3},
		{Reason: "a coordinate is not a number", Count: 1, FirstLine: 6},
		{Reason: "a coordinate is missing", Count: 1, FirstLine: 7},
		{Reason: "the row has more cells than the header", Count: 1, FirstLine: 8},
		{Reason: "the pickup time is not a date and time such as 2024-03-01 08:30:00", Count: 1, FirstLine: 9},
	}, file.Skipped)
	require.Equal(t, 7, file.SkippedCount())
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":            "the file is empty",
		header:        "no trips below the header",
		"PK\x03\x04…": "save the trips as CSV",
		"Trips\npickup_time,pickup_lat,pickup_lon\n":                                   "line 2 has no column for dropoff_lat, dropoff_lon",
		"start_lat," + clean:                                                           `"start_lat" and "pickup_lat" could both be pickup_lat`,
		header + "2024-03-21 08:00,,116.4,39.9,116.5,39.9\n":                           "are lat and lon swapped?",
		header + "01/03/2024 08:00," + places + "02/03/2024 08:00," + places:           "on line 3, 02/03/2024 could have the day or the month first",
		header + "\"2024-03-21 08:00," + places + "2024-03-21 08:00," + places + "x\n": "quotation mark on line 2",
	} {
		_, err := read(text)
		require.ErrorContains(t, err, want)
	}
}

func TestWhateverIsReadIsAUsableTrip(t *testing.T) {
	t.Parallel()
	cell := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"", "51.5", "51.5", "-0,1", "1e400", "(3)", "Inf", "2024-03-21 08:00", "2024-03-21 08:00", "31/02/24 9:00", "45372.5", `"`,
	}))
	rapid.Check(t, func(t *rapid.T) {
		text := clean
		for _, cells := range rapid.SliceOfN(rapid.SliceOfN(cell, 5, 7), 0, 8).Draw(t, "rows") {
			text += strings.Join(cells, ",") + "\n"
		}
		file, err := read(text)
		if err != nil {
			require.Regexp(t, `line \d+`, err.Error())
			return
		}
		for _, trip := range file.Trips {
			require.NoError(t, trip.Pickup.Check())
			require.NoError(t, trip.Dropoff.Check())
			require.True(t, trip.Duration >= 0 && trip.Duration <= 24*time.Hour)
		}
	})
}
