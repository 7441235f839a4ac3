package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryRowShownIsCurrentAndBackReturnsToIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.openShop("Radish")
	var file strings.Builder
	for i := range 60 {
		fmt.Fprintf(&file, "Bean %02d,1.00\n", i)
	}
	s.admin.Post(firstCity+"/imports", "name,price\n"+file.String()).Expect(200)
	b := s.adminAt(firstCityPage)

	b.fill("Search products", "bean")
	b.seeNo("Radish")
	b.fill("Price of Bean 07", "7\r")
	b.see("now costs $7.00")
	b.click("Show more")
	b.seeRows(60)
	require.Equal(t, "7.00", evaluate[string](b, `document.querySelector("[aria-label='Price of Bean 07']").value`))

	b.click("Bean 55")
	b.see("Add spec")
	evaluate[any](b, "history.back()")
	b.seeRows(60)
	require.Equal(t, firstCityPage+"?q=bean", b.address())
	b.until(`[...document.links].some((link) => link.text === "Bean 55" && link.getBoundingClientRect().top > 0 && link.getBoundingClientRect().top < innerHeight)`)

	s.openQueue()
	dead := s.deadLetters(25)
	b.goTo("/queue/apps/shop/subscriptions/reader?state=dead")
	b.see("The consumer refused it.")
	b.click("Show more")
	const deadRows = `document.querySelectorAll("tbody tr:has(.actions button)").length`
	b.until(deadRows + ` === 25`)
	s.admin.Post(reader+"/replay", object{"message_ids": []string{dead[0], dead[24]}}).Expect(200)
	b.until(deadRows + ` === 23`)

	b.goTo("/queue/apps/shop/subscriptions/reader/messages/" + dead[0])
	b.see("Send 1", "The consumer refused it.", "Replayed")
}

func TestALivePageSaysWhenNoAnswerComes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	net := s.faultyNetwork()
	b := s.adminAt("/dispatch/map")
	b.see("No open rides")

	release := net.hold("GET /v1/dispatch/overview")
	b.see("Not up to date: Kerb hasn't answered since")
	release()
	b.seeNo("Not up to date")
}

func TestAThrottledLoadIsTriedAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	net := s.faultyNetwork()
	b := s.adminAt("/api")
	b.expectRefusals(503)

	net.throttle("GET /v1/auth/keys")
	b.goTo("/admin/keys")
	b.see("Create key")

	script := evaluate[string](b, `new URL(document.scripts[0].src).pathname`)
	net.throttle("GET " + script)
	fresh := s.visitor("/")
	fresh.expectRefusals(503)
	fresh.see("Log in")
	require.Nil(t, net.fault.Load(), "the script was refused once")
}
