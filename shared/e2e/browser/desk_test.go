package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestADispatcherTakesACallAssignsItAndCorrectsItsFare(t *testing.T) {
	t.Parallel()
	s := newSite(t, "KERB_WAKE=off")
	driver, earlier := s.offerRide("Earlier")
	driver.Post("/v1/dispatch/rides/"+earlier+"/decline", nil).Expect(204)
	b := s.adminAt("/dispatch/desk")
	b.see("No driver", "No bookings")
	call := func() {
		b.fill("Caller's name", "Mrs Caller")
		b.fill("Phone", "+15550199")
		// Enter on the map picks its centre: first the pickup, then the drop-off.
		evaluate[any](b, `document.querySelector(".map > svg").focus()`)
		b.press("\r")
		b.press("\r")
	}

	call()
	b.click("Book")
	b.see("Looking for a driver for Mrs Caller")
	b.click("Assign")
	b.click("Send offer")
	b.see("The offer is on its way")
	offered := testenv.Decode[struct {
		Ride struct {
			ID string `json:"ride_id"`
		}
	}](driver.Get("/v1/dispatch/status")).Ride.ID
	require.NotEmpty(t, offered)

	call()
	evaluate[any](b, `document.querySelector("[name=pickup_at]").value = "`+time.Now().UTC().Add(20*time.Hour).Format("2006-01-02T15:04")+`"`)
	b.click("Book")
	b.see("Booked Mrs Caller", "Cancel booking")

	for _, step := range []string{"accept", "start"} {
		driver.Post("/v1/dispatch/rides/"+offered+"/"+step, nil).Expect(200)
	}
	driver.Post("/v1/dispatch/rides/"+offered+"/finish", object{"extras": []object{{"name": "Tunnel", "amount": "4"}}}).Expect(200)
	b.goTo("/dispatch/rides/" + offered)
	b.see("Assigned by staff", "Up to the minimum fare", "Tunnel", "Owes $9.00")
	b.click("Adjust")
	b.fill("Amount", "-1.50")
	b.fill("Reason", "Came late\r")
	b.see("Came late", "Owes $7.50")
	b.click("Ride reports")
	b.see("$7.50", "Download CSV")
}
