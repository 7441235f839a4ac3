package auth

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/platform/secret"
	"github.com/kerb/kerb/shared/internal/platform/settings"
)

// A console session may carry an admin's rights, so it is kept short.
const (
	consoleIdle = time.Hour
	consoleMax  = 12 * time.Hour
)

var errSessionExpired = problem.Unauthorized("session_expired", "this session has ended; log in again")

// sessionKind is how the sessions of one role are named.
type sessionKind struct{ tokenPrefix, keyPrefix string }

var sessionKinds = map[caller.Role]sessionKind{
	caller.Passenger: {"kerb_passenger_", "online-user-"},
	caller.Driver:    {"kerb_driver_", "online-driver-"},
	caller.Console:   {"kerb_console_", "online-console-"},
}

// sessionKey names a session's hash. The id is the digest of its token.
func sessionKey(role caller.Role, id string) string { return sessionKinds[role].keyPrefix + id }

// Sessions is the side of auth that every function needs: it says who is
// calling, and lets other domains reach sessions and profiles.
type Sessions struct {
	db        *database.DB
	redis     redis.UniversalClient
	idle, max time.Duration
}

// NewSessions returns the sessions kept on the given servers.
func NewSessions(db *database.DB, client redis.UniversalClient, s settings.Settings) *Sessions {
	return &Sessions{db: db, redis: client, idle: s.SessionIdle, max: s.SessionMax}
}

// Authenticate returns the holder of a session token or an admin's key. A
// passenger or driver costs one Redis round trip; a key needs only MySQL.
func (s *Sessions) Authenticate(ctx context.Context, token string) (caller.Caller, error) {
	if strings.HasPrefix(token, keyPrefix) {
		return s.authenticateKey(ctx, token)
	}
	for role, kind := range sessionKinds {
		if strings.HasPrefix(token, kind.tokenPrefix) {
			return s.authenticateSession(ctx, role, sessionKey(role, secret.Digest(token)))
		}
	}
	return caller.Caller{}, problem.Unauthorized("unauthenticated", "Authorization: not a token or key that this route knows")
}

// renewScript slides a session's expiry, never past its absolute end.
//
//	KEYS[1]  the session hash
//	ARGV[1]  the idle time, in milliseconds
//
// It returns the hash, which is empty if the session has ended.
var renewScript = redis.NewScript(`
local ends_at = redis.call('HGET', KEYS[1], 'ends_at')
if not ends_at then return {} end
local now = redis.call('TIME')
redis.call('PEXPIREAT', KEYS[1], math.min(now[1] * 1000 + math.floor(now[2] / 1000) + ARGV[1], tonumber(ends_at)))
return redis.call('HGETALL', KEYS[1])`)

func (s *Sessions) authenticateSession(ctx context.Context, role caller.Role, key string) (caller.Caller, error) {
	idle, _ := s.lifetimes(role)
	pairs, err := renewScript.Run(ctx, s.redis, []string{key}, idle.Milliseconds()).StringSlice()
	if err != nil {
		return caller.Caller{}, fmt.Errorf("renew session: %w", err)
	}
	if len(pairs) == 0 {
		return caller.Caller{}, errSessionExpired
	}
	fields := make(map[string]string, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		fields[pairs[i]] = pairs[i+1]
	}
	who := sessionCaller(role, key, fields)
	if role == caller.Console {
		return s.withRights(ctx, who)
	}
	return who, nil
}

func sessionCaller(role caller.Role, key string, fields map[string]string) caller.Caller {
	userID, _ := strconv.ParseInt(fields["user_id"], 10, 64)
	return caller.Caller{
		Role: role, UserID: userID, Username: fields["username"],
		SessionKey: key, Session: fields, DriverApproved: fields["driver_approved"] == "1",
	}
}

// withRights reads an admin's rights from MySQL at every call, so that no copy
// of them can be stale.
func (s *Sessions) withRights(ctx context.Context, who caller.Caller) (caller.Caller, error) {
	var admin, disabled bool
	err := s.db.QueryRowContext(ctx, `SELECT admin, disabled FROM OBO_TABLE_USER WHERE u_id = ?`, who.UserID).Scan(&admin, &disabled)
	switch {
	case err != nil:
		return caller.Caller{}, fmt.Errorf("read rights: %w", err)
	case disabled:
		return caller.Caller{}, errSessionExpired
	case admin:
		who.Scopes = []caller.Scope{caller.ScopeAdmin}
	}
	return who, nil
}

