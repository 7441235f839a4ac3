package auth

import (
	"net/http"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// Handler serves /v1/auth.
func (s *Service) Handler() http.Handler {
	api := httpapi.New(httpapi.Config{Part: "auth", Authenticator: s.Sessions, DB: s.DB, Redis: s.Sessions.redis})
	people := caller.Roles(caller.Passenger, caller.Driver, caller.Console)

	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST /register", ID: "register", Allow: caller.Anyone, Status: http.StatusCreated,
		Summary: "Make an account",
	}, s.register)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST /login", ID: "login", Allow: caller.Anyone,
		Summary: "Start a session in one role",
	}, s.login)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST /logout", ID: "logout", Allow: people,
		Summary: "End this session",
	}, s.logout)

	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET /me", ID: "get-me", Allow: people,
		Summary: "Read your account",
	}, s.getMe)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "PATCH /me", ID: "update-me", Allow: people,
		Summary: "Change your details",
	}, s.updateMe)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "DELETE /me", ID: "delete-me", Allow: people,
		Summary: "Erase your account",
	}, s.deleteMe)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST /password", ID: "change-password", Allow: people,
		Summary: "Change your password and end your other sessions",
	}, s.changePassword)

	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET /users", ID: "list-users", Allow: caller.Admins,
		Summary: "Find accounts",
	}, s.listUsers)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "PATCH /users/{user_id}", ID: "update-user", Allow: caller.Admins,
		Summary: "Change an account's rights or password, with immediate effect",
	}, s.updateUser)

	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST /keys", ID: "create-key", Allow: caller.Admins, Status: http.StatusCreated,
		Summary: "Make a key for a program",
	}, s.createKey)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET /keys", ID: "list-keys", Allow: caller.Admins,
		Summary: "List keys",
	}, s.listKeys)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "DELETE /keys/{id}", ID: "delete-key", Allow: caller.Admins,
		Summary: "Revoke a key",
	}, s.deleteKey)
	return api
}
