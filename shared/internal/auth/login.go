package auth

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/platform/ratelimit"
	"github.com/kerb/kerb/shared/internal/platform/secret"
)

// maxConsoleSessions is how many an account keeps; one more ends the oldest.
const maxConsoleSessions = 100

var (
	logins = ratelimit.Limit{Name: "logins", Calls: 120, Per: time.Minute}
	// Guesses count for one name at one address, so that a stranger's can't lock
	// the owner out.
	guesses = ratelimit.Limit{Name: "wrong passwords", Calls: 10, Per: 15 * time.Minute}

	errBadCredentials = problem.Unauthorized("bad_credentials", "the username or the password is wrong")
)

// Credentials is a request for a session.
type Credentials struct {
	Username string      `json:"username" maxLength:"256"`
	Password string      `json:"password" maxLength:"1024"`
	Role     caller.Role `json:"role" enum:"passenger,driver,console"`
}

// Login is a new session.
type Login struct {
	Token     string `json:"token"`
	ExpiresIn int    `json:"expires_in" doc:"Seconds until the session ends if it is not used."`
	User      User   `json:"user"`
}

func (s *Service) login(ctx context.Context, in *struct{ Body Credentials }) (*httpapi.Reply[Login], error) {
	c := in.Body
	if err := s.Limiter.Require(ctx, logins, httpapi.Source(ctx)); err != nil {
		return nil, err
	}
	checked, err := accountByName(ctx, s.DB, c.Username)
	if errors.Is(err, errNoUser) {
		checked, err = &account{User: User{Username: c.Username}, passwordHash: unusablePassword}, nil
	}
	if err != nil {
		return nil, err
	}
	if err := s.checkPassword(ctx, checked, c.Password, errBadCredentials); err != nil {
		return nil, err
	}

	var login Login
	err = s.withAccount(ctx, checked.UserID, func(tx *database.Tx, a *account) (err error) {
		switch {
		case a.passwordHash != checked.passwordHash:
			return errBadCredentials
		case a.Disabled:
			return problem.Forbidden("account_disabled", "an admin has disabled this account")
		case c.Role == caller.Driver && !a.Driver:
			return problem.Forbidden("not_a_driver", "this account is not a driver's").At("role")
		}
		login, err = s.startSession(ctx, tx, a, c.Role)
		return err
	})
	if errors.Is(err, errNoUser) {
		err = errBadCredentials
	}
	return httpapi.JSON(login, err)
}

// checkPassword returns wrong unless the password is the account's. A guess is
// counted before it is checked, so that many at once can't pass the limit.
func (s *Service) checkPassword(ctx context.Context, a *account, password string, wrong error) error {
	guesser := secret.Digest(httpapi.Source(ctx) + " " + nameKey(a.Username))
	if err := s.Limiter.Require(ctx, guesses, guesser); err != nil {
		return err
	}
	matches, err := passwordMatches(ctx, a.passwordHash, password)
	if err != nil {
		return err
	}
	if !matches {
		return wrong
	}
	return s.Limiter.Reset(ctx, guesses, guesser)
}

func (s *Service) startSession(ctx context.Context, tx *database.Tx, a *account, role caller.Role) (Login, error) {
	room := 0 // How many older sessions of this role may stay.
	if role == caller.Console {
		room = maxConsoleSessions - 1
	}
	err := s.endSessions(ctx, tx, a, func(old caller.Caller) bool {
		if old.Role != role {
			return false
		}
		room--
		return room < 0
	})
	if err != nil {
		return Login{}, err
	}
	token, session, err := s.Sessions.create(ctx, tx, a, role)
	if err != nil {
		return Login{}, err
	}
	notifyRides(ctx, tx, s.Rides.SessionStarted, session)

	idle, _ := s.Sessions.lifetimes(role)
	login := Login{Token: token, ExpiresIn: int(math.Ceil(idle.Seconds())), User: a.User}
	login.User.Role = role
	return login, s.Sessions.publishInfo(ctx, a)
}

func (s *Service) logout(ctx context.Context, _ *httpapi.None) (*httpapi.None, error) {
	who := httpapi.Caller(ctx)
	return nil, s.withAccount(ctx, who.UserID, func(tx *database.Tx, _ *account) error {
		return s.endSession(ctx, tx, who)
	})
}

// endSessions ends those of a locked account's sessions that match. It offers
// them newest first.
func (s *Service) endSessions(ctx context.Context, tx *database.Tx, a *account, matches func(caller.Caller) bool) error {
	sessions, err := s.Sessions.list(ctx, tx, a.UserID)
	if err != nil {
		return err
	}
	for _, session := range sessions {
		if !matches(session) {
			continue
		}
		if err := s.endSession(ctx, tx, session); err != nil {
			return err
		}
	}
	return nil
}

func everySession(caller.Caller) bool { return true }

func (s *Service) endSession(ctx context.Context, tx *database.Tx, session caller.Caller) error {
	notifyRides(ctx, tx, s.Rides.SessionEnded, session)
	return s.Sessions.end(ctx, tx, session)
}

func notifyRides(ctx context.Context, tx *database.Tx, notice func(context.Context, caller.Caller) error, session caller.Caller) {
	if session.Role == caller.Console {
		return
	}
	tx.AfterCommit(func() {
		if err := notice(ctx, session); err != nil {
			slog.WarnContext(ctx, "dispatch missed a change of session or account", "user_id", session.UserID, "error", err)
		}
	})
}
