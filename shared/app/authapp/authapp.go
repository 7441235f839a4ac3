// Package authapp wires the auth function.
package authapp

import (
	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/catalogcore"
	"github.com/kerb/kerb/shared/app/dispatchapp"
	"github.com/kerb/kerb/shared/app/mqapp"
	"github.com/kerb/kerb/shared/internal/auth"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
)

// API returns the auth function.
func API(rt *app.Runtime) gateway.Handler {
	service := &auth.Service{
		DB: rt.DB, Sessions: rt.Sessions(), Limiter: rt.Limiter(), Settings: rt.Settings,
		Rides: dispatchapp.Service(rt), Orders: catalogcore.Orders(rt), Apps: mqapp.Service(rt),
		Cities: catalogcore.Service(rt), Areas: dispatchapp.Service(rt), Audit: rt.Audit(),
	}
	return gateway.Adapt(service.Handler())
}
