package auth

import (
	"context"
	"fmt"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// ProfileChange is what people may change about their own account.
type ProfileChange struct {
	Phone       *string `json:"phone,omitempty" maxLength:"32"`
	Email       *string `json:"email,omitempty" maxLength:"64" doc:"Empty removes it."`
	DisplayName *string `json:"display_name,omitempty" maxLength:"64"`
	Vehicle     *string `json:"vehicle,omitempty" maxLength:"128"`
}

func (c ProfileChange) applyTo(a *account) (err error) {
	if c.Phone != nil {
		if a.Phone, err = cleanPhone(*c.Phone); err != nil {
			return err
		}
	}
	if c.Email != nil {
		if a.Email, err = cleanEmail(*c.Email); err != nil {
			return err
		}
	}
	if c.DisplayName != nil {
		if a.DisplayName, err = cleanLabel("display_name", *c.DisplayName); err != nil {
			return err
		}
	}
	if c.Vehicle != nil {
		a.Vehicle, err = cleanLabel("vehicle", *c.Vehicle)
	}
	return err
}

func (s *Service) getMe(ctx context.Context, _ *httpapi.None) (*httpapi.Reply[User], error) {
	who := httpapi.Caller(ctx)
	a, err := accountByID(ctx, s.DB, who.UserID)
	if err != nil {
		return nil, err
	}
	a.Role = who.Role
	return httpapi.JSON(a.User, nil)
}

func (s *Service) updateMe(ctx context.Context, in *struct{ Body ProfileChange }) (*httpapi.Reply[User], error) {
	who := httpapi.Caller(ctx)
	var user User
	err := s.withAccount(ctx, who.UserID, func(tx *database.Tx, a *account) error {
		if err := in.Body.applyTo(a); err != nil {
			return err
		}
		if err := a.save(ctx, tx); err != nil {
			return err
		}
		user = a.User
		return s.Sessions.publishInfo(ctx, a)
	})
	user.Role = who.Role
	return httpapi.JSON(user, err)
}

// PasswordChange replaces the caller's password.
type PasswordChange struct {
	OldPassword string `json:"old_password" maxLength:"1024"`
	NewPassword string `json:"new_password" maxLength:"1024" doc:"8 to 256 characters."`
}

func (s *Service) changePassword(ctx context.Context, in *struct{ Body PasswordChange }) (*httpapi.None, error) {
	who := httpapi.Caller(ctx)
	wrong := problem.Forbidden("wrong_password", "this is not the account's password").At("old_password")
	checked, err := accountByID(ctx, s.DB, who.UserID)
	if err != nil {
		return nil, err
	}
	if err := s.checkPassword(ctx, checked, in.Body.OldPassword, wrong); err != nil {
		return nil, err
	}
	hash, err := hashPassword(ctx, "new_password", in.Body.NewPassword)
	if err != nil {
		return nil, err
	}
	return nil, s.withAccount(ctx, who.UserID, func(tx *database.Tx, a *account) error {
		if a.passwordHash != checked.passwordHash {
			return wrong
		}
		a.passwordHash = hash
		if err := a.save(ctx, tx); err != nil {
			return err
		}
		return s.endSessions(ctx, tx, a, func(session caller.Caller) bool { return session.SessionKey != who.SessionKey })
	})
}

// deleteMe erases the caller's details and frees their name and ID number.
// Past rides and orders keep only the user id.
func (s *Service) deleteMe(ctx context.Context, _ *httpapi.None) (*httpapi.None, error) {
	return nil, s.withAccount(ctx, httpapi.Caller(ctx).UserID, func(tx *database.Tx, a *account) error {
		if err := s.checkNothingOpen(ctx, tx, a); err != nil {
			return err
		}
		if err := keepAnAdmin(ctx, tx, a); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `
			UPDATE OBO_TABLE_USER SET u_name = NULL, name_key = NULL, id_card = NULL, email = NULL, phone = '',
				display_name = '', vehicle = '', password = ?, admin = FALSE, disabled = TRUE, deleted_at = UTC_TIMESTAMP(6)
			WHERE u_id = ?`, unusablePassword, a.UserID); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM auth_key WHERE created_by = ?`, a.UserID); err != nil {
			return err
		}
		if err := s.Apps.SetOwnerActive(ctx, tx, a.UserID, false); err != nil {
			return err
		}
		if err := s.Sessions.redis.Del(ctx, a.infoKey()).Err(); err != nil {
			return fmt.Errorf("erase a user's details: %w", err)
		}
		return s.endSessions(ctx, tx, a, everySession)
	})
}

func (s *Service) checkNothingOpen(ctx context.Context, tx *database.Tx, a *account) error {
	riding, err := s.Rides.HasOpenRide(ctx, tx, a.UserID)
	if err != nil {
		return err
	}
	if riding {
		return problem.Conflict("ride_open", "finish or cancel the open ride first")
	}
	ordering, err := s.Orders.HasOpenOrder(ctx, tx, a.UserID)
	if err != nil {
		return err
	}
	if ordering {
		return problem.Conflict("order_open", "collect or cancel the open orders first")
	}
	return nil
}
