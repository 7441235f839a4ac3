// Package mqapp wires the mq functions.
package mqapp

import (
	"context"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// API returns the mq function.
func API(rt *app.Runtime) gateway.Handler {
	return gateway.Adapt(httpapi.New(httpapi.Config{Part: "mq", Authenticator: rt.Sessions(), DB: rt.DB, Redis: rt.Redis}))
}

// Deliver has no work yet.
func Deliver(*app.Runtime) app.Job { return func(context.Context) error { return nil } }

// Redeliver has no work yet.
func Redeliver(*app.Runtime) app.Job { return func(context.Context) error { return nil } }

// EnsureTopics has no work yet.
func EnsureTopics(context.Context, *app.Runtime) error { return nil }
