package awsenv_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/awsenv"
	"github.com/kerb/kerb/shared/internal/platform/remote"
)

func TestAFailureNamesTheServiceAndNoValue(t *testing.T) {
	t.Parallel()
	for status, wantDown := range map[int]string{http.StatusBadRequest: "", http.StatusServiceUnavailable: "Secrets Manager"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = io.WriteString(w, `{"__type":"Refused","message":"ada@example.com is not verified"}`)
		}))
		t.Cleanup(server.Close)
		_, err := secretsmanager.NewFromConfig(awsenv.StandIn(server.URL)).
			GetSecretValue(t.Context(), &secretsmanager.GetSecretValueInput{SecretId: new("id")})
		require.Regexp(t, `Secrets Manager GetSecretValue in awsenv_test.\w+: Refused$`, err.Error())
		down, _ := remote.Unavailable(err)
		require.Equal(t, wantDown, down)
	}
}
