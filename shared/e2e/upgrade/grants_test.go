package upgrade

import (
	"fmt"
	"net/http"
)

// refusesNarrowRights gives a key and a user rights in one city, and requires
// that the release, which knows nothing of places, gives them none.
func refusesNarrowRights(release, today version) {
	city := today.post(today.adminKey, "/v1/catalog/cities", `{"city_name": "Narrow", "currency": "EUR", "time_zone": "UTC"}`).CityID
	grants := fmt.Sprintf(`[{"scope": "catalog", "city_id": %d}, {"scope": "orders", "city_id": %[1]d}]`, city)
	key := today.post(today.adminKey, "/v1/auth/keys", `{"name": "narrow", "grants": %s}`, grants).Key
	user := today.post("", "/v1/auth/register", `{"username": "picker", "password": %q, "phone": "5550100", "id_card": "picker"}`, password).UserID
	today.call(today.adminKey, http.MethodPatch, fmt.Sprint("/v1/auth/users/", user), `{"grants": %s}`, grants)

	for _, token := range []string{key, today.login("picker", "console")} {
		for _, path := range []string{"/v1/catalog/orders", fmt.Sprintf("/v1/catalog/cities/%d/sales", city)} {
			today.get(token, path)
			release.api.As(token).Get(path).Expect(http.StatusForbidden)
		}
	}
}
