package contract

// A persona is one of the scene's callers.
type persona string

const (
	nobody         persona = "nobody"
	passenger      persona = "the passenger"
	otherPassenger persona = "another passenger"
	driver         persona = "the driver"
	otherDriver    persona = "another driver"
	owner          persona = "the app's owner"
	otherOwner     persona = "another app's owner"
	appKey         persona = "the app's key"
	otherAppKey    persona = "another app's key"
	catalogKey     persona = "a catalog key"
	ordersKey      persona = "an orders key"
	adminKey       persona = "an admin key"
	adminConsole   persona = "an admin at the console"
	adminRiding    persona = "an admin as a passenger"
)

// A rule says who may call a route, and from whom it hides the thing that it
// names behind a 404. Everyone else gets 401 or 403.
type rule struct{ may, hidden []persona }

func may(who ...persona) rule { return rule{may: who} }

func (r rule) andAdmins() rule {
	r.may = append(r.may, adminKey, adminConsole)
	return r
}

// as chooses who makes a call that can be made only once.
func (r rule) as(who persona) rule {
	r.may = append([]persona{who}, r.may...)
	return r
}

func (r rule) hiddenFrom(who ...persona) rule {
	r.hidden = who
	return r
}

var (
	everyone = may(nobody, passenger, otherPassenger, driver, otherDriver, owner, otherOwner,
		appKey, otherAppKey, catalogKey, ordersKey, adminRiding).andAdmins()
	admins = may().andAdmins()
	people = may(otherPassenger, passenger, driver, otherDriver, owner, otherOwner, adminConsole, adminRiding)

	passengers  = may(passenger, otherPassenger, adminRiding)
	travellers  = may(driver, otherDriver, passenger, otherPassenger, adminRiding)
	itsDriver   = may(driver).hiddenFrom(otherDriver)
	itsParties  = may(passenger, driver).hiddenFrom(otherPassenger, otherDriver, adminRiding)
	shopkeepers = may(catalogKey).andAdmins()
	cashiers    = may(ordersKey).andAdmins()
	itsBuyer    = may(passenger, ordersKey).andAdmins().hiddenFrom(otherPassenger, adminRiding)

	anyOwner = may(owner, otherOwner).andAdmins()
	anyApp   = may(owner, otherOwner, appKey, otherAppKey).andAdmins()
	itsOwner = may(owner).andAdmins().hiddenFrom(otherOwner)
	itsApp   = may(appKey, owner).andAdmins().hiddenFrom(otherOwner, otherAppKey)
)

// A route is one good call. In url and body, $name stands for a value of the
// scene, and $n for a number that is new each time.
type route struct {
	operation string
	rule
	url, body string
	// undo is a POST that takes back the call's effect, where one call would block
	// the next. $reply stands for the id in the reply.
	undo string
}

const (
	place  = `{"lat": 40.75, "lon": -73.99}`
	trip   = `{"pickup": ` + place + `, "dropoff": {"lat": 40.76, "lon": -73.98}}`
	city   = "/cities/$city"
	cart   = `"items": [{"spec_id": $spec, "quantity": 1}]`
	app    = "/apps/shop"
	topic  = app + "/topics/news"
	reader = app + "/subscriptions/reader"
)

