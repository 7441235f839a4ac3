package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local/localtest"
)

func TestTheDemoRunsRealTripsAndPricesAndIgnoresRealServers(t *testing.T) {
	t.Parallel()
	trips, prices := localtest.SharedData(t, "nyc-taxi-2013-03-01.csv"), localtest.SharedData(t, "shopify2017-apparel.csv")
	scratch := t.TempDir()
	env := []string{"KERB_MYSQL_DSN=not a DSN", "KERB_REDIS_URL=not a URL", "TMPDIR=" + scratch}
	printed := runKerb(t, env, "demo", "--trips", trips, "--prices", prices).succeeded(t)
	for _, line := range []string{
		"25 products, 96 specs, prices summing to 10388.00", "250 of 250 trips", "250 of 250 rides arrived", "received its message 4 times",
	} {
		require.Contains(t, printed, line)
	}
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestTheDemoNamesAFileThatItCannotRead(t *testing.T) {
	t.Parallel()
	absent := filepath.Join(t.TempDir(), "absent.csv")
	runKerb(t, nil, "demo", "--trips", absent).failedWith(t, absent)
	runKerb(t, nil, "demo", "--prices", absent).failedWith(t, absent)
}
