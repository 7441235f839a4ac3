package catalog

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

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

// put writes the entries as of a revision, in one pipeline.
func (c *cache) put(ctx context.Context, revision int64, entries []entry) error {
	if len(entries) == 0 {
		return nil
	}
	queue := func(pipe redis.Pipeliner) {
		for _, e := range entries {
			putScript.EvalSha(ctx, pipe, []string{e.key, guardKey(e.key)}, append([]any{revision, e.command}, e.args...)...)
		}
	}
	err := c.pipeline(ctx, queue)
	if !lacksScript(err) {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, c.timeouts.RedisPipeline)
	defer cancel()
	if err := putScript.Load(limited, c.redis).Err(); err != nil {
		return c.failed(ctx, err)
	}
	return c.pipeline(ctx, queue)
}

// An batchWriter sends entries a pipeline at a time, so that few are in memory at once.
type batchWriter struct {
	cache    *cache
	revision int64
	waiting  []entry
}

func (o *batchWriter) add(ctx context.Context, entries ...entry) error {
	if o.waiting = append(o.waiting, entries...); len(o.waiting) < pipelineKeys {
		return nil
	}
	return o.flush(ctx)
}

func (o *batchWriter) flush(ctx context.Context) error {
	err := o.cache.put(ctx, o.revision, o.waiting)
	o.waiting = slices.Delete(o.waiting, 0, len(o.waiting))
	return err
}
