package httpapi

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const healthTimeout = 5 * time.Second

// Health is the reply of a part that can serve.
type Health struct {
	Status string `json:"status" enum:"ok,degraded" doc:"degraded: Redis is down or full, and this part serves without it."`
}

func (a *API) handleHealth() {
	route := For(caller.Anyone, "GET /health", "get-health", "Check MySQL, its schema and Redis")
	Handle(a, route, func(ctx context.Context, _ *None) (*Reply[Health], error) {
		return JSON(a.health(ctx))
	})
}

func (a *API) health(ctx context.Context) (Health, error) {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	migrated, err := a.config.DB.IsMigrated(ctx)
	switch {
	case err != nil:
		return Health{}, err
	case !migrated:
		return Health{}, errNotMigrated
	}
	// A Redis that is full, or read-only, still answers a ping.
	err = a.config.Redis.Set(ctx, "health:"+a.config.Part, "1", time.Minute).Err()
	switch {
	case err == nil:
		return Health{Status: "ok"}, nil
	case a.config.WorksWithoutRedis:
		return Health{Status: "degraded"}, nil
	case redis.HasErrorPrefix(err, "OOM"):
		return Health{}, problem.Unavailable("unavailable", "Redis is full; give it more memory")
	}
	return Health{}, problem.Unavailable("unavailable", "Redis is down; try again")
}
