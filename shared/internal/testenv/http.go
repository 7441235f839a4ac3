package testenv

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Client calls a handler in the test's own process. Its methods return changed
// copies, and Do is safe to call from any goroutine.
type Client struct {
	t       testing.TB
	handler http.Handler
	header  http.Header
	source  string
}

// NewClient returns a client with no token.
func NewClient(t testing.TB, handler http.Handler) Client {
	return Client{t: t, handler: handler, header: http.Header{}, source: "127.0.0.1"}
}

// As returns a client that sends the token.
func (c Client) As(token string) Client { return c.With("Authorization", "Bearer "+token) }

// With returns a client that sends the header.
func (c Client) With(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// From returns a client that seems to call from another IPv4 address.
func (c Client) From(address string) Client {
	c.source = address
	return c
}

// Get sends a GET.
func (c Client) Get(path string) Response { return c.Do(http.MethodGet, path, nil) }

// Post sends a POST.
func (c Client) Post(path string, body any) Response { return c.Do(http.MethodPost, path, body) }

// Put sends a PUT.
func (c Client) Put(path string, body any) Response { return c.Do(http.MethodPut, path, body) }

// Patch sends a PATCH.
func (c Client) Patch(path string, body any) Response { return c.Do(http.MethodPatch, path, body) }

// Delete sends a DELETE.
func (c Client) Delete(path string) Response { return c.Do(http.MethodDelete, path, nil) }

// Do sends a request. A string or []byte body goes as it is, any other as JSON.
func (c Client) Do(method, path string, body any) Response {
	request := httptest.NewRequestWithContext(c.t.Context(), method, path, encode(body))
	request.RemoteAddr = c.source + ":1"
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	maps.Copy(request.Header, c.header)
	recorder := httptest.NewRecorder()
	c.handler.ServeHTTP(recorder, request)
	return Response{t: c.t, call: method + " " + path, Status: recorder.Code, Header: recorder.Header(), Body: recorder.Body.Bytes()}
}

func encode(body any) io.Reader {
	switch body := body.(type) {
	case nil:
		return nil
	case string:
		return bytes.NewBufferString(body)
	case []byte:
		return bytes.NewReader(body)
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		panic(err)
	}
	return bytes.NewReader(encoded)
}

// Object is a JSON object, for writing request bodies.
type Object = map[string]any

// Response is a reply, with checks that end the test when they fail.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	t    testing.TB
	call string
}

// Expect requires the status.
func (r Response) Expect(status int) Response {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, "%s gave %.2000s", r.call, r.Body)
	return r
}

// ExpectProblem requires a refusal with the status and code, and returns its detail.
func (r Response) ExpectProblem(status int, code string) string {
	r.t.Helper()
	refusal := Decode[problem.Problem](r.Expect(status))
	require.Equal(r.t, "application/problem+json", r.Header.Get("Content-Type"))
	require.Equal(r.t, code, refusal.Code, "%s gave %s", r.call, r.Body)
	return refusal.Detail
}

// Decode reads a reply's JSON.
func Decode[T any](r Response) T {
	r.t.Helper()
	var value T
	require.NoError(r.t, json.Unmarshal(r.Body, &value), "%s gave %.2000s", r.call, r.Body)
	return value
}