func (s *Sessions) lifetimes(role caller.Role) (idle, absolute time.Duration) {
	idle, absolute = s.idle, s.max
	if role == caller.Console {
		idle, absolute = min(idle, consoleIdle), min(absolute, consoleMax)
	}
	return min(idle, absolute), absolute
}

// createScript makes a session's hash. Its times come from Redis's clock, which
// is also the one that expires it.
//
//	KEYS[1]   the session hash
//	ARGV[1]   the idle time, in milliseconds
//	ARGV[2]   the absolute lifetime, in milliseconds
//	ARGV[3…]  fields and values
var createScript = redis.NewScript(`
local now = redis.call('TIME')
redis.call('HSET', KEYS[1], 'ends_at', now[1] * 1000 + math.floor(now[2] / 1000) + ARGV[2], unpack(ARGV, 3))
return redis.call('PEXPIRE', KEYS[1], ARGV[1])`)

// create starts a session. The caller holds the account's row lock.
func (s *Sessions) create(ctx context.Context, tx *database.Tx, account *account, role caller.Role) (string, caller.Caller, error) {
	token := secret.New(sessionKinds[role].tokenPrefix)
	id := secret.Digest(token)
	key := sessionKey(role, id)
	if _, err := tx.ExecContext(ctx, `INSERT INTO auth_session (user_id, role, session_id) VALUES (?, ?, ?)`, account.UserID, role, id); err != nil {
		return "", caller.Caller{}, err
	}

	fields := map[string]string{"user_id": strconv.FormatInt(account.UserID, 10), "username": account.Username}
	if role != caller.Console {
		fields["status"] = "idle"
	}
	if role == caller.Driver {
		fields["passenger"], fields["driver_approved"] = "NONE", flag(account.DriverApproved)
	}
	idle, absolute := s.lifetimes(role)
	args := []any{idle.Milliseconds(), absolute.Milliseconds()}
	for name, value := range fields {
		args = append(args, name, value)
	}
	if err := createScript.Run(ctx, s.redis, []string{key}, args...).Err(); err != nil {
		return "", caller.Caller{}, fmt.Errorf("create session: %w", err)
	}
	return token, sessionCaller(role, key, fields), nil
}

// list returns the sessions that an account may still have, newest first.
func (s *Sessions) list(ctx context.Context, tx *database.Tx, userID int64) ([]caller.Caller, error) {
	return database.Collect(ctx, tx, func(row database.Row) (caller.Caller, error) {
		who, id := caller.Caller{UserID: userID}, ""
		err := row.Scan(&who.Role, &id)
		who.SessionKey = sessionKey(who.Role, id)
		return who, err
	}, `SELECT role, session_id FROM auth_session WHERE user_id = ? ORDER BY created_at DESC`, userID)
}

// end revokes a session. If Redis doesn't confirm it, the transaction fails and
// the session stays listed for the next attempt.
func (s *Sessions) end(ctx context.Context, tx *database.Tx, session caller.Caller) error {
	if err := s.redis.Del(ctx, session.SessionKey).Err(); err != nil {
		return fmt.Errorf("end session: %w", err)
	}
	id := strings.TrimPrefix(session.SessionKey, sessionKinds[session.Role].keyPrefix)
	_, err := tx.ExecContext(ctx, `DELETE FROM auth_session WHERE user_id = ? AND role = ? AND session_id = ?`, session.UserID, session.Role, id)
	return err
}

// approveScript sets a live driver session's approval, and revives no other.
//
//	KEYS[1]  the session hash
//	ARGV[1]  "1" or "0"
var approveScript = redis.NewScript(`
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'driver_approved', ARGV[1]) end
return 0`)

func (s *Sessions) setApproval(ctx context.Context, session caller.Caller, approved bool) error {
	if err := approveScript.Run(ctx, s.redis, []string{session.SessionKey}, flag(approved)).Err(); err != nil {
		return fmt.Errorf("set a session's approval: %w", err)
	}
	return nil
}

func flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

// MayHaveScopes reports whether a token has the form of a key or a console
// session's. A public route that shows staff more asks this first, and so
// spares passengers and drivers the trip to Redis.
func (s *Sessions) MayHaveScopes(token string) bool {
	return strings.HasPrefix(token, keyPrefix) || strings.HasPrefix(token, sessionKinds[caller.Console].tokenPrefix)
}
