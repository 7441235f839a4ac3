package catalog

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPricesAreExactEverywhere(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p := s.addProduct(cityID, "Tea", "19.99", "37.80", "0.29")

	quote := s.quoteFor(cityID, mapped(p.Specs, func(sp Spec) CartItem { return CartItem{sp.ID, 3} })...)

	require.Equal(t, []string{"59.97", "113.40", "0.87"}, mapped(quote.Lines, func(l QuoteLine) string { return l.Amount }))
	require.Equal(t, "174.24", quote.Total)
	require.Equal(t, []string{"19.99", "37.80", "0.29"}, mapped(s.product(p.ID).Specs, func(sp Spec) string { return sp.RealPrice }))
	require.Equal(t, "0.29", s.hash(productKey.of(p.ID))["show_price"])
	require.Equal(t, "37.80", s.hash(specKey.of(p.Specs[1].ID))["real_price"])
}

func TestPricesHaveTheirCurrencysDigits(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityWith := func(currency string) int64 {
		return created[City](s.staff.Post(path("/cities"), object{"city_name": currency, "currency": currency, "time_zone": "UTC"})).ID
	}
	yen := s.addProduct(cityWith("JPY"), "Rice", "1000")
	require.Equal(t, "1000", *s.product(yen.ID).ShowPrice)
	require.Equal(t, "1.250", *s.product(s.addProduct(cityWith("jod"), "Dates", "1.250").ID).ShowPrice)

	detail := s.staff.Patch(path("/specs/%d", yen.Specs[0].ID), object{"real_price": "4.99"}).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
	require.Equal(t, "real_price: has too many decimals: JPY has 0", detail)
	s.staff.Patch(path("/cities/%d", yen.CityID), object{"currency": "USD"}).ExpectProblem(http.StatusConflict, "currency_in_use")
}

func TestDeletingTheCheapestSpecShowsTheNextPrice(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p := s.addProduct(cityID, "Rice", "5", "3", "4")
	tileID := s.addTile(cityID, p.ID)
	before := s.versions(cityID).Versions

	s.staff.Delete(path("/specs/%d", p.Specs[1].ID)).Expect(http.StatusNoContent)

	require.Equal(t, "4.00", *items[TileProduct](s.public.Get(path("/tiles/%d/products", tileID)))[0].ShowPrice)
	require.Greater(t, s.versions(cityID).Versions.Tile, before.Tile)
	require.Empty(t, s.hash(specKey.of(p.Specs[1].ID)))
	require.NotContains(t, s.hash(detailKey.of(p.ID)), "spec3:id")
	quote := s.quoteFor(cityID, CartItem{p.Specs[1].ID, 1}, CartItem{p.Specs[0].ID, 2})
	require.Equal(t, []lineFault{unknownSpec, ""}, mapped(quote.Lines, func(l QuoteLine) lineFault { return l.Reason }))
	require.False(t, quote.Lines[0].Available)
	require.Equal(t, "10.00", quote.Total)
}

func TestAProductOffSaleLeavesListsButCanStillBeRead(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	withdrawn, emptied, kept := s.addProduct(cityID, "A", "1"), s.addProduct(cityID, "B", "1"), s.addProduct(cityID, "C", "1")
	tileID := s.addTile(cityID, kept.ID, emptied.ID, withdrawn.ID)
	ok[Product](s.staff.Patch(path("/products/%d", withdrawn.ID), object{"product_status": 0}))
	s.patchSpec(emptied.Specs[0].ID, object{"on_sale": false})

	for _, list := range []string{path("/cities/%d/products", cityID), path("/tiles/%d/products", tileID)} {
		require.Equal(t, []string{"C"}, names(items[Product](s.public.Get(list))))
		require.Len(t, items[Product](s.staff.Get(list+"?all=true")), 3)
		s.public.Get(list+"?all=true").ExpectProblem(http.StatusUnauthorized, "unauthenticated")
		s.buyer(7).Get(list+"?all=true").ExpectProblem(http.StatusForbidden, "forbidden")
	}
	require.Equal(t, statusOffSale, s.product(withdrawn.ID).Status)
	require.Nil(t, s.product(emptied.ID).ShowPrice)
	for _, p := range []Product{withdrawn, emptied} {
		require.Equal(t, "0", s.hash(specKey.of(p.Specs[0].ID))["product_status"])
		require.Equal(t, notOnSale, s.quoteFor(cityID, CartItem{p.Specs[0].ID, 1}).Lines[0].Reason)
	}
}

func names(products []Product) []string {
	return mapped(products, func(p Product) string { return p.Name })
}

func TestOnlyStaffSeeStock(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p, _ := s.furnish(s.addCity())
	for _, address := range []string{path("/products/%d", p.ID), path("/cities/%d/products", p.CityID), path("/specs?ids=1,2")} {
		for _, token := range []string{"", "7", "orders", "expired"} {
			require.NotContains(t, string(s.public.As(token).Get(address).Expect(http.StatusOK).Body), "stock")
		}
		forStaff := s.staff.Get(address)
		require.Contains(t, string(forStaff.Body), `"stock":5`)
		require.Contains(t, string(forStaff.Body), `"stock":null`)
		require.Contains(t, forStaff.Header.Get("Cache-Control"), "private")
	}
}

