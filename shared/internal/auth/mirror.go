package auth

import (
	"context"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// This file is how dispatch keeps its own fields in passenger and driver
// sessions. Each Redis call joins the caller's pipeline, and returns a function
// that gives its result once the pipeline has run. None of them renews a session
// or revives one that has ended. The scripts go by EVAL, because a pipeline
// can't fall back from EVALSHA.

// Find returns the role, user id and key of the accounts' passenger and driver
// sessions. A listed session may have expired.
func (s *Sessions) Find(ctx context.Context, q database.Querier, userIDs []int64) ([]caller.Caller, error) {
	in, args := database.In(userIDs)
	return database.Collect(ctx, q, func(row database.Row) (caller.Caller, error) {
		var who caller.Caller
		var id string
		err := row.Scan(&who.UserID, &who.Role, &id)
		who.SessionKey = sessionKey(who.Role, id)
		return who, err
	}, `SELECT user_id, role, session_id FROM auth_session WHERE user_id IN `+in+` AND role IN ('passenger', 'driver')`, args...)
}

// Read gives the holder of a session, with its hash, or nobody if it has ended.
func (s *Sessions) Read(ctx context.Context, pipe redis.Pipeliner, key string) func() caller.Caller {
	hash := pipe.HGetAll(ctx, key)
	return func() caller.Caller {
		switch {
		case len(hash.Val()) == 0:
			return caller.Caller{}
		case strings.HasPrefix(key, sessionKinds[caller.Driver].keyPrefix):
			return sessionCaller(caller.Driver, key, hash.Val())
		default:
			return sessionCaller(caller.Passenger, key, hash.Val())
		}
	}
}

// Peek is a cheaper Read. It gives the holder's user id and one field, or 0 if
// the session has ended.
func (s *Sessions) Peek(ctx context.Context, pipe redis.Pipeliner, key, field string) func() (int64, string) {
	values := pipe.HMGet(ctx, key, "user_id", field)
	return func() (int64, string) {
		id, _ := values.Val()[0].(string)
		value, _ := values.Val()[1].(string)
		userID, _ := strconv.ParseInt(id, 10, 64)
		return userID, value
	}
}

// swapScript changes fields and raises the hash's version, unless another swap
// came first.
//
//	KEYS[1]   the session hash
//	ARGV[1]   the version that was read; empty before the first swap
//	ARGV[2]   one more field that must not have changed
//	ARGV[3]   its value as it was read
//	ARGV[4…]  fields and values; an empty value deletes its field
//
// It returns 1 if it made the change.
var swapScript = redis.NewScript(`
local held = redis.call('HMGET', KEYS[1], 'ends_at', 'version', ARGV[2])
if not held[1] or (held[2] or '') ~= ARGV[1] or (held[3] or '') ~= ARGV[3] then return 0 end
redis.call('HINCRBY', KEYS[1], 'version', 1)
for i = 4, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i]) else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
return 1`)

// Swap sets fields, or deletes those with empty values, if the session is live
// and has seen no other Swap since it was read, nor a Set of the guarded field if
// one is named. It gives whether that was so.
func (s *Sessions) Swap(ctx context.Context, pipe redis.Pipeliner, read caller.Caller, guarded string, fields map[string]string) func() bool {
	args := []any{read.Session["version"], guarded, read.Session[guarded]}
	for name, value := range fields {
		args = append(args, name, value)
	}
	swapped := swapScript.Eval(ctx, pipe, []string{read.SessionKey}, args...)
	return func() bool { return swapped.Val() == int64(1) }
}

// setScript sets one field of a live session, whatever its version.
//
//	KEYS[1]  the session hash
//	ARGV     the field and its value
//
// It returns the version: 0 before the first swap, or if the session has ended.
var setScript = redis.NewScript(`
local held = redis.call('HMGET', KEYS[1], 'ends_at', 'version')
if held[1] then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
return held[2] or 0`)

// Set sets one field of a live session, and doesn't count as a Swap. It gives
// whether the session is still as the latest Swap before the read left it; with
// no such Swap, it is not.
func (s *Sessions) Set(ctx context.Context, pipe redis.Pipeliner, read caller.Caller, field, value string) func() bool {
	version := setScript.Eval(ctx, pipe, []string{read.SessionKey}, field, value)
	return func() bool { return version.Val() == read.Session["version"] }
}
