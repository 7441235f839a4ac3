package httpapi_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type order struct {
	Action string                `json:"action"`
	Stock  httpapi.Nullable[int] `json:"stock,omitempty"`
}

func newClient(t *testing.T, config httpapi.Config) testenv.Client {
	config.Part = "test"
	api := httpapi.New(config)
	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /do", "do", ""),
		func(_ context.Context, in *struct{ Body order }) (*httpapi.Reply[[2]bool], error) {
			switch in.Body.Action {
			case "panic":
				panic("hunter2")
			case "fail":
				return nil, errors.New("hunter2")
			}
			return httpapi.JSON([2]bool{in.Body.Stock.Sent, in.Body.Stock.Value != nil}, nil)
		})
	return testenv.NewClient(t, api)
}

func TestEveryRefusalIsAProblemThatKeepsSecrets(t *testing.T) {
	t.Parallel()
	api := newClient(t, httpapi.Config{})
	for _, c := range []struct {
		reply  testenv.Response
		status int
		code   string
	}{
		{api.Post("/v1/test/do", order{Action: "panic"}.json()), 500, "internal"},
		{api.Post("/v1/test/do", order{Action: "fail"}.json()), 500, "internal"},
		{api.Post("/v1/test/do", `{"action": "hunter2"`), 400, "malformed"},
		{api.Post("/v1/test/do", "{\"action\": \"hunter2\xff\"}"), 400, "malformed"},
		{api.Post("/v1/test/do?q=%ff", order{}.json()), 400, "malformed"},
		{api.Post("/v1/test/do", `{"action": ["hunter2"]}`), 422, "invalid_value"},
		{api.Post("/v1/test/do", `{"action": "hunter2", "stock": 1e30}`), 422, "invalid_value"},
		{api.Post("/v1/test/do", make([]byte, 2<<20)), 413, "too_large"},
		{api.With("Content-Encoding", "gzip").Post("/v1/test/do", "hunter2"), 415, "unsupported_encoding"},
		{api.Get("/v1/test/do"), 405, "method_not_allowed"},
		{api.Get("/v1/test/absent"), 404, "not_found"},
	} {
		c.reply.ExpectProblem(c.status, c.code)
		require.NotContains(t, string(c.reply.Body), "hunter2")
	}
}

func (o order) json() string { return `{"action": "` + o.Action + `"}` }

func TestNullIsToldFromAbsenceWhateverTheContentType(t *testing.T) {
	t.Parallel()
	api := newClient(t, httpapi.Config{}).With("Content-Type", "application/x-www-form-urlencoded")
	for field, want := range map[string][2]bool{"": {}, `,"stock":null`: {true, false}, `,"stock":0`: {true, true}} {
		require.Equal(t, want, testenv.Decode[[2]bool](api.Post("/v1/test/do", `{"action":""`+field+"}").Expect(http.StatusOK)))
	}
}

func TestHealthNamesWhatIsMissing(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	health := func(config httpapi.Config) testenv.Response { return newClient(t, config).Get("/v1/test/health") }
	require.JSONEq(t, `{"status":"ok"}`, string(health(httpapi.Config{DB: env.DB, Redis: env.Redis}).Body))
	health(httpapi.Config{DB: testenv.Open(t, testenv.EmptySchema(t))}).ExpectProblem(http.StatusServiceUnavailable, "not_migrated")

	env.RedisServer.Stop()
	require.JSONEq(t, `{"status":"degraded"}`, string(health(httpapi.Config{DB: env.DB, Redis: env.Redis, WorksWithoutRedis: true}).Body))
	down := health(httpapi.Config{DB: env.DB, Redis: env.Redis})
	down.ExpectProblem(http.StatusServiceUnavailable, "unavailable")
	require.Equal(t, "1", down.Header.Get("Retry-After"))
}