func TestSpecsComeInTheOrderAskedForWithoutTheUnknown(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.addProduct(s.addCity(), "A", "1", "2")
	s.addProduct(s.addCity(), "B", "3")
	ask := func() []string {
		return mapped(items[Spec](s.public.Get(path("/specs?ids=3,99,1,3"))), func(sp Spec) string { return sp.ProductName + sp.RealPrice })
	}
	require.Equal(t, []string{"B3.00", "A1.00"}, ask())

	s.env.RedisServer.Flush(t)
	require.Equal(t, []string{"B3.00", "A1.00"}, ask())
	require.Equal(t, "3.00", s.hash("spec_id:3")["real_price"])
}

func TestAPatchKeepsWhatItLeavesOutAndNullClears(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p, _ := s.furnish(s.addCity())

	spec := s.patchSpec(p.Specs[0].ID, object{"disable_price": nil, "stock": nil, "avg_price": nil})
	require.Equal(t, []any{"6.72", "小份", ""}, []any{spec.RealPrice, spec.Name, spec.AvgPrice})
	require.Nil(t, spec.DisablePrice)
	require.Nil(t, spec.Stock)

	patched := ok[Product](s.staff.Patch(path("/products/%d", p.ID), object{"advise_price": nil, "pic": nil, "categories": []string{" 根菜 ", "根菜"}}))
	require.Nil(t, patched.AdvisePrice)
	require.Empty(t, patched.Pics)
	require.Equal(t, p.Icon, patched.Icon)
	require.Equal(t, []string{"根菜"}, items[string](s.public.Get(path("/cities/%d/categories", p.CityID))))
}

func TestAWriteThatChangesNothingMovesNothing(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p, tileID := s.furnish(cityID)
	before, events := s.dump(), s.events("catalog")

	s.patchSpec(p.Specs[0].ID, object{"real_price": "6.720", "stock": 5})
	for address, fields := range map[string]object{
		path("/products/%d", p.ID): {"city_product_name": " 白萝卜 "},
		path("/cities/%d", cityID): {"open": true},
		path("/tiles/%d", tileID):  {"tile_type": 2},
		path("/banners/1"):         {},
	} {
		s.staff.Patch(address, fields).Expect(http.StatusOK)
	}
	for _, address := range []string{path("/cities/%d/config", cityID), path("/cities/%d/pickup-slots", cityID)} {
		s.staff.Put(address, s.public.Get(address).Body).Expect(http.StatusOK)
	}
	s.staff.Put(path("/tiles/%d/products", tileID), object{"city_product_ids": []int64{p.ID}}).Expect(http.StatusOK)

	require.Equal(t, before, s.dump())
	require.Equal(t, events, s.events("catalog"))
}

func TestDeletingAProductUnlinksItsTilesAndBanners(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p, tileID := s.furnish(cityID)
	ok[Tile](s.staff.Patch(path("/tiles/%d", tileID), object{"city_product_id": p.ID}))

	s.staff.Delete(path("/products/%d", p.ID)).Expect(http.StatusNoContent)

	home := ok[Home](s.public.Get(path("/cities/%d/home", cityID)))
	require.Nil(t, home.Tiles[0].ProductID)
	require.Nil(t, home.Banners[0].ProductID)
	require.Empty(t, items[TileProduct](s.public.Get(path("/tiles/%d/products", tileID))))
	s.public.Get(path("/products/%d", p.ID)).ExpectProblem(http.StatusNotFound, "not_found")
	require.Empty(t, s.env.RedisServer.Keys(t, "[^{]*product*:1"))
}

func TestBadInputIsRefusedByFieldAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.furnish(s.addCity())
	foreign := s.addProduct(s.addCity(), "Elsewhere", "1").ID
	before := s.dump()
	now, later := s.now(), s.now().Add(time.Hour)
	slots := func(times ...string) object {
		list := []object{}
		for i := 0; i < len(times); i += 2 {
			list = append(list, object{"begin_time": times[i], "end_time": times[i+1]})
		}
		return object{"items": list}
	}

	for _, c := range []struct {
		call  string
		body  any
		field string
	}{
		{"POST /cities", object{"city_name": "X", "currency": "XXX", "time_zone": "UTC"}, "currency"},
		{"POST /cities", object{"city_name": "X", "currency": "USD"}, "time_zone"},
		{"POST /cities", object{"city_name": "X", "currency": "USD", "time_zone": "Local"}, "time_zone"},
		{"POST /cities", object{"city_name": " ", "currency": "USD", "time_zone": "UTC"}, "city_name"},
		{"POST /cities", object{"city_name": "X", "copy_from": 99}, "copy_from"},
		{"POST /cities", object{"city_name": "X", "copy_from": 1, "currency": "JPY"}, "currency"},
		{"PUT /cities/1/config", object{"order_time_line": "25:00"}, "order_time_line"},
		{"PUT /cities/1/config", object{"order_pay_disable_time": "NaN"}, "order_pay_disable_time"},
		{"PUT /cities/1/config", object{"order_pay_disable_time": "0"}, "order_pay_disable_time"},
		{"PUT /cities/1/config", object{"order_days_ahead": "366"}, "order_days_ahead"},
		{"PUT /cities/1/config", object{"notice": 1}, "notice"},
		{"PUT /cities/1/config", `{"notice": "a", "notice ": "b"}`, "notice "},
		{"PUT /cities/1/config", "null", "body"},
		{"PUT /cities/1/pickup-slots", slots("10:00", "08:00"), "items[0].end_time"},
		{"PUT /cities/1/pickup-slots", slots("08:00", "09:00", "8:00", "10:00"), "items[1].begin_time"},
		{"PUT /cities/1/pickup-slots", slots("8", "10"), "items[0].begin_time"},
		{"POST /cities/1/products", object{"city_product_name": "X", "specs": []object{}}, "specs"},
		{"POST /cities/1/products", object{"city_product_name": "X", "specs": []object{{"real_price": "1"}, {"real_price": "-1"}}}, "specs[1].real_price"},
		{"POST /cities/1/products", object{"city_product_name": "X", "specs": []object{{"real_price": 1.5}}}, "specs[0].real_price"},
		{"PATCH /products/1", object{"city_product_name": strings.Repeat("菜", maxName+1)}, "city_product_name"},
		{"PATCH /products/1", object{"description": "a\x00b"}, "description"},
		{"PATCH /products/1", object{"icon": "javascript:alert(1)"}, "icon"},
		{"PATCH /products/1", object{"categories": []string{" "}}, "categories"},
		{"PATCH /products/1", object{"product_status": 2}, "product_status"},
		{"PATCH /specs/1", object{"real_price": "99999999999999999999"}, "real_price"},
		{"PATCH /specs/1", object{"real_price": "1", "stock": -1}, "stock"},
		{"POST /specs/1/sales", object{"price": "7", "starts_at": now, "ends_at": later}, "price"},
		{"POST /specs/1/sales", object{"price": "1", "starts_at": later, "ends_at": now}, "ends_at"},
		{"POST /specs/1/sales", object{"price": "1", "starts_at": "0001-01-01T00:00:00Z", "ends_at": now}, "starts_at"},
		{"POST /cities/1/tiles", object{"tile_name": "X", "tile_type": 1, "city_product_id": foreign}, "city_product_id"},
		{"PATCH /tiles/1", object{"tile_url": " JavaScript:alert(1)"}, "tile_url"},
		{"PUT /tiles/1/products", object{"city_product_ids": []int64{1, foreign}}, "city_product_ids"},
		{"PUT /tiles/1/products", object{"city_product_ids": []int64{1, 1}}, "city_product_ids"},
		{"PATCH /banners/1", object{"city_product_id": foreign}, "city_product_id"},
		{"PATCH /banners/1", object{"ends_at": "9999-12-31T23:59:59-12:00"}, "ends_at"},
		{"POST /cities/1/cart/quote", object{"items": []object{{"spec_id": 1, "quantity": 0}}}, "items[0].quantity"},
		{"GET /specs?ids=1,x", nil, "ids"},
		{"GET /cities/1/availability?date=2030-02-30", nil, "date"},
		{"GET /cities/1/products?cursor=x", nil, "cursor"},
	} {
		method, address, _ := strings.Cut(c.call, " ")
		detail := s.staff.Do(method, path("%s", address), c.body).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
		require.True(t, strings.HasPrefix(detail, c.field+": "), "%s gave %q", c.call, detail)
	}
	require.Equal(t, before, s.dump())
}

func TestTheLargestProductFitsMySQLAndRedis(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	long := func(characters int) string { return strings.Repeat("🥕", characters) }
	specs := make([]object, maxSpecs)
	for i := range specs {
		specs[i] = object{"real_price": "10000000000", "spec_name": long(maxName), "sku": long(maxName), "unit": long(maxLabel), "stock": maxStock}
	}
	p := created[Product](s.staff.Post(path("/cities/%d/products", s.addCity()), object{
		"city_product_name": long(maxName), "description": long(maxDescription), "categories": []string{long(maxName)}, "specs": specs,
	}))

	require.Len(t, s.hash(detailKey.of(p.ID)), 4+6*maxSpecs)
	require.Equal(t, long(maxDescription), s.product(p.ID).Description)
	s.staff.Post(path("/products/%d/specs", p.ID), object{"real_price": "1"}).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
	s.public.Post(path("/cities/%d/cart/quote", p.CityID), Cart{[]CartItem{{1, 10_000}}}).ExpectProblem(http.StatusUnprocessableEntity, "invalid_value")
}
