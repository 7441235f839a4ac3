package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// setClock fills a date or a date and time, which can't be typed as text.
func (b *tab) setClock(name, value string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`Boolean(Object.assign(document.querySelector("dialog [name=%s]"), { value: %q }))`, name, value))
}

func TestACitysTimesAreInItsZoneWhereverTheBrowserIs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.openShop("Radish")
	s.admin.Patch(firstCity, object{"time_zone": "Asia/Shanghai"}).Expect(200)
	b := s.adminAt("/api")
	_, err := chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/New_York"})
	require.NoError(t, err)
	b.open(firstCityPage + "/sales")
	type timed struct {
		Starts string `json:"starts_at"`
	}

	b.click("Schedule a sale", "Radish · small · $2.50")
	b.see("Asia/Shanghai time")
	b.setClock("starts_at", "2099-03-08T09:00")
	b.setClock("ends_at", "2099-03-09T09:00")
	b.fill("Sale price, in USD", "2\r")
	b.see("Mar 8, 2099, 09:00 GMT+8")
	require.Equal(t, []timed{{"2099-03-08T01:00:00Z"}}, items[timed](s.admin.Get(firstCity+"/sales")))

	b.click("Cities", "Add city")
	b.choose("Start as a copy of", "Harbour (USD)")
	b.fill("Name", "Copy\r")
	b.see("Add product")
	type zoned struct {
		Zone string `json:"time_zone"`
	}
	require.Equal(t, []zoned{{"Asia/Shanghai"}, {"Asia/Shanghai"}}, items[zoned](s.admin.Get("/v1/catalog/cities")))

	// These two are 25 hours apart, so their dates always differ.
	s.admin.Patch(firstCity, object{"time_zone": "Pacific/Kiritimati"}).Expect(200)
	s.admin.Patch("/v1/catalog/cities/2", object{"time_zone": "Pacific/Pago_Pago"}).Expect(200)
	b.goTo("/catalog/orders?city=1")
	const shown = `document.querySelector("[name=date]").value`
	ahead := evaluate[string](b, shown)
	b.choose("City", "Copy")
	b.see("Pacific/Pago_Pago time")
	require.Less(t, evaluate[string](b, shown), ahead)

	s.admin.Patch(firstCity, object{"time_zone": "Europe/Berlin"}).Expect(200)
	b.goTo(firstCityPage + "/home")
	b.click("Add banner")
	b.setClock("starts_at", "2030-03-31T02:30")
	b.fill("Picture URL", "spring.png\r")
	b.seeErrorBeside("Starts", "Clocks in Europe/Berlin never show this time.")
	b.setClock("starts_at", "2030-03-31T03:30")
	b.click("Save")
	b.see("Coming")
	require.Equal(t, []timed{{time.Date(2030, 3, 31, 1, 30, 0, 0, time.UTC).Format(time.RFC3339)}}, items[timed](s.admin.Get(firstCity+"/banners?all=true")))
}
