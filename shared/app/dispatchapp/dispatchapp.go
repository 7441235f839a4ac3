// Package dispatchapp wires the dispatch functions.
package dispatchapp

import (
	"context"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// API returns the dispatch function.
func API(rt *app.Runtime) gateway.Handler {
	return gateway.Adapt(httpapi.New(httpapi.Config{Part: "dispatch", Authenticator: rt.Sessions(), DB: rt.DB, Redis: rt.Redis}))
}

// Match has no work yet.
func Match(*app.Runtime) app.Job { return func(context.Context) error { return nil } }
