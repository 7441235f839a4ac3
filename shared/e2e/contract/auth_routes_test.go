package contract

import (
	"strconv"

	"github.com/stretchr/testify/require"
)

var authRoutes = []route{
	{operation: "GET /health", rule: everyone},
	{operation: "POST /register", rule: everyone, body: `{"username": "u$n", "password": "a password", "phone": "5550100", "id_card": "$n"}`},
	{operation: "POST /login", rule: everyone, body: `{"username": "admin", "password": "` + adminPassword + `", "role": "console"}`},
	{operation: "GET /me", rule: people},
	{operation: "PATCH /me", rule: people, body: `{"display_name": "A name"}`},
	{operation: "GET /sessions", rule: people},
	{operation: "DELETE /sessions/{id}", rule: may(adminConsole, adminRiding).hiddenFrom(passenger, otherPassenger, driver, otherDriver, owner, otherOwner), url: "/sessions/$session"},
	{operation: "GET /me/export", rule: people},
	{operation: "GET /users/{user_id}/export", rule: admins, url: "/users/$leaver/export"},
	{operation: "GET /guests", rule: admins, url: "/guests?phone=5550100"},
	{operation: "DELETE /users/{user_id}", rule: admins, url: "/users/$leaver"},
	{operation: "POST /password", rule: people.as(adminConsole), body: `{"old_password": "` + adminPassword + `", "new_password": "` + adminPassword + `"}`},
	{operation: "POST /logout", rule: people.as(otherDriver)},
	{operation: "DELETE /me", rule: people},
}

func (s *scene) addPeople() {
	for who, role := range map[persona]string{
		passenger: "passenger", otherPassenger: "passenger", driver: "driver", otherDriver: "driver",
		owner: "console", otherOwner: "console", "leaver": "console",
	} {
		members, err := s.stack.Enrol(s.t.Context(), role, 1)
		require.NoError(s.t, err)
		s.tokens[who], s.values[string(who)] = members[0].Token, strconv.FormatInt(members[0].UserID, 10)
	}
	for who, role := range map[persona]string{adminConsole: "console", adminRiding: "passenger"} {
		s.tokens[who] = s.must(nobody, "POST /v1/auth/login", `{"username": "admin", "password": "`+adminPassword+`", "role": "`+role+`"}`, "token")
	}
	s.must(nobody, "POST /v1/auth/login", `{"username": "admin", "password": "`+adminPassword+`", "role": "console"}`)
	s.values["session"] = s.must(adminConsole, "GET /v1/auth/sessions", "", "items", "0", "id")
	s.tokens[catalogKey] = s.must(adminKey, "POST /v1/auth/keys", `{"name": "shop", "scopes": ["catalog"]}`, "key")
	s.tokens[ordersKey] = s.must(adminKey, "POST /v1/auth/keys", `{"name": "till", "scopes": ["orders"]}`, "key")
	s.values["spareKey"] = s.must(adminKey, "POST /v1/auth/keys", `{"name": "spare", "scopes": ["orders"]}`, "id")
}
