package contract

var catalogRoutes = []route{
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
	{operation: "POST /images", rule: shopkeepers, body: "$picture"},
	{operation: "GET /images/{name}", rule: everyone, url: "/images/$image"},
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
}

func (s *scene) addShop() {
	const catalog = "POST /v1/catalog"
	s.values["city"] = s.must(adminKey, catalog+"/cities", `{"city_name": "上海", "currency": "CNY", "time_zone": "Asia/Shanghai"}`, "city_id")
	s.must(adminKey, "PUT /v1/catalog"+city+"/pickup-slots", slots)
	s.values["product"] = s.must(adminKey, catalog+city+"/products", product, "city_product_id")
	s.values["spec"] = s.must(adminKey, catalog+"/products/$product/specs", `{"spec_name": "小份", "real_price": "6.72"}`, "spec_id")
	s.values["sale"] = s.must(adminKey, catalog+"/specs/$spec/sales", sale, "sale_id")
	s.values["tile"] = s.must(adminKey, catalog+city+"/tiles", tile, "tile_id")
	s.values["banner"] = s.must(adminKey, catalog+city+"/banners", banner, "banner_id")
	s.values["picture"] = blankPicture()
	s.values["image"] = s.must(adminKey, catalog+"/images", "$picture", "name")
	s.values["order"] = s.must(passenger, catalog+city+"/orders", order, "order_id")
	s.values["spareOrder"] = s.must(passenger, catalog+city+"/orders", order, "order_id")
}
