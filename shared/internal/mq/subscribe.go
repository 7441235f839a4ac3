package mq

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"github.com/kerb/kerb/shared/internal/mq/breaker"
	"github.com/kerb/kerb/shared/internal/mq/receipt"
	"github.com/kerb/kerb/shared/internal/mq/webhook"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// SubscriptionSettings are the fields of a subscription that may change.
type SubscriptionSettings struct {
	URL                *string             `json:"url,omitempty" maxLength:"2048" doc:"Where the modes push and webhook post to."`
	AckTimeoutSeconds  *int                `json:"ack_timeout_seconds,omitempty" minimum:"1" maximum:"43200" doc:"Default 30."`
	MaxRedeliveries    *int                `json:"max_redeliveries,omitempty" minimum:"0" maximum:"3" doc:"Default 3."`
	RetryDelaysSeconds []int               `json:"retry_delays_seconds,omitempty" maxItems:"3" doc:"Default 60, 900, 10800 for webhook, else 0, 0, 0. A shorter list repeats its last."`
	MaxConcurrency     *int                `json:"max_concurrency,omitempty" minimum:"1" maximum:"256" doc:"The most POSTs at once. Default 16."`
	Filter             map[string][]string `json:"filter,omitempty" doc:"A message must have each attribute, with one of its values. {} lets all through."`
	Paused             *bool               `json:"paused,omitempty" doc:"false also lifts any hold."`
}

// SubscriptionRequest asks for a subscription.
type SubscriptionRequest struct {
	Name  string `json:"name" pattern:"^[a-z0-9][a-z0-9._-]{0,63}$" patternDescription:"1 to 64 of a-z 0-9 . _ -, starting with a letter or digit"`
	Topic string `json:"topic" pattern:"^[a-z0-9._-]{1,64}/[a-z0-9._-]{1,64}$" patternDescription:"app/topic"`
	Mode  mode   `json:"mode" enum:"push,webhook,pull"`
	SubscriptionSettings
}

// Secret signs a subscription's pushes.
type Secret struct {
	Secret string `json:"secret" doc:"Shown only now."`
}

func defaultSubscription(name string, m mode) *subscription {
	sub := &subscription{name: name, mode: m, ackTimeout: seconds(30), maxRedeliveries: 3, retryDelays: []int{0, 0, 0}, maxConcurrency: 16}
	if m == webhookMode {
		sub.retryDelays = []int{60, 900, 10800}
	}
	return sub
}

// configure applies the settings that are given, and checks the outcome.
func (sub *subscription) configure(settings SubscriptionSettings) error {
	sub.url = strings.TrimSpace(valueOr(settings.URL, sub.url))
	sub.maxRedeliveries = valueOr(settings.MaxRedeliveries, sub.maxRedeliveries)
	sub.maxConcurrency = valueOr(settings.MaxConcurrency, sub.maxConcurrency)
	sub.paused = valueOr(settings.Paused, sub.paused)
	if settings.AckTimeoutSeconds != nil {
		sub.ackTimeout = seconds(*settings.AckTimeoutSeconds)
	}
	if settings.RetryDelaysSeconds != nil {
		sub.retryDelays = settings.RetryDelaysSeconds
	}
	if settings.Filter != nil {
		sub.filter = url.Values(settings.Filter)
	}

	if sub.mode == pullMode && sub.url != "" {
		return problem.Invalid("url", "a subscription in pull mode has none")
	}
	if err := webhook.CheckURL(sub.url); sub.mode != pullMode && err != nil {
		return problem.Invalid("url", "%v", err)
	}
	for _, delay := range sub.retryDelays {
		if delay < 0 || delay > maxDelaySeconds {
			return problem.Invalid("retry_delays_seconds", "each must be from 0 to %d (7 days)", maxDelaySeconds)
		}
	}
	for name, values := range sub.filter {
		if len(values) == 0 {
			return problem.Invalid("filter", "%.64q needs at least one value", name)
		}
	}
	if fault := checkAttributes("filter", sub.filter); fault != nil {
		return fault
	}
	return nil
}

// settingColumns are the columns that settingValues fills.
const settingColumns = `url = ?, ack_timeout_seconds = ?, max_redeliveries = ?, retry_delays = ?, max_concurrency = ?,
	attribute_filter = ?, paused = ?, last_update_user_id = ?`

func (sub *subscription) settingValues(userID int64) []any {
	delays, _ := json.Marshal(sub.retryDelays) // Numbers always encode.
	return []any{sub.url, sub.ackTimeout.Seconds(), sub.maxRedeliveries, delays, sub.maxConcurrency, sub.filter.Encode(), sub.paused, userID}
}

