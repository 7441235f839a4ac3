package catalog

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAClosedCityDoesNotExistForThePublic(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.furnish(s.addCity())
	expect := func(status int, listed int) {
		for _, read := range append([]string{"/cities/1/products", "/cities/1/categories", "/cities/1/availability"}, cachedReads[1:9]...) {
			s.public.Get(path("%s", read)).Expect(status)
			s.staff.Get(path("%s?all=true", read)).Expect(http.StatusOK)
		}
		s.public.Post(path("/cities/1/cart/quote"), Cart{[]CartItem{{1, 1}}}).Expect(status)
		require.Len(t, items[Spec](s.public.Get(path("/specs?ids=1"))), listed)
		require.Len(t, items[City](s.public.Get(path("/cities"))), listed)
		require.Len(t, s.members(cityListKey), listed)
		require.Len(t, items[City](s.staff.Get(path("/cities?all=true"))), 1)
	}

	ok[City](s.staff.Patch(path("/cities/1"), object{"open": false}))
	expect(http.StatusNotFound, 0)
	s.order(7, 1, CartItem{1, 1}).ExpectProblem(http.StatusNotFound, "not_found")

	ok[City](s.staff.Patch(path("/cities/1"), object{"open": true}))
	expect(http.StatusOK, 1)
}

func TestACopyHasTheWholeCatalogAndItsOwnIDs(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	source := s.addCity()
	original, _ := s.furnish(source)
	s.addMany(source, batchSize+1, func(i int, p *product) { p.Handle = "h" + decimal(int64(i)) })
	s.addSale(original.Specs[1].ID, "2", time.Hour, 2*time.Hour)
	sourceVersions := s.versions(source).Versions

	copied := created[City](s.staff.Post(path("/cities"), object{"city_name": "杭州", "copy_from": source, "open": false}))
	s.public.Get(path("/cities/%d/home", copied.ID)).Expect(http.StatusNotFound)
	ok[City](s.staff.Patch(path("/cities/%d", copied.ID), object{"open": true}))

	home, want := ok[Home](s.public.Get(path("/cities/%d/home", copied.ID))), ok[Home](s.public.Get(path("/cities/%d/home", source)))
	require.Equal(t, []any{want.Currency, want.TimeZone, want.Config, want.Slots}, []any{home.Currency, home.TimeZone, home.Config, home.Slots})
	products := items[Product](s.public.Get(path("/cities/%d/products?limit=1000", copied.ID)))
	require.Len(t, products, batchSize+2)
	radish := products[0]
	require.NotEqual(t, original.ID, radish.ID)
	require.Equal(t, radish.ID, *home.Banners[0].ProductID)
	require.Equal(t, radish.ID, items[TileProduct](s.public.Get(path("/tiles/%d/products", home.Tiles[0].ID)))[0].ID)
	require.Equal(t, []string{"白萝卜"}, names(items[Product](s.public.Get(path("/cities/%d/products?q=萝&category=蔬菜", copied.ID)))))
	last, err := loadProduct(t.Context(), s.db, products[batchSize+1].ID)
	require.NoError(t, err)
	require.Equal(t, "h500", last.Handle)

	s.patchSpec(radish.Specs[0].ID, object{"real_price": "3"})
	require.Equal(t, "6.72", *s.product(original.ID).ShowPrice)
	require.Equal(t, sourceVersions, s.versions(source).Versions)
	s.wait(time.Hour)
	require.Equal(t, "2.00", *s.product(radish.ID).ShowPrice)
}

func TestShortListsKeepTheirOrderAcrossPages(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	for i, order := range []any{5, -1, 5, nil} {
		created[Tile](s.staff.Post(path("/cities/%d/tiles", cityID), object{"tile_name": decimal(int64(i)), "tile_type": 2, "tile_order": order}))
	}
	for _, limit := range []int{1, 3, 1000} {
		tiles := allPages[Tile](s.public, path("/cities/%d/tiles?limit=%d", cityID, limit))
		require.Equal(t, "1023", strings.Join(mapped(tiles, func(t Tile) string { return t.Name }), ""))
	}
}

func TestAChangeAndItsEventCommitTogether(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p, _ := s.furnish(s.addCity())

	s.queue.broken.Store(true)
	s.staff.Patch(path("/specs/1"), object{"real_price": "1"}).Expect(http.StatusServiceUnavailable)
	s.order(7, p.CityID, CartItem{1, 1}).Expect(http.StatusServiceUnavailable)
	s.queue.broken.Store(false)
	require.Equal(t, p, ok[Product](s.staff.Get(path("/products/1"))))

	s.patchSpec(1, object{"real_price": "1"})
	events := s.events("catalog")
	last := events[len(events)-1]
	require.Equal(t, []string{"catalog.changed", "1"}, []string{last.Type, last.Subject})
	require.JSONEq(t, `{"city_id": 1, "changed": ["product", "hp:tile"], "city_product_ids": [1],
		"versions": {"city:conf": 2, "pickup": 2, "hp:tile": 4, "hp:banner": 2, "product": 3}}`, string(last.Data))
}
