package browser

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestRegisteringAndChangingThePassword(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.visitor("/")
	b.expectRefusals(401, 403, 409, 422)

	b.click("Create an account", "Create account")
	b.seeErrorBeside("Username", "Fill this in.")
	b.fill("Username", "Admin")
	b.fill("Password", password)
	b.fill("Phone", "call me")
	b.click("Create account")
	b.seeErrorBeside("Phone", "5 to 15 digits")
	b.fill("Phone", "555 0100")
	b.click("Create account")
	b.seeErrorBeside("Username", "taken")
	b.fill("Username", "shopkeeper")
	b.click("Create account")
	b.see("Welcome, shopkeeper")
	b.seeNo("Admin keys")

	b.open("/admin/users")
	b.see("You don't have the rights for this page")

	b.click("shopkeeper")
	b.fill("Current password", "a guess")
	b.fill("New password", "another password")
	b.click("Change password")
	b.seeErrorBeside("Current password", "not the account's password")
	b.fill("Current password", password)
	b.click("Change password")
	b.see("Password changed.")

	token := evaluate[string](b, `localStorage.getItem("kerb.token")`)
	b.click("Log out")
	b.fill("Username", "shopkeeper")
	s.admin.As(token).Get("/v1/auth/me").Expect(401)
	b.fill("Password", password)
	b.click("Log in")
	b.see("The username or the password is wrong")
	b.fill("Password", "another password")
	b.click("Log in")
	b.see("Welcome, shopkeeper")
}

func TestAnExpiredLoginReturnsToTheSamePage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.register("shopper", "passenger", object{})
	b := s.adminAt("/admin/keys")
	b.expectRefusals(401)
	b.click("Users")
	b.fill("Search users", "shop")
	b.until(`document.querySelectorAll("tbody tr").length === 1`)

	s.RedisServer.Flush(t)
	b.click("Disable", "Disable")
	b.see("Your login has expired")
	b.logIn("admin")
	b.see("shopper")
	b.seeNo("Disabled")
	require.Equal(t, "/admin/users?q=shop", b.address())

	evaluate[any](b, "history.back()")
	b.see("Create key")
	require.Equal(t, "Admin keys · Kerb", evaluate[string](b, "document.title"))
}

func TestAKeyIsShownOnceAndRevokedOnlyAfterAsking(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.adminAt("/admin/keys")

	b.click("Create key")
	b.fill("Name", "nightly")
	b.click("Create key")
	b.see("Add a grant, or choose Admin.")
	b.click("Admin", "Create key")
	shown := b.copyables()
	key, command := shown[0], shown[1]
	require.Contains(t, paste(t, command), `"username":"admin"`)
	b.click("Done")
	b.seeNo(key)

	b.clickIn("nightly", "Revoke")
	b.click("Cancel")
	s.admin.As(key).Get("/v1/auth/users").Expect(200)
	b.clickIn("nightly", "Revoke")
	b.click("Revoke")
	b.seeNo("nightly")
	s.admin.As(key).Get("/v1/auth/users").Expect(401)
}

func TestAnAdminApprovesADriver(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	driver := s.register("cabbie", "driver", object{"driver": true, "vehicle": "Grey saloon"})
	approved := func() bool {
		return testenv.Decode[struct {
			Approved bool `json:"driver_approved"`
		}](driver.Get("/v1/auth/me")).Approved
	}
	driver.Put("/v1/dispatch/location", object{"lat": 31.23, "lon": 121.47})
	driver.Put("/v1/dispatch/status", object{"status": "ready"}).Expect(403)

	b := s.adminAt("/")
	b.click("Drivers")
	b.see("Grey saloon", "No approved drivers")
	b.clickIn("cabbie", "Approve")
	b.see("Nothing is waiting")
	require.True(t, approved())

	b.click("Live map")
	b.see("Nobody is out")
	driver.Put("/v1/dispatch/status", object{"status": "ready"}).Expect(200)
	driver.Put("/v1/dispatch/location", object{"lat": 31.23, "lon": 121.47}).Expect(200)
	b.until(`document.querySelector(".map .driver.good")?.textContent === "cabbie · Ready"`)

	b.click("Drivers", "Suspend")
	b.fill("Why", "Ran a red light")
	b.click("Suspend")
	b.see("No approved drivers", "Nothing is waiting", "Suspended by admin", "Ran a red light")
	require.False(t, approved())

	b.click("Lift suspension", "Lift suspension")
	b.see("May drive")
	require.True(t, approved())
}

// paste runs a command as a person would after copying it, and returns its output.
func paste(t *testing.T, command string) string {
	t.Helper()
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not on PATH")
	}
	output, err := exec.CommandContext(t.Context(), "sh", "-c", command+" --silent --fail --noproxy '*'").Output()
	require.NoError(t, err, command)
	return string(output)
}
