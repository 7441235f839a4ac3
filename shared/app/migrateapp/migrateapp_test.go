package migrateapp_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/migrateapp"
	"github.com/kerb/kerb/shared/internal/platform/settings"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestARunThatIsOutOfTimeSaysSoAndTheNextFinishes(t *testing.T) {
	t.Parallel()
	s, err := settings.Parse(map[string]string{
		"KERB_MYSQL_DSN": testenv.EmptySchema(t), "KERB_REDIS_URL": "redis://127.0.0.1", "KERB_ADMIN_PASSWORD": "a password",
	})
	require.NoError(t, err)
	rt, err := app.Open(s)
	require.NoError(t, err)
	defer func() { _ = rt.Close() }()

	nearlyOver, cancel := context.WithTimeout(t.Context(), 9*time.Second)
	defer cancel()
	result, err := migrateapp.Migrate(rt)(nearlyOver)
	require.NoError(t, err)
	require.Equal(t, migrateapp.Result{Applied: []string{}, Unfinished: true}, result)

	result, err = migrateapp.Migrate(rt)(t.Context())
	require.NoError(t, err)
	require.False(t, result.Unfinished)
	require.True(t, result.AdminCreated)
}
