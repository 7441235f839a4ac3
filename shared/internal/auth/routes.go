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

	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /register", "register", "Make an account").Creating(), s.register)
	httpapi.Handle(api, httpapi.For(caller.Anyone, "POST /login", "login", "Start a session in one role"), s.login)
	httpapi.Handle(api, httpapi.For(people, "POST /logout", "logout", "End this session"), s.logout)

	httpapi.Handle(api, httpapi.For(people, "GET /me", "get-me", "Read your account"), s.getMe)
	httpapi.Handle(api, httpapi.For(people, "PATCH /me", "update-me", "Change your details"), s.updateMe)
	httpapi.Handle(api, httpapi.For(people, "DELETE /me", "delete-me", "Erase your account"), s.deleteMe)
	httpapi.Handle(api, httpapi.For(people, "POST /password", "change-password", "Change your password and end your other sessions"), s.changePassword)

	httpapi.Handle(api, httpapi.For(caller.Admins, "GET /users", "list-users", "Find accounts"), s.listUsers)
	httpapi.Handle(api, httpapi.For(caller.Admins, "PATCH /users/{user_id}", "update-user", "Change an account's rights or password, with immediate effect"), s.updateUser)

	httpapi.Handle(api, httpapi.For(caller.Admins, "POST /keys", "create-key", "Make a key for a program").Creating(), s.createKey)
	httpapi.Handle(api, httpapi.For(caller.Admins, "GET /keys", "list-keys", "List keys"), s.listKeys)
	httpapi.Handle(api, httpapi.For(caller.Admins, "DELETE /keys/{id}", "delete-key", "Revoke a key"), s.deleteKey)
	return api
}
