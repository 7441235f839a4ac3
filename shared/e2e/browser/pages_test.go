package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

// unnamedControls counts what a screen reader would have no name for.
const unnamedControls = `[...document.querySelectorAll("a, button, input, select, textarea")]
	.filter((control) => !(control.ariaLabel || control.labels?.length || control.textContent.trim())).length`

func TestEveryPageFitsAPhoneInChinese(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	long := markup + strings.Repeat("W", 40)
	s.openShop(long)
	s.admin.Put(firstCity+"/pickup-slots", object{"items": []object{{"begin_time": "08:00", "end_time": "10:00"}}}).Expect(200)
	date := s.order()
	_, rideID := s.offerRide(long)
	s.openQueue()
	s.admin.Post("/v1/mq/apps/shop/subscriptions", object{
		"name": "hook", "topic": "shop/invoices", "mode": "webhook", "url": newConsumer(t, http.StatusOK).URL,
	}).Expect(201)
	messageID := testenv.Decode[struct {
		ID string `json:"message_id"`
	}](s.admin.Post("/v1/mq/apps/shop/topics/invoices/publish", long)).ID
	segments := strings.NewReplacer(
		":app", "shop", ":topic", "invoices", ":subscription", "hook", ":message", messageID,
		":city", "1", ":product", "1", ":ride", rideID, ":user", "3", ":order", "1", "/catalog/orders", "/catalog/orders?date="+date,
	)

	b := s.adminAt("/api")
	b.click("中文")
	b.see("API 文档")
	b.do(chromedp.EmulateViewport(360, 740))

	// The pages come from the console's own table, so that a new one is covered too.
	routes, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](
		`import(new URL("routes.js", document.scripts[0].src)).then(({ routes }) => Object.keys(routes))`, chromedp.EvalAwaitPromise))
	require.NoError(t, err)
	require.Contains(t, routes, "/dispatch/map")
	for _, route := range routes {
		evaluate[any](b, fmt.Sprintf(`history.pushState(null, "", %q); dispatchEvent(new Event("popstate"))`, "/console"+segments.Replace(route)))
		b.until(`document.querySelector("main:not([aria-busy])") !== null`)
		require.Equal(t, 1, evaluate[int](b, `document.querySelectorAll("h1").length`), "%s has a heading", route)
		require.LessOrEqual(t, evaluate[int](b, `document.documentElement.scrollWidth`), 360, "%s is too wide", route)
		require.Zero(t, evaluate[int](b, unnamedControls), "%s has a control with no name", route)
		require.NotRegexp(t, `undefined|null|NaN|\[object|\{\w+\}`, locate[string](b, "text"), route)
	}

	b.click("菜单", "城市")
	b.see("Harbour")
	b.seeNo("管理密钥")
}

func TestTheKeyboardAloneWillDo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.visitor("/queue/apps")
	b.see("Log in")
	b.press("admin" + kb.Tab + password + kb.Enter)
	b.see("Apply for access")

	const focused = `document.activeElement.textContent`
	b.press(kb.Tab)
	require.Equal(t, "Skip to content", evaluate[string](b, focused))
	b.press(kb.Enter + kb.Tab + kb.Enter)
	b.see("Application name")
	b.press(kb.Escape)
	b.seeNo("Application name")
	require.Equal(t, "Apply for access", evaluate[string](b, focused), "a dialog hands the focus back")

	b.press(kb.Enter + "shop" + kb.Enter)
	b.until(`document.querySelector("h1").textContent === "shop" && document.activeElement.tagName === "MAIN"`)
}

func TestTheThemeIsRememberedAndBadLinksAreExplained(t *testing.T) {
	t.Parallel()
	b := newSite(t).adminAt("/no/such/page")
	b.expectRefusals(404)
	b.see("Nothing is here")

	const background = `getComputedStyle(document.body).backgroundColor`
	first := evaluate[string](b, background)
	b.click("Switch between light and dark")
	second := evaluate[string](b, background)
	require.NotEqual(t, first, second)

	b.open("/queue/apps/absent")
	b.see("Nothing is here")
	require.Equal(t, second, evaluate[string](b, background))
}
