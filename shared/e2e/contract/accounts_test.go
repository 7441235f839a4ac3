package contract

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/secret"
)

func TestAChangeToAnAccountReachesTheOtherParts(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	const tablet persona = "the admin's tablet"

	t.Log("A second device shows the ride of the first, and both see it end.")
	s.tokens[tablet] = s.must(nobody, "POST /v1/auth/login",
		`{"username": "admin", "password": "`+adminPassword+`", "role": "passenger", "device": "tablet"}`, "token")
	requireStatus := func(want string) {
		for _, device := range []persona{adminRiding, tablet} {
			require.Equal(t, want, s.must(device, "GET /v1/dispatch/status", "", "status"), device)
		}
	}
	requireStatus("waiting")
	s.must(tablet, "POST /v1/dispatch/rides/$adminsRide/cancel", "{}")
	requireStatus("idle")

	t.Log("The schedule ends a session that a Redis failover brought back.")
	redis, key := s.stack.Runtime.Redis, "online-user-"+secret.Digest(s.tokens[tablet])
	replica := redis.HGetAll(t.Context(), key).Val()
	s.must(tablet, "POST /v1/auth/logout", "")
	require.NoError(t, redis.HSet(t.Context(), key, replica).Err())
	s.must(tablet, "GET /v1/auth/me", "")
	require.NoError(t, s.stack.Run(t.Context(), "catalog-refresh"))
	s.as(tablet).Get("/v1/auth/me").Expect(http.StatusUnauthorized)

	t.Log("Disabling an account cancels its unpaid orders.")
	s.must(adminKey, "PATCH /v1/auth/users/"+s.values[string(passenger)], `{"disabled": true}`)
	require.Equal(t, "cancelled", s.must(adminKey, "GET /v1/catalog/orders/$order", "", "state"))
}
