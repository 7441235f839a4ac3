package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func tripFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my trips.csv")
	require.NoError(t, os.WriteFile(path, []byte("Start time;Start lat;Start lng;End lat;End lng\n"+
		"2024-03-01 08:00;52,52;13,40;52,53;13,40\n"+
		"2024-03-01 08:05;0;0;0;0\n"+
		"2024-03-01 08:10;52,53;13,40;52,52;13,40\n"), 0o600))
	return path
}

func TestRidesReplayPrintsFiguresAndDrawsBothPolicies(t *testing.T) {
	t.Parallel()
	report := filepath.Join(t.TempDir(), "out.html")
	// The replay must ignore settings that could name someone's real servers.
	env := []string{"KERB_MYSQL_DSN=not a DSN", "KERB_REDIS_URL=not a URL"}
	printed := runKerb(t, env, "rides", "replay", tripFile(t), "--drivers", "1", "--policy", "nearest", "--json", "--report", report).succeeded(t)

	var figures struct {
		Policy                    string
		Requests, Skipped, Served int
	}
	require.NoError(t, json.Unmarshal([]byte(printed), &figures))
	require.Equal(t, "nearest", figures.Policy)
	require.Equal(t, []int{2, 1, 2}, []int{figures.Requests, figures.Skipped, figures.Served})
	require.Contains(t, printed, `"mean_wait_seconds":0,"p95_wait_seconds":0`)
	page, err := os.ReadFile(report)
	require.NoError(t, err)
	require.Regexp(t, `(?s)<g class="nearest">.*<g class="batch">`, string(page))
}

func TestRidesReplayRefusesBadArgumentsBeforeItStarts(t *testing.T) {
	t.Parallel()
	trips := tripFile(t)
	for want, args := range map[string][]string{
		"--drivers must be":     {trips},
		"--policy is":           {trips, "--drivers=1", "--policy=best"},
		"--speed must be":       {trips, "--drivers=1", "--speed=NaN"},
		"--obey must be":        {trips, "--drivers=1", "--hints", "--obey=1.5"},
		"--obey needs --hints":  {trips, "--drivers=1", "--obey=1"},
		"absent.csv":            {"absent.csv", "--drivers=1"},
		"this is the trip file": {trips, "--drivers=1", "--report", trips},
		"--report: open":        {trips, "--drivers=1", "--report=absent/out.html"},
	} {
		runKerb(t, nil, append([]string{"rides", "replay"}, args...)...).failedWith(t, want)
	}
}
