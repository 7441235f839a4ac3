package auth

import (
	"context"
	"slices"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

type userQuery struct {
	cursor.Params
	Q              string `query:"q" maxLength:"256" doc:"Part of a username, display name, phone or email."`
	Driver         string `query:"driver" enum:"true,false"`
	DriverApproved string `query:"driver_approved" enum:"true,false"`
}

func (s *Service) listUsers(ctx context.Context, in *userQuery) (*httpapi.Reply[cursor.Page[User]], error) {
	after, err := cursor.After[int64](in.Params)
	if err != nil {
		return nil, err
	}
	pattern := "%" + database.EscapeLike(nameKey(in.Q)) + "%"
	var where database.Conditions
	where.Add("u_id > ?", after)
	where.AddIf(in.Q != "", "name_key LIKE ? OR LOWER(display_name) LIKE ? OR phone LIKE ? OR LOWER(email) LIKE ?", pattern, pattern, pattern, pattern)
	where.AddIf(in.Driver != "", "driver = ?", yesNo(in.Driver == "true"))
	where.AddIf(in.DriverApproved != "", "driver_approved = ?", in.DriverApproved == "true")
	users, err := database.Collect(ctx, s.DB, func(row database.Row) (User, error) {
		a, err := scanAccount(row)
		return a.User, err
	}, selectAccounts+` AND `+where.SQL()+` ORDER BY u_id LIMIT ?`, where.Args(in.Limit+1)...)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(cursor.Cut(in.Params, users, func(u User) int64 { return u.UserID }))
}

// UserChange is what an admin may change about any account.
type UserChange struct {
	Disabled       *bool   `json:"disabled,omitempty" doc:"Disabling ends the account's sessions, and stops its keys and queue applications."`
	Admin          *bool   `json:"admin,omitempty"`
	Driver         *bool   `json:"driver,omitempty"`
	DriverApproved *bool   `json:"driver_approved,omitempty"`
	Password       *string `json:"password,omitempty" maxLength:"1024" doc:"Setting it ends the account's sessions."`
}

type userUpdate struct {
	UserID int64 `path:"user_id"`
	Body   UserChange
}

func (s *Service) updateUser(ctx context.Context, in *userUpdate) (*httpapi.Reply[User], error) {
	var hash string
	if in.Body.Password != nil {
		var err error
		if hash, err = hashPassword(ctx, "password", *in.Body.Password); err != nil {
			return nil, err
		}
	}
	var after account
	err := s.withAccount(ctx, in.UserID, func(tx *database.Tx, before *account) error {
		after = *before
		if hash != "" {
			after.passwordHash = hash
		}
		if err := in.Body.applyTo(&after, s.approvesDrivers()); err != nil {
			return err
		}
		if !after.Admin || after.Disabled {
			if err := keepAnAdmin(ctx, tx, before); err != nil {
				return err
			}
		}
		if err := after.save(ctx, tx); err != nil {
			return err
		}
		return s.enforce(ctx, tx, before, &after)
	})
	return httpapi.JSON(after.User, err)
}

func (c UserChange) applyTo(a *account, autoApprove bool) error {
	if c.Disabled != nil {
		a.Disabled = *c.Disabled
	}
	if c.Admin != nil {
		a.Admin = *c.Admin
	}
	if c.Driver != nil && *c.Driver != a.Driver {
		a.Driver, a.DriverApproved = *c.Driver, *c.Driver && autoApprove
	}
	if c.DriverApproved != nil {
		a.DriverApproved = *c.DriverApproved
	}
	if a.DriverApproved && !a.Driver {
		return problem.Invalid("driver_approved", "this account is not a driver's; set driver too")
	}
	return nil
}

// enforce makes an admin's change take effect on what the account has running.
func (s *Service) enforce(ctx context.Context, tx *database.Tx, before, after *account) error {
	if before.Disabled != after.Disabled {
		if err := s.Apps.SetOwnerActive(ctx, tx, after.UserID, !after.Disabled); err != nil {
			return err
		}
	}
	if after.Disabled {
		notifyRides(ctx, tx, s.Rides.AccountDisabled, caller.Caller{UserID: after.UserID})
	}
	sessions, err := s.Sessions.list(ctx, tx, after.UserID)
	if err != nil {
		return err
	}
	for _, session := range sessions {
		isDriving := session.Role == caller.Driver
		switch {
		case after.Disabled, before.passwordHash != after.passwordHash, isDriving && !after.Driver:
			err = s.endSession(ctx, tx, session)
		case isDriving:
			err = s.Sessions.setApproval(ctx, session, after.DriverApproved)
			if !after.DriverApproved {
				notifyRides(ctx, tx, s.Rides.ApprovalWithdrawn, session)
			}
		}
		if err != nil {
			return err
		}
	}
	return s.Sessions.publishInfo(ctx, after)
}

// keepAnAdmin refuses to let the last admin go. It locks every admin's row, so
// two admins can't remove each other at once.
func keepAnAdmin(ctx context.Context, tx *database.Tx, leaving *account) error {
	if !leaving.Admin || leaving.Disabled {
		return nil
	}
	admins, err := database.Collect(ctx, tx, database.Column[int64],
		`SELECT u_id FROM OBO_TABLE_USER WHERE admin = TRUE AND disabled = FALSE FOR UPDATE`)
	if err != nil {
		return err
	}
	if slices.Equal(admins, []int64{leaving.UserID}) {
		return problem.Conflict("last_admin", "this is the last admin; make another first")
	}
	return nil
}
