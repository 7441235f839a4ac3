package catalog_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/catalog"
	. "github.com/kerb/kerb/shared/internal/catalog/catalogtest"
)

// cachedReads are the public reads that Redis answers, for the first city of a furnished shop.
var cachedReads = []string{
	"/cities", "/cities/1/versions", "/cities/1/home", "/cities/1/config", "/cities/1/pickup-slots",
	"/cities/1/tiles", "/cities/1/banners", "/tiles/1/products", "/products/1", "/specs?ids=1,2",
}

func TestIfNoneMatchGives304UntilAnEdit(t *testing.T) {
	t.Parallel()
	s := NewShop(t)
	s.Furnish(s.AddCity())
	etags := map[string]string{}
	for _, read := range append([]string{"/cities/1/products", "/cities/1/categories", "/cities/1/availability"}, cachedReads...) {
		etag := s.Public.Get(Path("%s", read)).Expect(http.StatusOK).Header.Get("ETag")
		for _, header := range []string{etag, "W/" + etag, `"other", W/` + etag + `, "more"`, "*"} {
			unchanged := s.Public.With("If-None-Match", header).Get(Path("%s", read)).Expect(http.StatusNotModified)
			require.Empty(t, unchanged.Body)
			require.Equal(t, etag, unchanged.Header.Get("ETag"))
		}
		etags[read] = etag
	}

	s.PatchSpec(1, Object{"real_price": "1"})
	s.Staff.Patch(Path("/products/1"), Object{"categories": nil}).Expect(http.StatusOK)
	s.Staff.Patch(Path("/cities/1"), Object{"city_name": "沪"}).Expect(http.StatusOK)
	s.Staff.Put(Path("/cities/1/config"), Object{}).Expect(http.StatusOK)
	s.Staff.Put(Path("/cities/1/pickup-slots"), Object{"items": []Object{}}).Expect(http.StatusOK)
	s.Staff.Delete(Path("/banners/1")).Expect(http.StatusNoContent)

	for read, etag := range etags {
		s.Public.With("If-None-Match", etag).Get(Path("%s", read)).Expect(http.StatusOK)
	}
}

func TestIfMatchRefusesTheSecondOfTwoEditors(t *testing.T) {
	t.Parallel()
	s := NewShop(t)
	s.Furnish(s.AddCity())
	for i, c := range []struct{ read, method, write, field string }{
		{"/products/1", http.MethodPatch, "/products/1", "description"},
		{"/products/1", http.MethodPatch, "/specs/1", "unit"},
		{"/specs?ids=2", http.MethodPatch, "/specs/2", "unit"},
		{"/cities", http.MethodPatch, "/cities/1", "city_name"},
		{"/cities/1/tiles", http.MethodPatch, "/tiles/1", "tile_name"},
		{"/cities/1/banners", http.MethodPatch, "/banners/1", "url"},
		{"/cities/1/config", http.MethodPut, "/cities/1/config", "notice"},
	} {
		editor := s.Staff.With("If-Match", s.Public.Get(Path("%s", c.read)).Header.Get("ETag"))
		outcomes := AtOnce(4, func(n int) Response {
			return editor.Do(c.method, Path("%s", c.write), Object{c.field: fmt.Sprint(int64(10*i + n))})
		})
		require.Equal(t, map[string]int{"200": 1, "stale_etag": 3}, outcomes, c.write)
	}
}

func TestAListItemsETagServesForIfMatch(t *testing.T) {
	t.Parallel()
	s := NewShop(t)
	cityID := s.AddCity()
	p, _ := s.Furnish(cityID)
	other := s.AddProduct(cityID, "Other", "1")
	editor := s.Staff.With("If-Match", Items[catalog.Product](s.Staff.Get(Path("/cities/%d/products?all=true", cityID)))[0].ETag)

	// Neither another product's edit nor an order's stock makes it stale.
	s.PatchSpec(other.Specs[0].ID, Object{"real_price": "2"})
	s.Order(7, cityID, catalog.CartItem{SpecID: p.Specs[0].ID, Quantity: 1}).Expect(http.StatusCreated)
	editor.Patch(Path("/products/%d", other.ID), Object{}).ExpectProblem(http.StatusPreconditionFailed, "stale_etag")
	written := editor.Patch(Path("/specs/%d", p.Specs[0].ID), Object{"real_price": "2"}).Expect(http.StatusOK)

	editor.Delete(Path("/products/%d", p.ID)).ExpectProblem(http.StatusPreconditionFailed, "stale_etag")
	s.Staff.With("If-Match", written.Header.Get("ETag")).Delete(Path("/products/%d", p.ID)).Expect(http.StatusNoContent)
}
