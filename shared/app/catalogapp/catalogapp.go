// Package catalogapp wires the catalog functions.
package catalogapp

import (
	"context"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// API returns the catalog function.
func API(rt *app.Runtime) gateway.Handler {
	return gateway.Adapt(httpapi.New(httpapi.Config{Part: "catalog", Authenticator: rt.Sessions(), DB: rt.DB, Redis: rt.Redis}))
}

// Refresh has no work yet.
func Refresh(*app.Runtime) app.Job { return func(context.Context) error { return nil } }