func (s *Service) createSubscription(ctx context.Context, in *struct {
	AppPath
	Body SubscriptionRequest
},
) (*httpapi.Reply[Subscription], error) {
	secret := webhook.NewSecret()
	var created *subscription
	err := s.db.InTx(ctx, func(tx *database.Tx) error {
		consumer, err := lockUsableApp(ctx, tx, in.AppPath)
		if err != nil {
			return err
		}
		sub := defaultSubscription(in.Body.Name, in.Body.Mode)
		if err := sub.configure(in.Body.SubscriptionSettings); err != nil {
			return err
		}
		if err := checkRoom(ctx, tx, maxSubscriptionsPerApp, "an app may have %d subscriptions; delete one first",
			`SELECT COUNT(live_name) FROM mq_consumer_topic_relation WHERE consumer_id = ?`, consumer.AppID); err != nil {
			return err
		}
		producer, name, _ := strings.Cut(in.Body.Topic, "/")
		if err := invalidateRecipients(ctx, tx, producer); err != nil {
			return err
		}
		topic, err := findTopic(ctx, tx, producer, name, database.WaitForLock)
		if errors.Is(err, errNoTopic) {
			return errNoTopic.At("topic")
		}
		if err != nil {
			return err
		}
		state, err := initialState(ctx, tx, topic, consumer)
		if err != nil {
			return err
		}
		id, err := database.Insert(ctx, tx, `
			INSERT INTO mq_consumer_topic_relation SET `+settingColumns+`, create_user_id = ?, app_id = ?, topic_id = ?, topic_name = ?,
				consumer_row_id = ?, consumer_id = ?, name = ?, state = ?, mode = ?, receipt_key = ?, secret = ?`,
			append(sub.settingValues(actor(ctx)), actor(ctx), topic.AppID, topic.id, topic.Name,
				consumer.rowID, consumer.AppID, sub.name, state, sub.mode, []byte(receipt.NewKey()), secret)...)
		if database.IsDuplicate(err) {
			return problem.Conflict("name_taken", "the app has a subscription of this name already").At("name")
		}
		if err == nil {
			created, err = loadSubscription(ctx, tx, id)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	view := created.view()
	view.Secret = secret
	return httpapi.JSON(view, nil)
}

// updateSubscription lifts any hold when it is given a new URL or
// "paused": false.
func (s *Service) updateSubscription(ctx context.Context, in *struct {
	SubscriptionPath
	Body SubscriptionSettings
},
) (*httpapi.Reply[Subscription], error) {
	found, err := s.ownSubscription(ctx, in.SubscriptionPath)
	if err != nil {
		return nil, err
	}
	var sub *subscription
	err = s.db.InTx(ctx, func(tx *database.Tx) (err error) {
		if err := invalidateRecipients(ctx, tx, found.topic.app); err != nil {
			return err
		}
		if sub, err = reloadLocked(ctx, tx, found.id); err != nil {
			return err
		}
		before := *sub
		if err := sub.configure(in.Body); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE mq_consumer_topic_relation SET `+settingColumns+` WHERE subscription_id = ?`,
			append(sub.settingValues(actor(ctx)), sub.id)...); err != nil {
			return err
		}
		if resumed := !valueOr(in.Body.Paused, true); !resumed && sub.url == before.url {
			return nil
		}
		s.wakeAfterCommit(ctx, tx, 0)
		sub.breaker, sub.gone = breaker.State{}, sub.gone && sub.paused
		return saveHold(ctx, tx, sub, before.breaker.Tripped())
	})
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(s.describe(ctx, sub))
}

func (s *Service) deleteSubscription(ctx context.Context, in *SubscriptionPath) (*httpapi.None, error) {
	sub, err := s.ownSubscription(ctx, *in)
	if err != nil {
		return nil, err
	}
	return nil, s.db.InTx(ctx, func(tx *database.Tx) error {
		if err := invalidateRecipients(ctx, tx, sub.topic.app); err != nil {
			return err
		}
		return markDeleted(ctx, tx, "mq_consumer_topic_relation", `subscription_id = ?`, sub.id)
	})
}

func (s *Service) rotateSecret(ctx context.Context, in *SubscriptionPath) (*httpapi.Reply[Secret], error) {
	sub, err := s.ownSubscription(ctx, *in)
	if err != nil {
		return nil, err
	}
	secret := webhook.NewSecret()
	_, err = s.db.ExecContext(ctx, `
		UPDATE mq_consumer_topic_relation
		SET old_secret = secret, old_secret_end_time = NOW(6) + INTERVAL ? SECOND, secret = ?, last_update_user_id = ?
		WHERE subscription_id = ?`, secretOverlap.Seconds(), secret, actor(ctx), sub.id)
	return httpapi.JSON(Secret{secret}, err)
}
