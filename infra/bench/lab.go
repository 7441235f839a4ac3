package main

import (
	"net/http"
	"net/http/httptest"
	"slices"
)

// A lab holds what one benchmark has started, and stops it all afterwards, so
// that no benchmark runs beside another's leftovers.
type lab struct {
	scale    float64
	cleanups []func()
}

// size applies the -scale flag to a count.
func (l *lab) size(full int) int { return max(1, int(float64(full)*l.scale)) }

// onClose runs cleanup when the benchmark ends, last added first.
func (l *lab) onClose(cleanup func()) { l.cleanups = append(l.cleanups, cleanup) }

func (l *lab) close() {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
}

// serve runs a handler on loopback and returns its URL.
func (l *lab) serve(handler http.Handler) string {
	server := httptest.NewServer(handler)
	l.onClose(server.Close)
	return server.URL
}
