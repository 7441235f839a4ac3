package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// readTimeout is what a Redis that has stopped answering costs one read,
	// and restAfterFailure is how long reads then go straight to MySQL.
	readTimeout      = 250 * time.Millisecond
	restAfterFailure = time.Second
	// A pipeline gets pipelineTimeout, and timePerKey more for each key in it.
	pipelineTimeout = 500 * time.Millisecond
	timePerKey      = time.Millisecond
)

var errRedisResting = errors.New("redis failed less than a second ago")

// cache is the catalog's part of Redis.
type cache struct {
	redis     redis.UniversalClient
	restUntil atomic.Int64 // Unix nanoseconds
}

// A reply is the body of a successful read, ready to send.
type reply struct {
	cityID  int64
	expires *time.Time // the next sale or banner boundary that could change it
	etag    string
	body    []byte
}

// encode writes a line of "<city> <expiry in Unix microseconds, or 0> <etag>", then the body.
func (r reply) encode() []byte {
	var expires int64
	if r.expires != nil {
		expires = r.expires.UnixMicro()
	}
	return fmt.Appendf(nil, "%d %d %s\n%s", r.cityID, expires, r.etag, r.body)
}

func decodeReply(value []byte) (r reply, ok bool) {
	head, body, hasBody := bytes.Cut(value, []byte("\n"))
	cityText, head, _ := bytes.Cut(head, []byte(" "))
	expiresText, etag, _ := bytes.Cut(head, []byte(" "))
	cityID, cityErr := strconv.ParseInt(string(cityText), 10, 64)
	expires, expiresErr := strconv.ParseInt(string(expiresText), 10, 64)
	r = reply{cityID: cityID, etag: string(etag), body: body}
	if expires != 0 {
		r.expires = new(time.UnixMicro(expires))
	}
	return r, hasBody && cityErr == nil && expiresErr == nil
}

func (r reply) expiredAt(now time.Time) bool { return r.expires != nil && !now.Before(*r.expires) }

// reply returns the reply under key. An error means that Redis is out of reach.
func (c *cache) reply(ctx context.Context, key string) (r reply, found bool, err error) {
	if c.resting() {
		return reply{}, false, errRedisResting
	}
	limited, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	value, err := c.redis.Get(limited, key).Bytes()
	if isMiss(err) {
		return reply{}, false, nil
	}
	if err != nil {
		return reply{}, false, c.failed(ctx, err)
	}
	r, found = decodeReply(value)
	return r, found, nil
}

// pipeline sends the commands that queue adds. A missing key is no error.
func (c *cache) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	pipe := c.redis.Pipeline()
	queue(pipe)
	limited, cancel := context.WithTimeout(ctx, pipelineTimeout+time.Duration(pipe.Len())*timePerKey)
	defer cancel()
	commands, err := pipe.Exec(limited)
	if err != nil && !isMiss(err) {
		return c.failed(ctx, err)
	}
	for _, command := range commands {
		if err := command.Err(); err != nil && !isMiss(err) {
			return c.failed(ctx, err)
		}
	}
	return nil
}

// isMiss also counts a key that someone has replaced with another type: a refill mends that too.
func isMiss(err error) bool {
	return errors.Is(err, redis.Nil) || redis.HasErrorPrefix(err, "WRONGTYPE")
}

func (c *cache) resting() bool { return time.Now().UnixNano() < c.restUntil.Load() }

// failed starts a rest, unless it was the caller who gave up or Redis only lacks the script.
func (c *cache) failed(ctx context.Context, err error) error {
	if ctx.Err() == nil && !lacksScript(err) {
		c.restUntil.Store(time.Now().Add(restAfterFailure).UnixNano())
	}
	return fmt.Errorf("redis: %w", err)
}

func lacksScript(err error) bool { return redis.HasErrorPrefix(err, "NOSCRIPT") }

// An entry is the whole content of one key.
type entry struct {
	key     string
	command string
	args    []any
}

func stringEntry(key string, value []byte) entry { return entry{key, "SET", []any{value}} }

// hashEntry takes fields and values in turn.
func hashEntry(key string, pairs ...string) entry {
	e := entry{key: key, command: "HSET"}
	for _, text := range pairs {
		e.args = append(e.args, text)
	}
	return e
}

// zsetEntry makes each item a member, as JSON.
func zsetEntry[T any](key string, items []T, member func(T) (score int, json []byte)) entry {
	e := entry{key: key, command: "ZADD"}
	for _, item := range items {
		score, json := member(item)
		e.args = append(e.args, score, json)
	}
	return e
}

// emptyEntry is a key that rightly doesn't exist, as Redis has no empty hash or set.
func emptyEntry(key string) entry { return entry{key: key, command: "EMPTY"} }

// goneEntries removes the keys of something deleted.
func goneEntries(keys []string) []entry {
	entries := make([]entry, len(keys))
	for i, key := range keys {
		entries[i] = entry{key: key, command: "GONE"}
	}
	return entries
}

// putScript replaces a key, unless a later revision has written it. Projections
// take turns under their city's lock, but one that timed out may still arrive.
//
//	KEYS[1]  the key
//	KEYS[2]  its guard: the revision that wrote it, negated if the key is rightly absent
//	ARGV[1]  the revision
//	ARGV[2]  SET, HSET or ZADD, followed by its arguments; EMPTY; or GONE, whose guard lasts an hour
var putScript = redis.NewScript(`
if math.abs(tonumber(redis.call('GET', KEYS[2])) or 0) > tonumber(ARGV[1]) then
  return 0
end
redis.call('DEL', KEYS[1])
if #ARGV > 2 then
  redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
  redis.call('SET', KEYS[2], ARGV[1])
elseif ARGV[2] == 'GONE' then
  redis.call('SET', KEYS[2], '-' .. ARGV[1], 'EX', 3600)
else
  redis.call('SET', KEYS[2], '-' .. ARGV[1])
end
return 1`)

// put writes the entries as of a revision.
func (c *cache) put(ctx context.Context, revision int64, entries []entry) error {
	queue := func(pipe redis.Pipeliner) {
		for _, e := range entries {
			putScript.EvalSha(ctx, pipe, []string{e.key, guardKey(e.key)}, append([]any{revision, e.command}, e.args...)...)
		}
	}
	err := c.pipeline(ctx, queue)
	if !lacksScript(err) {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, pipelineTimeout)
	defer cancel()
	if err := putScript.Load(limited, c.redis).Err(); err != nil {
		return c.failed(ctx, err)
	}
	return c.pipeline(ctx, queue)
}
