package dispatch_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/dispatch"
)

func TestARoundMatchesOthersWhileSomeRidesAreLocked(t *testing.T) {
	t.Parallel()
	c := newCity(t)
	overdue := c.passenger().request(centre)
	c.pass(searchTime)
	picked, free := c.driverAt(centre), c.driverAt(east(900))
	locked, other := c.passenger().request(east(900)), c.passenger().request(centre)

	// A stalled process holds two rides, and is halfway through picking the nearest driver.
	stalled, err := c.Runtime.DB.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	_, err = stalled.ExecContext(t.Context(), `UPDATE OBO_TABLE_ORDER FORCE INDEX (PRIMARY) SET version = version + 1 WHERE id IN (?, ?)`, overdue, locked)
	require.NoError(t, err)
	_, err = stalled.ExecContext(t.Context(), `UPDATE OBO_TABLE_ORDER SET state = 'offered', driver_id = ?, offer_ends_at = requested_at WHERE id = ?`, picked.id, overdue)
	require.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 15*time.Second)
	defer cancel()
	require.NoError(t, c.Run(ctx, "dispatch-match"))
	require.Equal(t, other, free.standing().Ride.RideID)

	require.NoError(t, stalled.Rollback())
	c.round()
	require.Equal(t, dispatch.NoDriver, c.ride(overdue).State)
	require.Equal(t, locked, picked.standing().Ride.RideID)
}
