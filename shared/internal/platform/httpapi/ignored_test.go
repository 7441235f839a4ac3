package httpapi_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/testenv"
)

type payment struct {
	Amount int      `json:"amount,omitempty" minimum:"1" maximum:"1000000"`
	Method string   `json:"method,omitempty" enum:"cash,card"`
	Note   string   `json:"note,omitempty" maxLength:"3" pattern:"^[a-z]*$"`
	Tags   []string `json:"tags,omitempty" maxItems:"2"`
}

func newTill(t *testing.T) testenv.Client {
	type input struct {
		Till int `query:"till"`
		Body *payment
	}
	pay := func(_ context.Context, in *input) (*httpapi.Reply[int], error) {
		if in.Body == nil {
			return httpapi.JSON(0, nil)
		}
		return httpapi.JSON(in.Body.Amount, nil)
	}
	api := httpapi.New(httpapi.Config{Part: "test"})
	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /strict", "strict", ""), pay)
	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /lenient", "lenient", "").Lenient(), pay)
	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /bare", "bare", ""),
		func(context.Context, *httpapi.None) (*httpapi.Reply[int], error) { return httpapi.JSON(0, nil) })
	return testenv.NewClient(t, api)
}

func TestWhatARouteIgnoresIsNamed(t *testing.T) {
	t.Parallel()
	api := newTill(t)
	for _, c := range []struct {
		url, body, ignored string
		amount             int
	}{
		{"/strict?till=1", `{"amount": 5}`, "", 5},
		{"/strict?tilt=1&a%0d%0ab=", `{"amount": 5}`, "a%0D%0Ab, tilt", 5},
		{"/bare", `{"amount": 5, "b": 1}`, "amount, b", 0},
		{"/bare", `{}`, "", 0},
		{"/bare", `{"broken`, "body", 0},
		{"/lenient", `{"amount": 5, "tip": 1}`, "tip", 5},
		{"/lenient", `paid=yes`, "body", 0},
		{"/lenient", ``, "", 0},
	} {
		reply := api.Post("/v1/test"+c.url, c.body).Expect(http.StatusOK)
		require.Equal(t, c.ignored, reply.Header.Get("Kerb-Ignored"), c)
		require.Equal(t, c.amount, testenv.Decode[int](reply), c)
	}
	api.Post("/v1/test/strict", `{"tip": 1}`).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
	api.Post("/v1/test/lenient", `{"amount": "5"}`).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
	api.Post("/v1/test/lenient", `{"amount": 5`).ExpectProblem(http.StatusBadRequest, "malformed")
}

func TestAnInvalidValueCarriesItsFieldReasonAndLimit(t *testing.T) {
	t.Parallel()
	api := newTill(t)
	for body, want := range map[string][3]string{
		`{"amount": -1}`:            {"amount", problem.TooSmall, "1"},
		`{"amount": 1000001}`:       {"amount", problem.TooBig, "1000000"},
		`{"amount": "5"}`:           {"amount", problem.WrongFormat, ""},
		`{"method": "shells"}`:      {"method", problem.NotAllowed, ""},
		`{"note": "long"}`:          {"note", problem.TooLong, "3"},
		`{"note": "A"}`:             {"note", problem.WrongFormat, ""},
		`{"tags": ["a", "b", "c"]}`: {"tags", problem.TooMany, "2"},
		`{"tip": 1}`:                {"tip", "unknown_field", ""},
	} {
		got := testenv.Decode[problem.Problem](api.Post("/v1/test/strict", body).Expect(http.StatusUnprocessableEntity))
		require.Equal(t, want, [3]string{got.Field, got.Reason, got.Limit}, body)
	}
}
