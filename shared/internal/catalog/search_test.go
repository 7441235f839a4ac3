package catalog

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// allPages takes an address that already has a query.
func allPages[T any](client testenv.Client, address string) (all []T) {
	for next := ""; ; {
		page := ok[cursor.Page[T]](client.Get(address + "&cursor=" + next))
		if all, next = append(all, page.Items...), page.NextCursor; next == "" {
			return all
		}
	}
}

func TestSearchFindsPartsOfNamesAndFollowsEveryWrite(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	s.addProduct(s.addCity(), "青萝卜", "1")
	for _, name := range []string{"白萝卜", "胡萝卜 Carrot", "100% Juice"} {
		s.addProduct(cityID, name, "1")
	}
	reader := s.otherProcess()
	find := func(query string) []string {
		return names(items[Product](reader.public.Get(path("/cities/%d/products?q=%s", cityID, url.QueryEscape(query)))))
	}
	require.Equal(t, []string{"白萝卜", "胡萝卜 Carrot"}, find("萝卜"))
	require.Equal(t, []string{"胡萝卜 Carrot"}, find(" ARRO "))
	require.Equal(t, []string{"100% Juice"}, find("%"))

	s.staff.Patch(path("/products/2"), object{"city_product_name": "白菜"}).Expect(http.StatusOK)
	require.Equal(t, []string{"胡萝卜 Carrot"}, find("萝卜"))
	s.addProduct(cityID, "萝卜干", "1")
	s.staff.Delete(path("/products/3")).Expect(http.StatusNoContent)
	require.Equal(t, []string{"萝卜干"}, find("萝卜"))
}

func TestFiltersCombineAcrossPages(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	s.addMany(cityID, 1300, func(i int, p *product) {
		p.Categories = []string{"common"}
		if i%400 == 17 {
			p.Categories = append(p.Categories, "rare")
		}
		if i == 417 {
			p.Status, p.Categories = statusOffSale, []string{"rare", "withdrawn"}
		}
	})
	list := path("/cities/%d/products?", cityID)

	for _, query := range []string{"category=rare&limit=2", "category=rare&q=item&limit=1", "category=rare&q=17"} {
		require.Equal(t, []string{"Item 17", "Item 817", "Item 1217"}, names(allPages[Product](s.public, list+query)), query)
		require.Len(t, allPages[Product](s.staff, list+query+"&all=true"), 4, query)
	}
	require.Len(t, allPages[Product](s.public, list+"q=item&limit=500"), 1299)
	require.Equal(t, []string{"common", "rare"}, allPages[string](s.public, path("/cities/%d/categories?limit=1", cityID)))
	require.Equal(t, []string{"common", "rare", "withdrawn"}, items[string](s.staff.Get(path("/cities/%d/categories?all=true", cityID))))
}

func TestPagingIsStableWhileProductsComeAndGo(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	s.addMany(cityID, 4, func(int, *product) {})
	address := path("/cities/%d/products?q=item&limit=2", cityID)
	first := ok[cursor.Page[Product]](s.public.Get(address))

	s.staff.Delete(path("/products/%d", first.Items[1].ID)).Expect(http.StatusNoContent)
	s.addProduct(cityID, "An item that sorts first by name", "1")

	require.Equal(t, []string{"Item 2", "Item 3"}, names(items[Product](s.public.Get(address+"&cursor="+first.NextCursor))))
}

func TestAPageEndsEarlyRatherThanPassFourMiB(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	s.addMany(cityID, 40, func(_ int, p *product) { p.Description = strings.Repeat("🥕", maxDescription) })
	address := path("/cities/%d/products?limit=1000", cityID)

	first := s.public.Get(address)
	page := ok[cursor.Page[Product]](first)

	require.Less(t, len(first.Body), 4<<20)
	require.Len(t, items[Product](s.public.Get(address+"&cursor="+page.NextCursor)), 40-len(page.Items))
}

func TestEverydayCallsReadFewRowsHoweverLargeTheCity(t *testing.T) {
	t.Parallel()
	s := newFurnishedShop(t)
	meter := s.env.NewRowMeter(t)
	s.addMany(1, 1000, func(i int, p *product) { p.Categories = []string{"aisle " + decimal(int64(i%3))} })
	s = s.otherProcess(func(c *Config) { c.DB = meter.DB })
	get := func(query string) func() {
		return func() {
			require.NotEmpty(t, items[Product](s.public.Get(path("/cities/1/products?limit=5&%s", query))))
		}
	}
	get("q=item")() // This loads the names.

	price := int64(1)
	for name, call := range map[string]func(){
		"a price":    func() { price++; s.patchSpec(700, object{"real_price": decimal(price)}) },
		"an order":   func() { s.order(7, 1, counted).Expect(http.StatusCreated) },
		"a page":     get(""),
		"a category": get("category=aisle+2"),
		"a search":   get("q=99"),
	} {
		assert.Less(t, meter.During(call), 200, name)
	}
}
