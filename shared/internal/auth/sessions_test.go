package auth

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/secret"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestALoginFillsTheDocumentedKeysAndNoSecret(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.register("Ann")
	driver, passenger := f.login("ann", caller.Driver), f.login("ann", caller.Passenger)

	require.Subset(t, f.Redis.HGetAll(t.Context(), driverKey(driver)).Val(), map[string]string{"username": "Ann"})
	require.Subset(t, f.Redis.HGetAll(t.Context(), "online-user-"+secret.Digest(passenger)).Val(), map[string]string{"username": "Ann"})
	require.Subset(t, f.Redis.HGetAll(t.Context(), "OBO_USER_INFO_Ann").Val(), map[string]string{"phone": "+15550100", "driver": "yes"})
	keys := f.RedisServer.Keys(t, "*")
	require.Len(t, keys, 3)
	for _, key := range keys {
		stored := fmt.Sprint(key, f.Redis.HGetAll(t.Context(), key).Val())
		for _, forbidden := range []string{driver, passenger, "argon2", "ID0000"} {
			require.NotContains(t, stored, forbidden)
		}
	}
}

func TestASessionSlidesUpToItsAbsoluteEnd(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{"KERB_SESSION_IDLE": "10h", "KERB_SESSION_MAX": "20h"})
	f.register("ann")
	token := f.login("ann", caller.Driver)
	ctx, key := t.Context(), driverKey(token)
	endsAt, err := f.Redis.HGet(ctx, key, "ends_at").Int64()
	require.NoError(t, err)
	require.WithinDuration(t, time.Now().Add(20*time.Hour), time.UnixMilli(endsAt), time.Minute)

	f.Redis.Expire(ctx, key, time.Hour)
	f.me(token).Expect(http.StatusOK)
	require.InDelta(t, 10, f.Redis.TTL(ctx, key).Val().Hours(), 0.1)

	f.Redis.HSet(ctx, key, "ends_at", time.Now().Add(2*time.Hour).UnixMilli())
	f.me(token).Expect(http.StatusOK)
	require.InDelta(t, 2, f.Redis.TTL(ctx, key).Val().Hours(), 0.1)

	f.Redis.HSet(ctx, key, "ends_at", time.Now().Add(-time.Second).UnixMilli())
	f.me(token).ExpectProblem(http.StatusUnauthorized, "session_expired")
}

func TestConsoleSessionsAreManyAndShort(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.register("ann")
	first := testenv.Decode[Login](f.tryLogin("ann", password, caller.Console))
	require.Equal(t, 3600, first.ExpiresIn)
	second := f.login("ann", caller.Console)
	f.api.As(second).Post("/v1/auth/logout", nil).Expect(http.StatusNoContent)
	f.me(second).ExpectProblem(http.StatusUnauthorized, "session_expired")
	require.Equal(t, caller.Console, testenv.Decode[User](f.me(first.Token).Expect(http.StatusOK)).Role)
}

func TestANewLoginReplacesTheOldOfItsRole(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.register("ann")
	passenger, old := f.login("ann", caller.Passenger), f.login("ann", caller.Driver)
	f.neighbours.take()
	fresh := f.login("ann", caller.Driver)
	require.Equal(t, []string{"ended " + driverKey(old), "started " + driverKey(fresh)}, f.neighbours.take())
	f.me(old).ExpectProblem(http.StatusUnauthorized, "session_expired")
	f.me(passenger).Expect(http.StatusOK)

	var logins sync.WaitGroup
	for range 6 {
		logins.Go(func() { f.tryLogin("ann", password, caller.Driver) })
	}
	logins.Wait()
	require.Len(t, f.RedisServer.Keys(t, "online-driver-*"), 1)
}

func TestGuessesAreLimitedPerNameAndAddress(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{"KERB_RATE_LIMITS": "on"})
	f.register("Bob")
	for i := range guesses.Calls {
		f.tryLogin([]string{"Bob", "BOB", " bob"}[i%3], "a wrong guess", caller.Passenger).ExpectProblem(http.StatusUnauthorized, "bad_credentials")
	}
	f.tryLogin("bob", password, caller.Passenger).ExpectProblem(http.StatusTooManyRequests, "rate_limited")
	f.tryLogin("nobody", password, caller.Passenger).ExpectProblem(http.StatusUnauthorized, "bad_credentials")
	f.api.From("127.0.0.2").Post("/v1/auth/login", object{"username": "bob", "password": password, "role": "passenger"}).Expect(http.StatusOK)
}

func TestChangingThePasswordEndsTheOtherSessions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.register("ann")
	own, other := f.login("ann", caller.Console), f.login("ann", caller.Passenger)
	f.api.As(own).Post("/v1/auth/password", PasswordChange{"not the old one", "battery staple"}).ExpectProblem(http.StatusForbidden, "wrong_password")
	f.me(other).Expect(http.StatusOK)

	f.api.As(own).Post("/v1/auth/password", PasswordChange{password, "battery staple"}).Expect(http.StatusNoContent)
	f.me(own).Expect(http.StatusOK)
	f.me(other).Expect(http.StatusUnauthorized)
	f.tryLogin("ann", password, caller.Passenger).Expect(http.StatusUnauthorized)
	f.tryLogin("ann", "battery staple", caller.Passenger).Expect(http.StatusOK)
}

func TestWithoutRedisLoginsAndRevocationsAreRefusedWhole(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.admin()
	key, err := NewAdminKey(t.Context(), f.DB, "test")
	require.NoError(t, err)
	ann := f.register("ann")
	f.login("ann", caller.Passenger)

	f.RedisServer.Stop()
	f.tryLogin("ann", password, caller.Passenger).ExpectProblem(http.StatusServiceUnavailable, "unavailable")
	f.api.Post("/v1/auth/register", f.registration("bob")).ExpectProblem(http.StatusServiceUnavailable, "unavailable")
	f.api.As(key).Patch(userPath(ann), object{"disabled": true}).ExpectProblem(http.StatusServiceUnavailable, "unavailable")
	f.api.As(key).Get("/v1/auth/users").Expect(http.StatusOK)

	f.RedisServer.Start(t)
	testenv.WaitFor(t, "Redis", func() bool { return f.api.Get("/v1/auth/health").Status == http.StatusOK })
	f.login("ann", caller.Passenger)
	f.register("bob")
}