// routes has a row for every operation of every part. A part's rows run in
// order, so what deletes comes last.
var routes = map[string][]route{
	"auth": {
		{operation: "GET /health", rule: everyone},
		{operation: "POST /register", rule: everyone, body: `{"username": "u$n", "password": "a password", "phone": "5550100", "id_card": "$n"}`},
		{operation: "POST /login", rule: everyone, body: `{"username": "admin", "password": "` + adminPassword + `", "role": "console"}`},
		{operation: "GET /me", rule: people},
		{operation: "PATCH /me", rule: people, body: `{"display_name": "A name"}`},
		{operation: "GET /users", rule: admins},
		{operation: "PATCH /users/{user_id}", rule: admins, url: "/users/$leaver", body: `{"password": "a password"}`},
		{operation: "POST /keys", rule: admins, body: `{"name": "a key", "scopes": ["orders"]}`},
		{operation: "GET /keys", rule: admins},
		{operation: "DELETE /keys/{id}", rule: admins, url: "/keys/$spareKey"},
		{operation: "POST /password", rule: people.as(adminConsole), body: `{"old_password": "` + adminPassword + `", "new_password": "` + adminPassword + `"}`},
		{operation: "POST /logout", rule: people.as(otherDriver)},
		{operation: "DELETE /me", rule: people},
	},
	"dispatch": {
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
	},
	"catalog": {
		{operation: "GET /health", rule: everyone},
		{operation: "GET /cities", rule: everyone},
		{operation: "GET /cities", rule: shopkeepers, url: "/cities?all=true"},
		{operation: "GET /cities/{city_id}/versions", rule: everyone, url: city + "/versions"},
		{operation: "GET /cities/{city_id}/home", rule: everyone, url: city + "/home"},
		{operation: "GET /cities/{city_id}/config", rule: everyone, url: city + "/config"},
		{operation: "GET /cities/{city_id}/pickup-slots", rule: everyone, url: city + "/pickup-slots"},
		{operation: "GET /cities/{city_id}/availability", rule: everyone, url: city + "/availability?date=$date"},
		{operation: "GET /cities/{city_id}/tiles", rule: everyone, url: city + "/tiles"},
		{operation: "GET /cities/{city_id}/banners", rule: everyone, url: city + "/banners"},
		{operation: "GET /cities/{city_id}/banners", rule: shopkeepers, url: city + "/banners?all=true"},
		{operation: "GET /cities/{city_id}/categories", rule: everyone, url: city + "/categories"},
		{operation: "GET /cities/{city_id}/products", rule: everyone, url: city + "/products"},
		{operation: "GET /cities/{city_id}/products", rule: shopkeepers, url: city + "/products?all=true"},
		{operation: "GET /products/{id}", rule: everyone, url: "/products/$product"},
		{operation: "GET /specs", rule: everyone, url: "/specs?ids=$spec"},
		{operation: "GET /tiles/{id}/products", rule: everyone, url: "/tiles/$tile/products"},
		{operation: "GET /cities/{city_id}/export", rule: shopkeepers, url: city + "/export?format=csv"},
		{operation: "GET /cities/{city_id}/sales", rule: shopkeepers, url: city + "/sales"},
		{operation: "GET /specs/{id}/sales", rule: shopkeepers, url: "/specs/$spec/sales"},

		{operation: "POST /cities/{city_id}/cart/quote", rule: everyone, url: city + "/cart/quote", body: `{` + cart + `}`},
		{operation: "GET /orders", rule: may(passenger, otherPassenger, adminRiding, ordersKey).andAdmins()},
		{operation: "GET /orders/{id}", rule: itsBuyer, url: "/orders/$order"},
		{operation: "POST /orders/{id}/cancel", rule: itsBuyer, url: "/orders/$spareOrder/cancel"},
		{operation: "POST /orders/{id}/paid", rule: cashiers, url: "/orders/$order/paid"},
		{operation: "POST /orders/{id}/collected", rule: cashiers, url: "/orders/$order/collected"},
		{operation: "POST /cities/{city_id}/orders", rule: passengers, url: city + "/orders", body: order, undo: "/orders/$reply/cancel"},

		{operation: "POST /cities", rule: shopkeepers, body: `{"city_name": "City $n", "currency": "USD", "time_zone": "UTC"}`},
		{operation: "POST /cities/{city_id}/products", rule: shopkeepers, url: city + "/products", body: product},
		{operation: "POST /products/{id}/specs", rule: shopkeepers, url: "/products/$product/specs", body: `{"spec_name": "Size $n", "real_price": "2.00"}`},
		{operation: "POST /specs/{id}/sales", rule: shopkeepers, url: "/specs/$spec/sales", body: sale},
		{operation: "POST /cities/{city_id}/tiles", rule: shopkeepers, url: city + "/tiles", body: tile},
		{operation: "POST /cities/{city_id}/banners", rule: shopkeepers, url: city + "/banners", body: banner},
		{operation: "POST /cities/{city_id}/imports", rule: shopkeepers, url: city + "/imports", body: "name,price\nPears $n,1.50\n"},
		{operation: "PUT /tiles/{id}/products", rule: shopkeepers, url: "/tiles/$tile/products", body: `{"city_product_ids": [$product]}`},
		{operation: "PUT /cities/{city_id}/config", rule: shopkeepers, url: city + "/config", body: `{"order_pay_disable_time": "15", "order_time_line": "18:00"}`},
		{operation: "PUT /cities/{city_id}/pickup-slots", rule: shopkeepers, url: city + "/pickup-slots", body: slots},
		{operation: "PATCH /specs/{id}", rule: shopkeepers, url: "/specs/$spec", body: `{"real_price": "$n.00"}`},
		{operation: "PATCH /products/{id}", rule: shopkeepers, url: "/products/$product", body: `{"description": "Take $n"}`},
		{operation: "PATCH /tiles/{id}", rule: shopkeepers, url: "/tiles/$tile", body: `{"tile_name": "Tile $n"}`},
		{operation: "PATCH /banners/{id}", rule: shopkeepers, url: "/banners/$banner", body: `{"banner_order": $n}`},
		{operation: "PATCH /cities/{city_id}", rule: shopkeepers, url: city, body: `{"city_name": "Town $n"}`},
		{operation: "POST /rebuild", rule: shopkeepers, url: "/rebuild?city_id=$city"},

		{operation: "DELETE /sales/{id}", rule: shopkeepers, url: "/sales/$sale"},
		{operation: "DELETE /banners/{id}", rule: shopkeepers, url: "/banners/$banner"},
		{operation: "DELETE /tiles/{id}", rule: shopkeepers, url: "/tiles/$tile"},
		{operation: "DELETE /specs/{id}", rule: shopkeepers, url: "/specs/$spec"},
		{operation: "DELETE /products/{id}", rule: shopkeepers, url: "/products/$product"},
		{operation: "DELETE /cities/{city_id}", rule: shopkeepers, url: city},
	},
	"mq": {
		{operation: "GET /health", rule: everyone},
		{operation: "POST /apps", rule: anyOwner, body: `{"app_id": "app$n"}`},
		{operation: "GET /apps", rule: anyApp},
		{operation: "GET /topics", rule: anyApp},
		{operation: "GET /apps/{app_id}", rule: itsApp, url: app},
		{operation: "POST /apps/{app_id}/reject", rule: admins, url: "/apps/applicant/reject"},
		{operation: "POST /apps/{app_id}/approve", rule: admins, url: "/apps/applicant/approve"},
		{operation: "POST /apps/{app_id}/keys", rule: itsOwner, url: app + "/keys", body: `{"name": "a key"}`},
		{operation: "GET /apps/{app_id}/keys", rule: itsOwner, url: app + "/keys"},
		{operation: "POST /apps/{app_id}/topics", rule: itsApp, url: app + "/topics", body: `{"name": "topic$n"}`},
		{operation: "GET /apps/{app_id}/topics", rule: itsApp, url: app + "/topics"},
		{operation: "GET " + topicRoute, rule: itsApp, url: topic},
		{operation: "PATCH " + topicRoute, rule: itsApp, url: topic, body: `{"retention_hours": 48}`},
		{operation: "POST " + topicRoute + "/publish", rule: itsApp, url: topic + "/publish", body: "Hello"},
		{operation: "POST " + topicRoute + "/messages", rule: itsApp, url: topic + "/messages", body: `{"messages": [{"content": "Hello"}]}`},
		{operation: "GET " + topicRoute + "/messages", rule: itsApp, url: topic + "/messages"},
		{operation: "GET " + topicRoute + "/messages/{id}", rule: itsApp, url: topic + "/messages/$message"},
		{operation: "GET " + topicRoute + "/subscribers", rule: itsApp, url: topic + "/subscribers"},
		{operation: "POST " + topicRoute + "/subscribers/{consumer_id}/{name}/approve", rule: itsApp, url: topic + "/subscribers/rival/reader/approve"},
		{operation: "POST " + topicRoute + "/subscribers/{consumer_id}/{name}/reject", rule: itsApp, url: topic + "/subscribers/rival/reader/reject"},

		{operation: "POST /apps/{app_id}/subscriptions", rule: itsApp, url: app + "/subscriptions", body: `{"name": "reader$n", "topic": "shop/news", "mode": "pull"}`},
		{operation: "GET /apps/{app_id}/subscriptions", rule: itsApp, url: app + "/subscriptions"},
		{operation: "GET " + subscriptionRoute, rule: itsApp, url: reader},
		{operation: "GET " + subscriptionRoute + "/results", rule: itsApp, url: reader + "/results"},
		{operation: "GET " + subscriptionRoute + "/messages/{id}", rule: itsApp, url: reader + "/messages/$message"},
		{operation: "GET " + subscriptionRoute + "/activity", rule: itsApp, url: reader + "/activity"},
		{operation: "POST " + subscriptionRoute + "/extend", rule: itsApp, url: reader + "/extend", body: `{"receipts": ["$receipt"], "seconds": 60}`},
		{operation: "POST " + subscriptionRoute + "/nack", rule: itsApp, url: reader + "/nack", body: `{"receipts": ["$receipt"]}`},
		{operation: "POST " + subscriptionRoute + "/ack", rule: itsApp, url: reader + "/ack", body: `{"receipts": ["$receipt"]}`},
		{operation: "POST " + subscriptionRoute + "/pull", rule: itsApp, url: reader + "/pull", body: `{"max": 1}`},
		{operation: "POST " + subscriptionRoute + "/replay", rule: itsApp, url: reader + "/replay", body: `{}`},
		{operation: "POST " + subscriptionRoute + "/discard", rule: itsApp, url: reader + "/discard", body: `{}`},
		{operation: "POST " + subscriptionRoute + "/rotate-secret", rule: itsApp, url: app + "/subscriptions/hook/rotate-secret"},
		{operation: "PATCH " + subscriptionRoute, rule: itsApp, url: app + "/subscriptions/hook", body: `{"max_concurrency": 4}`},

		{operation: "DELETE " + subscriptionRoute, rule: itsApp, url: reader},
		{operation: "DELETE " + topicRoute, rule: itsApp, url: topic},
		{operation: "DELETE /apps/{app_id}/keys/{id}", rule: itsOwner, url: app + "/keys/$spareAppKey"},
		{operation: "DELETE /apps/{app_id}", rule: itsOwner, url: app},
	},
}

const (
	topicRoute        = "/apps/{app_id}/topics/{topic}"
	subscriptionRoute = "/apps/{app_id}/subscriptions/{name}"

	area = `{"center": ` + place + `, "radius_m": 9000, "currency": "USD",
		"tariff": {"base": "2.00", "per_km": "1.00", "per_minute": "0.20", "minimum": "5.00"}}`
	product = `{"city_product_name": "Apples $n", "specs": [{"real_price": "3.00", "stock": 1000}]}`
	slots   = `{"items": [{"begin_time": "08:00", "end_time": "10:00"}]}`
	order   = `{` + cart + `, "pickup_date": "$date", "begin_time": "08:00"}`
	sale    = `{"price": "0.50", "starts_at": "${date}T00:00:00Z", "ends_at": "${date}T12:00:00Z"}`
	tile    = `{"tile_name": "Fruit", "tile_type": 2}`
	banner  = `{"image": "https://example.com/fruit.png"}`
)
