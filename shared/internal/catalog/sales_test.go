package catalog

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOverlappingSalesStartAndEndWithNoWrite(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p, tileID := s.furnish(cityID)
	specID := p.Specs[0].ID
	s.addSale(specID, "5", time.Hour, 4*time.Hour)
	s.addSale(specID, "4", 2*time.Hour, 3*time.Hour)
	etag := func() string { return s.public.Get(path("/products/%d", p.ID)).Header.Get("ETag") }

	// Each step meets its boundary by another road.
	for _, step := range []struct {
		price, struck string
		first         func() string
	}{
		{"5.00", "6.72", func() string { return *s.product(p.ID).ShowPrice }},
		{"4.00", "6.72", func() string { return s.quoteFor(cityID, CartItem{specID, 1}).Total }},
		{"5.00", "6.72", func() string {
			return *items[TileProduct](s.public.Get(path("/tiles/%d/products", tileID)))[0].ShowPrice
		}},
		{"6.72", "7.50", func() string { return items[Spec](s.public.Get(path("/specs?ids=%d", specID)))[0].RealPrice }},
	} {
		versionsBefore, etagBefore := s.versions(cityID).Versions, etag()
		s.wait(time.Hour - time.Microsecond)
		require.Equal(t, etagBefore, etag())
		require.Equal(t, versionsBefore, s.versions(cityID).Versions)

		s.wait(time.Microsecond)
		require.Equal(t, step.price, step.first())
		require.Equal(t, step.struck, *s.product(p.ID).DisablePrice)
		require.NotEqual(t, etagBefore, etag())
		require.Equal(t, versionsBefore.Product+1, s.versions(cityID).Versions.Product)
		require.Equal(t, step.price, s.hash(specKey.of(specID))["real_price"])
	}
}

func TestTheScheduleMovesRedisPastABoundary(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p := s.addProduct(s.addCity(), "Tea", "10")
	s.addSale(p.Specs[0].ID, "8", time.Minute, time.Hour)
	events := len(s.events("catalog"))

	s.wait(time.Minute)
	s.refresh()
	s.refresh()

	require.Equal(t, "8.00", s.hash(productKey.of(p.ID))["show_price"])
	require.Equal(t, "10.00", s.hash(productKey.of(p.ID))["disable_price"])
	require.Len(t, s.events("catalog"), events+1)
}

func TestASaleEndsOnTimeWhileItsCityIsLocked(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p := s.addProduct(s.addCity(), "Tea", "10")
	s.addSale(p.Specs[0].ID, "8", 0, time.Hour)

	s.patience.cityLock = time.Millisecond

	require.NoError(t, s.change(t.Context(), p.CityID, func(*change) error {
		s.wait(time.Hour)
		require.Equal(t, "10.00", *s.product(p.ID).ShowPrice)
		return nil
	}))
}

func TestStaffEditTheUsualPriceDuringASale(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p := s.addProduct(s.addCity(), "Tea", "10")
	specID := p.Specs[0].ID
	sale := s.addSale(specID, "8", 0, time.Hour)

	raised := s.patchSpec(specID, object{"real_price": "11"})
	require.Equal(t, []string{"8.00", "11.00", "11.00"}, []string{raised.RealPrice, *raised.DisablePrice, raised.UsualPrice})
	// A sale never makes a spec dearer.
	require.Equal(t, "7.00", s.patchSpec(specID, object{"real_price": "7"}).RealPrice)

	s.patchSpec(specID, object{"real_price": "9"})
	require.Equal(t, []Sale{sale}, items[Sale](s.staff.Get(path("/cities/%d/sales", p.CityID))))
	s.staff.Delete(path("/sales/%d", sale.ID)).Expect(http.StatusNoContent)
	require.Equal(t, "9.00", *s.product(p.ID).ShowPrice)
}

func TestEndedSalesAreListedForThirtyDays(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	specID := s.addProduct(s.addCity(), "Tea", "10").Specs[0].ID
	s.addSale(specID, "8", 0, time.Hour)
	for _, want := range []int{1, 0} {
		s.wait(saleRetention)
		s.refresh()
		require.Len(t, items[Sale](s.staff.Get(path("/specs/%d/sales", specID))), want)
	}
}

func TestBannersStartAndEndWithNoWrite(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	created[Banner](s.staff.Post(path("/cities/%d/banners", cityID), object{
		"image": "https://example.com/b.png", "starts_at": s.now().Add(time.Hour), "ends_at": s.now().Add(2 * time.Hour),
	}))
	first := s.versions(cityID).Versions

	for step, showing := range []int{0, 1, 0} {
		home := ok[Home](s.public.Get(path("/cities/%d/home", cityID)))
		require.Len(t, home.Banners, showing)
		require.Equal(t, first.Banner+int64(step), home.Versions.Banner)
		require.Equal(t, first.Product, home.Versions.Product)
		require.Len(t, items[Banner](s.public.Get(path("/cities/%d/banners", cityID))), showing)
		require.Len(t, s.members(bannersKey.of(cityID)), showing)
		require.Len(t, items[Banner](s.staff.Get(path("/cities/%d/banners?all=true", cityID))), 1)
		s.wait(time.Hour)
	}
}
