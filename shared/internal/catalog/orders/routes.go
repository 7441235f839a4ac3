package orders

import (
	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

var (
	counterOnly   = caller.Rule{Scope: caller.ScopeOrders}
	buyers        = caller.Roles(caller.Passenger)
	buyersOrStaff = buyers.Or(caller.ScopeOrders)
)

// Routes adds quotes, availability and orders to the catalog's API.
func (s *Service) Routes(api *httpapi.API) {
	catalog.HandleBrowse[Availability](s.catalog, api, httpapi.For(caller.Anyone, "GET /cities/{city_id}/availability", "get-availability", "List the slots that can be booked on a day"), s.getAvailability)
	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /cities/{city_id}/cart/quote", "quote-cart", "Price a cart"), s.quote)
	httpapi.Handle(api, httpapi.For(buyers, "POST /cities/{city_id}/orders", "place-order", "Order for pickup").Creating(), s.placeOrder)
	httpapi.Handle(api, httpapi.For(buyersOrStaff, "GET /orders", "list-orders", "List orders, newest first"), s.listOrders)
	httpapi.Handle(api, httpapi.For(buyersOrStaff, "GET /orders/{id}", "get-order", "Read an order"), s.getOrder)
	httpapi.Handle(api, httpapi.For(buyersOrStaff, "POST /orders/{id}/cancel", "cancel-order", "Cancel an order"), s.stepTo(Cancelled))
	httpapi.Handle(api, httpapi.For(counterOnly, "POST /orders/{id}/paid", "mark-order-paid", "Record that an order was paid for"), s.stepTo(Paid))
	httpapi.Handle(api, httpapi.For(counterOnly, "POST /orders/{id}/collected", "mark-order-collected", "Record that an order was collected"), s.stepTo(Collected))
}
