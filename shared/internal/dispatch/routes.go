package dispatch

import (
	"net/http"

	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// Handler returns the routes under /v1/dispatch.
func (s *Service) Handler() http.Handler {
	api := httpapi.New(httpapi.Config{Part: "dispatch", Authenticator: sessionLoader{s.Sessions}, DB: s.DB, Redis: s.Redis})
	var (
		passengers     = caller.Roles(caller.Passenger)
		drivers        = caller.Roles(caller.Driver)
		parties        = caller.Roles(caller.Passenger, caller.Driver)
		partiesOrAdmin = parties.Or(caller.ScopeAdmin)
	)

	httpapi.Handle(api, httpapi.For(parties, "PUT /location", "report-location", "Report a position, and learn of an offer or the open ride"), s.reportLocation)
	httpapi.Handle(api, httpapi.For(parties, "GET /status", "get-status", "Show the caller's status and open ride"), s.getStatus)
	httpapi.Handle(api, httpapi.For(parties, "PUT /status", "set-status", "Go ready or idle, or report a fault"), s.setStatus)
	httpapi.Handle(api, httpapi.For(passengers, "GET /drivers", "list-nearby-drivers", "List the free drivers near a place"), s.listNearby)
	httpapi.Handle(api, httpapi.For(passengers, "POST /quotes", "quote-ride", "Estimate a fare and the wait for a driver"), s.quote)

	httpapi.Handle(api, httpapi.For(passengers, "POST /rides", "request-ride", "Ask for a ride").Creating(), s.requestRide)
	httpapi.Handle(api, httpapi.For(partiesOrAdmin, "GET /rides", "list-rides", "List rides, newest first"), s.listRides)
	httpapi.Handle(api, httpapi.For(partiesOrAdmin, "GET /rides/{id}", "get-ride", "Show a ride"), s.getRide)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/accept", "accept-ride", "Accept an offer"), s.accept)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/decline", "decline-ride", "Decline an offer"), s.decline)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/start", "start-ride", "Confirm that the passenger is aboard"), s.start)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/finish", "finish-ride", "End a ride and fix its fare"), s.finish)
	httpapi.Handle(api, httpapi.For(partiesOrAdmin, "POST /rides/{id}/cancel", "cancel-ride", "Cancel a ride"), s.cancel)
	httpapi.Handle(api, httpapi.For(parties, "POST /rides/{id}/rating", "rate-ride", "Rate the other party of a finished ride"), s.rate)

	(&fares.Areas{DB: s.DB}).Routes(api)
	httpapi.Handle(api, httpapi.For(caller.Admins, "GET /overview", "get-overview", "Show the drivers, waiting riders and open rides in a box"), s.overview)
	return withCallerSession(api)
}
