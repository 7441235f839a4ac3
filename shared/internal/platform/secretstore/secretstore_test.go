package secretstore_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/awsenv"
	"github.com/kerb/kerb/shared/internal/platform/secretstore"
)

// secretHolding has each of the values in turn, one for each fetch.
func secretHolding(t *testing.T, values ...string) *secretstore.Secret {
	t.Helper()
	var fetches atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"SecretString": values[int(fetches.Add(1)-1)%len(values)]})
	}))
	t.Cleanup(server.Close)
	return secretstore.New(awsenv.StandIn(server.URL)).Secret("arn:test")
}

func TestASecretIsKeptUntilAServerRefusesIt(t *testing.T) {
	t.Parallel()
	secret := secretHolding(t, "old token\n", `{"username":"kerb","password":"new","port":3306}`)
	expect := func(want string) {
		username, password, err := secret.Credentials(t.Context())
		require.NoError(t, err)
		require.Equal(t, want, username+":"+password)
	}
	expect(":old token")
	expect(":old token")
	secret.Refused()
	expect("kerb:new")
}

func TestAnUnusableSecretIsNamedButNotQuotedOrKept(t *testing.T) {
	t.Parallel()
	for _, value := range []string{"", `{"password":"hunter2"`, `{"pass":"hunter2"}`} {
		secret := secretHolding(t, value, "mended")
		_, _, err := secret.Credentials(t.Context())
		require.ErrorContains(t, err, "arn:test")
		require.NotContains(t, err.Error(), "hunter2")
		_, _, err = secret.Credentials(t.Context())
		require.NoError(t, err)
	}
	_, err := secretHolding(t, "hunter2").Certificates(t.Context())
	require.EqualError(t, err, "secret arn:test holds no certificate in PEM")
}
