package auth

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/audit"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// AuditLog is what auth needs from the audit log, whose route it also serves.
type AuditLog interface {
	audit.Log
	Routes(api *httpapi.API)
}

func (s *Service) staffRoutes(api *httpapi.API) {
	peopleStaff, atConsole := caller.Staff(caller.ScopePeople), caller.Roles(caller.Console)

	httpapi.Handle(api, httpapi.For(peopleStaff, "GET /users", "list-users", "Find accounts"), s.listUsers)
	httpapi.Handle(api, httpapi.For(peopleStaff, "GET /users/{user_id}", "get-user", "Read an account"), s.getUser)
	httpapi.Handle(api, httpapi.For(peopleStaff, "PATCH /users/{user_id}", "update-user", "Change an account's rights or password, with immediate effect"), s.updateUser)

	httpapi.Handle(api, httpapi.For(caller.Admins, "POST /keys", "create-key", "Make a key for a program").Creating(), s.createKey)
	httpapi.Handle(api, httpapi.For(caller.Admins, "GET /keys", "list-keys", "List keys"), s.listKeys)
	httpapi.Handle(api, httpapi.For(caller.Admins, "DELETE /keys/{id}", "delete-key", "Revoke a key"), s.deleteKey)

	httpapi.Handle(api, httpapi.For(atConsole, "POST /totp", "begin-totp", "Begin to set up or replace your authenticator app"), s.beginTOTP)
	httpapi.Handle(api, httpapi.For(atConsole, "POST /totp/confirm", "confirm-totp", "Finish setting it up, and get recovery codes"), s.confirmTOTP)
	httpapi.Handle(api, httpapi.For(atConsole, "DELETE /totp", "delete-totp", "Remove your second factor"), s.deleteTOTP)
	httpapi.Handle(api, httpapi.For(caller.Admins, "DELETE /users/{user_id}/totp", "delete-user-totp", "Remove the second factor of someone who has lost it"), s.deleteUserTOTP)

	s.Audit.Routes(api)
}

// personalFields are the fields of a User whose values the audit log must not hold.
var personalFields = []string{"username", "display_name", "phone", "email", "id_card", "vehicle", "plate", "note"}

// auditUser records a change to an account. after is nil once it is erased.
func (s *Service) auditUser(ctx context.Context, tx *database.Tx, action string, before, after *account) error {
	// The log hides a password's hash, and shows only that it changed.
	type view struct {
		User
		Password string `json:"password"`
	}
	entry := audit.Entry{Action: action, Entity: audit.Entity("user", before.UserID), Hide: personalFields}
	entry.Before = view{before.staffView(), before.passwordHash}
	if after != nil {
		entry.After = view{after.staffView(), after.passwordHash}
	}
	return s.Audit.Record(ctx, tx, entry)
}
