package dispatch

import (
	"net/http"

	"github.com/kerb/kerb/shared/internal/dispatch/fares"
	"github.com/kerb/kerb/shared/internal/dispatch/learning"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/event"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/payment"
	"github.com/kerb/kerb/shared/internal/platform/report"
)

// Handler returns the routes under /v1/dispatch.
func (s *Service) Handler() http.Handler {
	api := httpapi.New(httpapi.Config{Part: "dispatch", Authenticator: sessionLoader{s.Sessions}, DB: s.DB, Redis: s.Redis})
	var (
		passengers        = caller.Roles(caller.Passenger)
		drivers           = caller.Roles(caller.Driver)
		parties           = caller.Roles(caller.Passenger, caller.Driver)
		staff             = caller.Staff(caller.ScopeDispatch)
		partiesOrStaff    = parties.OrStaff(caller.ScopeDispatch)
		passengersOrStaff = passengers.OrStaff(caller.ScopeDispatch)
		driversOrStaff    = drivers.OrStaff(caller.ScopeDispatch)
	)

	httpapi.Handle(api, httpapi.For(parties, "PUT /location", "report-location", "Report a position, and learn of an offer or the open ride"), s.reportLocation)
	httpapi.Handle(api, httpapi.For(parties, "POST /locations", "report-locations", "Report a backlog of positions"), s.reportLocations)
	httpapi.Handle(api, httpapi.For(parties, "GET /status", "get-status", "Show the caller's status and open ride"), s.getStatus)
	httpapi.Handle(api, httpapi.For(parties, "PUT /status", "set-status", "Go ready or idle, or report a fault"), s.setStatus)
	httpapi.Handle(api, httpapi.For(passengers, "GET /drivers", "list-nearby-drivers", "List the free drivers near a place"), s.listNearby)
	httpapi.Handle(api, httpapi.For(passengers, "POST /quotes", "quote-ride", "Estimate a fare and the wait for a driver"), s.quote)

	httpapi.Handle(api, httpapi.For(passengersOrStaff, "POST /rides", "request-ride", "Ask for a ride, or book one for a caller").Creating(), s.requestRide)
	httpapi.Handle(api, httpapi.For(partiesOrStaff, "GET /rides", "list-rides", "List rides, newest first"), s.listRides)
	httpapi.Handle(api, httpapi.For(partiesOrStaff, "GET /rides/{id}", "get-ride", "Show a ride"), s.getRide)
	httpapi.Handle(api, httpapi.For(passengersOrStaff, "PATCH /rides/{id}", "update-ride", "Change the drop-off"), s.updateRide)
	httpapi.Handle(api, httpapi.For(staff, "POST /rides/{id}/assign", "assign-ride", "Offer a waiting ride to one driver"), s.assign)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/accept", "accept-ride", "Accept an offer"), s.accept)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/decline", "decline-ride", "Decline an offer").Lenient(), s.decline)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/arrive", "arrive-at-pickup", "Say that the car is at the pickup"), s.arrive)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/no-show", "report-no-show", "Give up on an absent passenger"), s.noShow)
	httpapi.Handle(api, httpapi.For(driversOrStaff, "POST /rides/{id}/start", "start-ride", "Confirm that the passenger is aboard").Lenient(), s.start)
	httpapi.Handle(api, httpapi.For(drivers, "POST /rides/{id}/finish", "finish-ride", "End a ride and fix its fare").Lenient(), s.finish)
	httpapi.Handle(api, httpapi.For(partiesOrStaff, "POST /rides/{id}/cancel", "cancel-ride", "Cancel a ride"), s.cancel)
	httpapi.Handle(api, httpapi.For(parties, "POST /rides/{id}/rating", "rate-ride", "Rate the other party of a finished ride"), s.rate)

	httpapi.Handle(api, httpapi.For(staff, "POST /rides/{id}/adjustments", "adjust-ride", "Correct what an ended ride costs").Creating(), s.adjust)
	httpapi.Handle(api, httpapi.For(driversOrStaff, "POST /rides/{id}/payments", "record-ride-payment", "Record a payment or a refund").Creating(), s.recordPayment)
	httpapi.Handle(api, httpapi.For(partiesOrStaff, "GET /rides/{id}/payments", "list-ride-payments", "List a ride's payments and refunds"), s.listPayments)
	httpapi.Handle(api, report.Route[RideReport](httpapi.For(staff, "GET /reports/rides", "report-rides", "Total the rides by day, driver or area")), s.reportRides)
	httpapi.Handle(api, report.Route[RideReport](httpapi.For(drivers, "GET /earnings", "get-earnings", "Total the caller's own rides")), s.reportRides)

	s.Bookings.Routes(api)
	(&learning.Teacher{DB: s.DB, Audit: s.Audit}).Routes(api)
	(&fares.Areas{DB: s.DB, Audit: s.Audit}).Routes(api)
	httpapi.Handle(api, httpapi.For(staff, "GET /overview", "get-overview", "Show the drivers, waiting riders and open rides in a box"), s.overview)
	httpapi.Handle(api, httpapi.For(staff, "GET /demand", "get-demand", "Count the recent requests in each cell of a box"), s.showDemand)
	for _, name := range []string{
		"searching", "offered", "accepted", "started", "finished", "cancelled", "no_driver",
	} {
		httpapi.Event[RideEvent](api, event.Rides, "ride."+name, "A ride's state became "+name)
	}
	for name, summary := range map[string]string{
		stepArrived: "The driver is at the pickup", stepDropoffChanged: "The drop-off changed", stepAdjusted: "Staff corrected the total",
		string(payment.Payment): "A payment was recorded", string(payment.Refund): "A refund was recorded",
	} {
		httpapi.Event[RideEvent](api, event.Rides, "ride."+name, summary)
	}
	return fares.KeepNamesWhole(withCallerSession(api))
}
