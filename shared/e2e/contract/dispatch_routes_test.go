package contract

var dispatchRoutes = []route{
	{operation: "GET /health", rule: everyone},
	{operation: "GET /status", rule: travellers},
	{operation: "GET /drivers", rule: passengers, url: "/drivers?lat=40.75&lon=-73.99"},
	{operation: "POST /quotes", rule: passengers, body: trip},
	{operation: "GET /rides", rule: travellers.andAdmins()},
	{operation: "GET /rides/{id}", rule: itsParties.andAdmins(), url: "/rides/$ride"},
	{operation: "GET /overview", rule: admins},
	{operation: "POST /rides/{id}/decline", rule: may(otherDriver).hiddenFrom(driver), url: "/rides/$otherRide/decline"},
	{operation: "POST /rides/{id}/accept", rule: itsDriver, url: "/rides/$ride/accept"},
	{operation: "POST /rides/{id}/start", rule: itsDriver, url: "/rides/$ride/start"},
	{operation: "POST /rides/{id}/finish", rule: itsDriver, url: "/rides/$ride/finish"},
	{operation: "POST /rides/{id}/rating", rule: itsParties, url: "/rides/$ride/rating", body: `{"stars": 5}`},
	{operation: "POST /rides/{id}/cancel", rule: may(adminRiding).andAdmins().hiddenFrom(passenger, otherPassenger, driver, otherDriver), url: "/rides/$adminsRide/cancel", body: `{"reason": "late"}`},
	{operation: "POST /rides", rule: passengers, body: trip, undo: "/rides/$reply/cancel"},
	{operation: "PUT /location", rule: travellers, body: place},
	{operation: "PUT /status", rule: travellers, body: `{"status": "idle"}`},
	{operation: "PUT /areas/{name}", rule: admins, url: "/areas/town", body: area},
	{operation: "GET /areas", rule: admins},
	{operation: "GET /areas/{name}", rule: admins, url: "/areas/town"},
	{operation: "DELETE /areas/{name}", rule: admins, url: "/areas/town"},
}

func (s *scene) addRides() {
	offer := func(from, to persona) string {
		s.must(to, "PUT /v1/dispatch/location", place)
		s.must(to, "PUT /v1/dispatch/status", `{"status": "ready"}`)
		return s.must(from, "POST /v1/dispatch/rides", `{"driver_id": `+s.values[string(to)]+", "+trip[1:], "ride_id")
	}
	s.values["ride"] = offer(passenger, driver)
	s.values["otherRide"] = offer(otherPassenger, otherDriver)
	s.values["adminsRide"] = s.must(adminRiding, "POST /v1/dispatch/rides", trip, "ride_id")
}
