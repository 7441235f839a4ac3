package auth

import (
	"net/http"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestUsernamesIgnoreCaseSpacesAndUnicodeForm(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.Equal(t, "Ann", f.register("Ann ").Username)
	f.login("ann", caller.Passenger)
	f.register("Zoë")
	for _, taken := range []string{"ANN", "ａｎｎ", norm.NFD.String("zoë")} {
		f.api.Post("/v1/auth/register", f.registration(taken)).ExpectProblem(http.StatusConflict, "username_taken")
	}
	f.register("Zoe")
}

func TestNameKeysAreStable(t *testing.T) {
	t.Parallel()
	letters := rapid.StringOfN(rapid.RuneFrom(nil, unicode.Latin, unicode.Greek, unicode.Han, unicode.Digit), 1, 32, -1)
	rapid.Check(t, func(t *rapid.T) {
		name := letters.Draw(t, "name")
		require.Equal(t, nameKey(name), nameKey(" "+norm.NFD.String(name)+"\u3000"))
		require.Equal(t, nameKey(name), nameKey(nameKey(name)))
	})
}

func TestLongAndAccentedPasswordsCountInFull(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	r := f.registration("ann")
	r.Password = strings.Repeat("é", 99) + "a"
	f.api.Post("/v1/auth/register", r).Expect(http.StatusCreated)

	f.tryLogin("ann", r.Password, caller.Passenger).Expect(http.StatusOK)
	f.tryLogin("ann", norm.NFD.String(r.Password), caller.Passenger).Expect(http.StatusOK)
	f.tryLogin("ann", strings.Repeat("é", 99)+"b", caller.Passenger).ExpectProblem(http.StatusUnauthorized, "bad_credentials")

	var stored string
	require.NoError(t, f.DB.QueryRowContext(t.Context(), "SELECT password FROM OBO_TABLE_USER").Scan(&stored))
	require.True(t, strings.HasPrefix(stored, "$argon2id$v=19$m=19456,t=2,p=1$"), stored)
}

func TestAnIDNumberIsUniqueWhateverTheCaseOfItsX(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{"KERB_ID_CARD": "cn"})
	r := f.registration("ann")
	r.IDCard = "11010519491231002x" // The example in GB 11643.
	user := testenv.Decode[User](f.api.Post("/v1/auth/register", r).Expect(http.StatusCreated))
	require.Equal(t, "**************002X", user.IDCard)

	r.Username, r.IDCard = "bob", "11010519491231002X"
	f.api.Post("/v1/auth/register", r).ExpectProblem(http.StatusConflict, "id_card_taken")
	for _, r.IDCard = range []string{"110105194912310021", "11010519491331002X", "1101051949123100", ""} {
		f.api.Post("/v1/auth/register", r).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
	}
}

func TestManyAccountsMayLackAnOptionalIDNumber(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{"KERB_ID_CARD": "optional"})
	for _, name := range []string{"ann", "bob"} {
		f.api.Post("/v1/auth/register", object{"username": name, "password": password, "phone": "138 0013-8000"}).Expect(http.StatusCreated)
	}
	require.Equal(t, "13800138000", testenv.Decode[User](f.me(f.login("bob", caller.Passenger))).Phone)
}

func TestABadRegistrationNamesItsFieldAndNeverEchoesThePassword(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, c := range []struct {
		field string
		value any
	}{
		{"username", "   "}, {"username", strings.Repeat("名", 33)}, {"username", "ad\u200bmin"}, {"username", nil},
		{"username", strings.Repeat("ﷺ", 32)}, {"password", "hunter2"}, {"password", strings.Repeat("hunter2", 40)},
		{"phone", "call me"}, {"id_card", ""}, {"id_card", "身份证"}, {"email", "Ann <a@example.com>"},
		{"display_name", "a\nb"}, {"driver", "yes"}, {"admin", true},
	} {
		body := object{"username": "ann", "password": "hunter2hunter2", "phone": "5550100", "id_card": "A1", c.field: c.value}
		reply := f.api.Post("/v1/auth/register", body).Expect(http.StatusUnprocessableEntity)
		require.Equal(t, c.field, testenv.Decode[problem.Problem](reply).Field)
		require.NotContains(t, string(reply.Body), "hunter2")
	}
}

func TestRegistrationIsLimitedPerAddress(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{"KERB_RATE_LIMITS": "on"})
	short := f.registration("ann")
	short.Password = "short" // It counts, and spares the test the hashing.
	for range registrations.Calls {
		f.api.Post("/v1/auth/register", short).Expect(http.StatusUnprocessableEntity)
	}
	refused := f.api.With("X-Forwarded-For", "192.0.2.7").Post("/v1/auth/register", f.registration("ann"))
	refused.ExpectProblem(http.StatusTooManyRequests, "rate_limited")
	require.NotEmpty(t, refused.Header.Get("Retry-After"))
	f.api.From("127.0.0.2").Post("/v1/auth/register", f.registration("ann")).Expect(http.StatusCreated)
}
