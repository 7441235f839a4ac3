package catalog

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
)

// cachedReads are the public reads that Redis answers, for the first city of a furnished shop.
var cachedReads = []string{
	"/cities", "/cities/1/versions", "/cities/1/home", "/cities/1/config", "/cities/1/pickup-slots",
	"/cities/1/tiles", "/cities/1/banners", "/tiles/1/products", "/products/1", "/specs?ids=1,2",
}

func TestIfNoneMatchGives304UntilAnEdit(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.furnish(s.addCity())
	etags := map[string]string{}
	for _, read := range append([]string{"/cities/1/products", "/cities/1/categories", "/cities/1/availability"}, cachedReads...) {
		etag := s.public.Get(path("%s", read)).Expect(http.StatusOK).Header.Get("ETag")
		for _, header := range []string{etag, "W/" + etag, `"other", W/` + etag + `, "more"`, "*"} {
			unchanged := s.public.With("If-None-Match", header).Get(path("%s", read)).Expect(http.StatusNotModified)
			require.Empty(t, unchanged.Body)
			require.Equal(t, etag, unchanged.Header.Get("ETag"))
		}
		etags[read] = etag
	}

	s.patchSpec(1, object{"real_price": "1"})
	s.staff.Patch(path("/products/1"), object{"categories": nil}).Expect(http.StatusOK)
	s.staff.Patch(path("/cities/1"), object{"city_name": "沪"}).Expect(http.StatusOK)
	s.staff.Put(path("/cities/1/config"), object{}).Expect(http.StatusOK)
	s.staff.Put(path("/cities/1/pickup-slots"), object{"items": []object{}}).Expect(http.StatusOK)
	s.staff.Delete(path("/banners/1")).Expect(http.StatusNoContent)

	for read, etag := range etags {
		s.public.With("If-None-Match", etag).Get(path("%s", read)).Expect(http.StatusOK)
	}
}

func TestIfMatchRefusesTheSecondOfTwoEditors(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.furnish(s.addCity())
	for i, c := range []struct{ read, method, write, field string }{
		{"/products/1", http.MethodPatch, "/products/1", "description"},
		{"/products/1", http.MethodPatch, "/specs/1", "unit"},
		{"/specs?ids=2", http.MethodPatch, "/specs/2", "unit"},
		{"/cities", http.MethodPatch, "/cities/1", "city_name"},
		{"/cities/1/tiles", http.MethodPatch, "/tiles/1", "tile_name"},
		{"/cities/1/banners", http.MethodPatch, "/banners/1", "url"},
		{"/cities/1/config", http.MethodPut, "/cities/1/config", "notice"},
	} {
		editor := s.staff.With("If-Match", s.public.Get(path("%s", c.read)).Header.Get("ETag"))
		outcomes := atOnce(4, func(n int) response {
			return editor.Do(c.method, path("%s", c.write), object{c.field: decimal(int64(10*i + n))})
		})
		require.Equal(t, map[string]int{"200": 1, "stale_etag": 3}, outcomes, c.write)
	}
}

func TestAListItemsETagServesForIfMatch(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p, _ := s.furnish(cityID)
	other := s.addProduct(cityID, "Other", "1")
	editor := s.staff.With("If-Match", items[Product](s.staff.Get(path("/cities/%d/products?all=true", cityID)))[0].ETag)

	// Neither another product's edit nor an order's stock makes it stale.
	s.patchSpec(other.Specs[0].ID, object{"real_price": "2"})
	s.order(7, cityID, CartItem{p.Specs[0].ID, 1}).Expect(http.StatusCreated)
	editor.Patch(path("/products/%d", other.ID), object{}).ExpectProblem(http.StatusPreconditionFailed, "stale_etag")
	written := editor.Patch(path("/specs/%d", p.Specs[0].ID), object{"real_price": "2"}).Expect(http.StatusOK)

	editor.Delete(path("/products/%d", p.ID)).ExpectProblem(http.StatusPreconditionFailed, "stale_etag")
	s.staff.With("If-Match", written.Header.Get("ETag")).Delete(path("/products/%d", p.ID)).Expect(http.StatusNoContent)
}
