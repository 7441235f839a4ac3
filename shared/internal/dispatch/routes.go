package dispatch

import (
	"net/http"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// Handler returns the routes under /v1/dispatch.
func (s *Service) Handler() http.Handler {
	api := httpapi.New(httpapi.Config{Part: "dispatch", Authenticator: s.Sessions, DB: s.DB, Redis: s.Redis})
	var (
		passengers     = caller.Roles(caller.Passenger)
		drivers        = caller.Roles(caller.Driver)
		parties        = caller.Roles(caller.Passenger, caller.Driver)
		partiesOrAdmin = parties.Or(caller.ScopeAdmin)
	)
	route := func(allow caller.Rule, pattern, id, summary string) httpapi.Route {
		return httpapi.Route{Pattern: pattern, ID: id, Summary: summary, Allow: allow}
	}

	httpapi.Handle(api, route(parties, "PUT /location", "report-location", "Report a position, and learn of an offer or the open ride"), s.reportLocation)
	httpapi.Handle(api, route(parties, "GET /status", "get-status", "Show the caller's status and open ride"), s.getStatus)
	httpapi.Handle(api, route(parties, "PUT /status", "set-status", "Go ready or idle, or report a fault"), s.setStatus)
	httpapi.Handle(api, route(passengers, "GET /drivers", "list-nearby-drivers", "List the free drivers near a place"), s.listNearby)
	httpapi.Handle(api, route(passengers, "POST /quotes", "quote-ride", "Estimate a fare and the wait for a driver"), s.quote)

	request := route(passengers, "POST /rides", "request-ride", "Ask for a ride")
	request.Status = http.StatusCreated
	httpapi.Handle(api, request, s.requestRide)
	httpapi.Handle(api, route(partiesOrAdmin, "GET /rides", "list-rides", "List rides, newest first"), s.listRides)
	httpapi.Handle(api, route(partiesOrAdmin, "GET /rides/{id}", "get-ride", "Show a ride"), s.getRide)
	httpapi.Handle(api, route(drivers, "POST /rides/{id}/accept", "accept-ride", "Accept an offer"), s.accept)
	httpapi.Handle(api, route(drivers, "POST /rides/{id}/decline", "decline-ride", "Decline an offer"), s.decline)
	httpapi.Handle(api, route(drivers, "POST /rides/{id}/start", "start-ride", "Confirm that the passenger is aboard"), s.start)
	httpapi.Handle(api, route(drivers, "POST /rides/{id}/finish", "finish-ride", "End a ride and fix its fare"), s.finish)
	httpapi.Handle(api, route(partiesOrAdmin, "POST /rides/{id}/cancel", "cancel-ride", "Cancel a ride"), s.cancel)
	httpapi.Handle(api, route(parties, "POST /rides/{id}/rating", "rate-ride", "Rate the other party of a finished ride"), s.rate)

	put := route(caller.Admins, "PUT /areas/{name}", "put-area", "Create or replace a service area")
	put.Tune = mayCreate
	httpapi.Handle(api, put, s.putArea)
	httpapi.Handle(api, route(caller.Admins, "GET /areas", "list-areas", "List the service areas"), s.listAreas)
	httpapi.Handle(api, route(caller.Admins, "GET /areas/{name}", "get-area", "Show a service area"), s.getArea)
	httpapi.Handle(api, route(caller.Admins, "DELETE /areas/{name}", "delete-area", "Delete a service area"), s.deleteArea)
	httpapi.Handle(api, route(caller.Admins, "GET /overview", "get-overview", "Show the drivers, waiting riders and open rides in a box"), s.overview)
	return api
}
