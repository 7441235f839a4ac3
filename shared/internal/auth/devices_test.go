package auth

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/secret"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func (f *fixture) loginOn(device string, role caller.Role) string {
	reply := f.api.Post("/v1/auth/login", object{"username": "ann", "password": password, "role": role, "device": device})
	return testenv.Decode[Login](reply.Expect(http.StatusOK)).Token
}

func (f *fixture) sessionsOf(token string) []Session {
	return testenv.Decode[cursor.Page[Session]](f.api.As(token).Get("/v1/auth/sessions").Expect(http.StatusOK)).Items
}

func TestAPassengerHasOneSessionOnEachDeviceAndADriverOneInAll(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.register("ann")
	oldPhone, tablet, newPhone := f.loginOn("phone", caller.Passenger), f.loginOn("tablet", caller.Passenger), f.loginOn("phone", caller.Passenger)
	f.me(oldPhone).Expect(http.StatusUnauthorized)
	f.me(newPhone).Expect(http.StatusOK)

	// Past the limit, the device that has gone unused for longest is logged out.
	for i := range maxPassengerDevices - 1 {
		f.me(tablet).Expect(http.StatusOK)
		f.loginOn(fmt.Sprint("borrowed ", i), caller.Passenger)
	}
	require.Len(t, f.sessionsOf(tablet), maxPassengerDevices)
	f.me(newPhone).Expect(http.StatusUnauthorized)
	require.Len(t, f.sessionsOf(f.login("ann", caller.Passenger)), 1, "a login with no device replaces all")

	car := f.loginOn("car", caller.Driver)
	f.loginOn("van", caller.Driver)
	f.me(car).Expect(http.StatusUnauthorized)
}

func TestPeopleListAndEndTheirOwnLiveSessions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.register("ann")
	require.NoError(t, f.Redis.Del(t.Context(), driverKey(f.loginOn("expired", caller.Driver))).Err())
	lost, desk := f.loginOn("lost phone", caller.Passenger), f.loginOn("", caller.Console)

	sessions := f.sessionsOf(desk)
	require.Len(t, sessions, 2)
	require.True(t, sessions[0].Current)
	require.False(t, sessions[1].Current)
	require.Equal(t, "lost phone", sessions[1].Device)
	require.NotContains(t, secret.Digest(lost), sessions[1].ID)

	path := "/v1/auth/sessions/" + sessions[1].ID
	f.admin().Delete(path).Expect(http.StatusNotFound)
	f.api.As(desk).Delete(path).Expect(http.StatusNoContent)
	f.me(lost).Expect(http.StatusUnauthorized)
}

func TestTheScheduleRepeatsRevocationsThatARedisFailoverUndid(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ann := f.register("ann")
	token := f.login("ann", caller.Driver)
	replica := f.Redis.HGetAll(ctx, driverKey(token)).Val()
	failOver := func() {
		require.NoError(t, f.Redis.HSet(ctx, driverKey(token), replica).Err())
		f.me(token).Expect(http.StatusOK)
		require.NoError(t, f.sessions.RepeatRevocations(ctx))
	}

	f.admin().Patch(userPath(ann), object{"driver_approved": false}).Expect(http.StatusOK)
	failOver()
	who, err := f.sessions.Authenticate(ctx, token)
	require.NoError(t, err)
	require.False(t, who.DriverApproved)

	f.api.As(token).Post("/v1/auth/logout", nil).Expect(http.StatusNoContent)
	_, err = f.DB.ExecContext(ctx, `UPDATE auth_revocation SET revoked_at = revoked_at - INTERVAL 1 HOUR`)
	require.NoError(t, err)
	failOver()
	f.me(token).Expect(http.StatusUnauthorized)
	var remembered int
	require.NoError(t, f.DB.QueryRowContext(ctx, `SELECT COUNT(*) FROM auth_revocation`).Scan(&remembered))
	require.Zero(t, remembered)
}
