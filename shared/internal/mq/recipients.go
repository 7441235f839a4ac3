package mq

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"net/url"
	"slices"
	"sync"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// audience is a topic and its approved subscriptions.
type audience struct {
	topic     topicRef
	listeners []listener
}

// listener is what publishing needs to know of a subscription.
type listener struct {
	id       int64
	consumer string
	filter   url.Values
	// pushed says whether a worker should wake for its messages.
	pushed bool
}

// wants reports whether each attribute of the filter has one of its values.
func (l listener) wants(d *draft) bool {
	for name, values := range l.filter {
		if !d.attributes.Has(name) || !slices.Contains(values, d.attributes.Get(name)) {
			return false
		}
	}
	return true
}

// findAudience takes no lock. A result that slips in behind a subscription's
// deletion is swept with the others.
func findAudience(ctx context.Context, q database.Querier, app, name string) (to audience, found bool, err error) {
	if !isName(name) {
		return audience{}, false, nil
	}
	to.topic = topicRef{app: app, name: name}
	err = database.Each(ctx, q, func(row database.Row) error {
		var (
			id               sql.Null[int64]
			consumer, filter sql.Null[string]
			pushed           sql.Null[bool]
		)
		if err := row.Scan(&to.topic.id, &id, &consumer, &filter, &pushed); err != nil || !id.Valid {
			return err
		}
		to.listeners = append(to.listeners, listener{id.V, consumer.V, decodeAttributes(filter.V), pushed.V})
		return nil
	}, `SELECT t.topic_id, r.subscription_id, r.consumer_id, r.attribute_filter, r.mode <> 'pull' AND NOT r.paused
		FROM mq_topic_info t
		LEFT JOIN mq_consumer_topic_relation r ON r.topic_id = t.topic_id AND r.status = 'A' AND r.state = 'approved'
		WHERE t.app_id = ? AND t.live_name = ? AND t.table_state = 'ready'`, app, name)
	return to, to.topic.id != 0, err
}

// maxCachedAudiences is how many topics' audiences a process remembers.
const maxCachedAudiences = 256

// audienceCache spares a publisher the costliest of its statements, and is never
// stale: checking an app's key reads the app's revision, and an entry serves
// only the revision that was read before it.
type audienceCache struct {
	mu      sync.Mutex
	entries map[audienceKey]audience
}

type audienceKey struct {
	path     TopicPath
	revision int64
}

func (c *audienceCache) find(ctx context.Context, q database.Querier, who caller.Caller, path TopicPath) (audience, bool, error) {
	if who.Role != caller.App || who.AppID != path.AppID {
		return findAudience(ctx, q, path.AppID, path.Topic)
	}
	key := audienceKey{path, keyCheckOf(ctx).revision}
	c.mu.Lock()
	to, found := c.entries[key]
	c.mu.Unlock()
	if found {
		return to, true, nil
	}
	to, found, err := findAudience(ctx, q, path.AppID, path.Topic)
	if err != nil || !found {
		return to, found, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil || len(c.entries) == maxCachedAudiences {
		c.entries = map[audienceKey]audience{}
	}
	c.entries[key] = to
	return to, true, nil
}

// reviseAudiences belongs in every transaction that changes what findAudience
// gives for a topic of these apps. It locks them, so call it before locking a topic.
func reviseAudiences(ctx context.Context, tx *database.Tx, apps ...string) error {
	list, names := database.In(apps)
	_, err := tx.ExecContext(ctx, `UPDATE mq_registed_app SET revision = ?, last_update_time = last_update_time WHERE live_name IN `+list,
		append([]any{newRevision()}, names...)...)
	return err
}

// newRevision is random so that it also differs from that of a deleted app with
// the same name.
func newRevision() int64 { return rand.Int64() }
