// Package authapp wires the auth function.
package authapp

import (
	"context"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/internal/auth"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
)

// API returns the auth function.
func API(rt *app.Runtime) gateway.Handler {
	service := &auth.Service{
		DB: rt.DB, Sessions: rt.Sessions(), Limiter: rt.Limiter(), Settings: rt.Settings,
		Rides: unwired{}, Orders: unwired{}, Apps: unwired{},
	}
	return gateway.Adapt(service.Handler())
}

// unwired stands in for the domains that don't exist yet.
type unwired struct{}

func (unwired) SessionStarted(context.Context, caller.Caller) error                { return nil }
func (unwired) SessionEnded(context.Context, caller.Caller) error                  { return nil }
func (unwired) ApprovalWithdrawn(context.Context, caller.Caller) error             { return nil }
func (unwired) HasOpenRide(context.Context, database.Querier, int64) (bool, error) { return false, nil }
func (unwired) HasOpenOrder(context.Context, database.Querier, int64) (bool, error) {
	return false, nil
}
func (unwired) SetOwnerActive(context.Context, *database.Tx, int64, bool) error { return nil }
