// Package consoleapp wires the console functions.
package consoleapp

import (
	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// API returns the console function.
func API(rt *app.Runtime) gateway.Handler {
	return gateway.Adapt(httpapi.New(httpapi.Config{Part: "console", Authenticator: rt.Sessions(), DB: rt.DB, Redis: rt.Redis}))
}
