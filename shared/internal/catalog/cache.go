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
	// skipAfterFailure is how long reads go straight to MySQL once Redis has failed.
	skipAfterFailure = time.Second
	// pipelineKeys keeps a pipeline well within the client's own timeout.
	pipelineKeys   = 1_000
	timePerCommand = time.Millisecond
)

var errSkipping = errors.New("redis failed less than a second ago")

// cache is the catalog's part of Redis.
type cache struct {
	redis     redis.UniversalClient
	timeouts  *Timeouts
	skipUntil atomic.Int64 // Unix nanoseconds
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
	if c.skipping() {
		return reply{}, false, errSkipping
	}
	// The wait is short, and tying it to ctx would cost every read more than it could save.
	limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.timeouts.RedisRead)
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
	limited, cancel := context.WithTimeout(ctx, c.timeouts.RedisPipeline+time.Duration(pipe.Len())*timePerCommand)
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

func (c *cache) skipping() bool { return time.Now().UnixNano() < c.skipUntil.Load() }

// failed starts a rest, unless it was the caller who gave up or Redis only lacks the script.
func (c *cache) failed(ctx context.Context, err error) error {
	if ctx.Err() == nil && !lacksScript(err) {
		c.skipUntil.Store(time.Now().Add(skipAfterFailure).UnixNano())
	}
	return fmt.Errorf("redis: %w", err)
}

func lacksScript(err error) bool { return redis.HasErrorPrefix(err, "NOSCRIPT") }
