package contract

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// secretFields are shown once, when what they belong to is made.
var secretFields = []string{"key", "secret"}

func TestEveryCreatingRouteHonoursIdempotencyKey(t *testing.T) {
	t.Parallel()
	for _, part := range parts {
		t.Run(part, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			checked := 0
			for _, r := range routes[part] {
				if r.method() == http.MethodGet {
					continue
				}
				client := s.as(r.may[0]).With("Idempotency-Key", s.fill("call-$n"))
				url, body := s.fill(r.target(part)), s.fill(r.body)
				first := client.Do(r.method(), url, body)
				require.Less(t, first.Status, http.StatusMultipleChoices, "%s gave %s", r.operation, first.Body)
				// A PUT can be repeated as it is, and registering has no caller to own a key.
				if first.Status == http.StatusCreated && r.method() == http.MethodPost && r.operation != "POST /register" {
					s.checkRepeat(r.operation, first, func() testenv.Response { return client.Post(url, body) })
					checked++
				}
				s.undo(part, r, first)
			}
			require.NotZero(t, checked)
		})
	}
}

// checkRepeat asserts that a repeat changes nothing and gets the first reply, less any secret.
func (s *scene) checkRepeat(operation string, first testenv.Response, repeat func() testenv.Response) {
	s.t.Helper()
	before := s.fingerprint()
	second := repeat()
	assert.Equal(s.t, before, s.fingerprint(), "a repeated %s changed data", operation)
	assert.Equal(s.t, http.StatusCreated, second.Status, "a repeated %s gave %s", operation, second.Body)

	stored, err := database.Collect(s.t.Context(), s.stack.Runtime.DB, database.Column[string], "SELECT result FROM kerb_idempotency")
	require.NoError(s.t, err)
	want := testenv.Decode[map[string]json.RawMessage](first)
	for _, name := range secretFields {
		if secret, ok := want[name]; ok {
			for _, result := range stored {
				assert.NotContains(s.t, result, string(secret), "%s stored its %s", operation, name)
			}
			delete(want, name)
		}
	}
	wanted, err := json.Marshal(want)
	require.NoError(s.t, err)
	assert.JSONEq(s.t, string(wanted), string(second.Body), operation)
}

func TestEveryReadNamesAParameterThatItIgnores(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, part := range parts {
		for _, r := range routes[part] {
			if r.method() != http.MethodGet {
				continue
			}
			url, separator := s.fill(r.target(part)), "?"
			if strings.Contains(url, "?") {
				separator = "&"
			}
			reply := s.as(r.may[0]).Get(url + separator + "colour=red")
			assert.Equal(t, "colour", reply.Header.Get("Kerb-Ignored"), "%s gave %s", r.operation, reply.Body)
		}
	}
}
