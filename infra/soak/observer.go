package main

import (
	"net/http"
	"strings"
	"sync"

	"github.com/kerb/kerb/shared/client"
)

// An observer sits under every client, and notes how Kerb answered.
type observer struct {
	// nextURL says which process takes a call.
	nextURL   func() string
	transport http.Transport

	mu         sync.Mutex
	statuses   map[int]int // 0 is no answer
	violations violations
}

func newObserver(nextURL func() string) *observer {
	return &observer{nextURL: nextURL, transport: http.Transport{MaxIdleConnsPerHost: 200}, statuses: map[int]int{}, violations: violations{}}
}

func (w *observer) client(token string) *client.Client {
	c := client.New(w.nextURL(), token)
	c.HTTPClient = &http.Client{Transport: w}
	return c
}

// RoundTrip implements http.RoundTripper.
func (w *observer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Host = strings.TrimPrefix(w.nextURL(), "http://")
	resp, err := w.transport.RoundTrip(req)
	status := 0
	if err == nil {
		status = resp.StatusCode
	}
	if status >= http.StatusInternalServerError && status != http.StatusServiceUnavailable {
		w.note(cleanRefusals, "%s %s gave %d (request %s)", req.Method, req.URL.Path, status, resp.Header.Get("X-Request-Id"))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.statuses[status]++
	return resp, err
}

// note records a violation that a client saw for itself.
func (w *observer) note(broken guarantee, format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.violations.add(broken, format, args...)
}
