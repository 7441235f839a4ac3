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

	s.staffRoutes(api)
	return api
}
