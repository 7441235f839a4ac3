// Package redisconn opens Redis so that an outage costs a caller little time.
// Every failure but redis.Nil is a *remote.Error that names the command.
package redisconn

import (
	"errors"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

func init() {
	// The client logs plain lines about errors that it also returns.
	logging.Disable()
}

// Open prepares a client for a URL, which ends in ?cluster=on for a cluster.
// Nothing connects until the first command.
func Open(url string) (redis.UniversalClient, error) {
	url, cluster := strings.CutSuffix(url, "?cluster=on")
	parsed, err := redis.ParseURL(url)
	if err != nil {
		// The parser's message may quote the password.
		return nil, errors.New("KERB_REDIS_URL must look like redis://:password@host:6379, or rediss:// for TLS")
	}
	options := newOptions(parsed.Addr, cluster)
	options.Username, options.Password, options.DB = parsed.Username, parsed.Password, parsed.DB
	useTLS(options, parsed.TLSConfig)
	return newClient(options), nil
}

func newOptions(addr string, cluster bool) *redis.UniversalOptions {
	return &redis.UniversalOptions{
		Addrs:         []string{addr},
		IsClusterMode: cluster,
		// A command whose reply was lost may have run. A cluster's client
		// repeats it all the same, so every script must bear that.
		MaxRetries:            -1,
		DialerRetries:         1,
		DialTimeout:           time.Second,
		ReadTimeout:           2 * time.Second,
		WriteTimeout:          2 * time.Second,
		ContextTimeoutEnabled: true,
		PoolSize:              64,
		// A socket may die unnoticed while Lambda has the process frozen.
		ConnMaxIdleTime:          5 * time.Minute,
		Protocol:                 2,
		DisableIdentity:          true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
}

func newClient(options *redis.UniversalOptions) redis.UniversalClient {
	client := redis.NewUniversalClient(options)
	client.AddHook(describeFailures{})
	return client
}
