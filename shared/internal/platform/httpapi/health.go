package httpapi

import (
	"context"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const healthTimeout = 5 * time.Second

// Health is the reply of a part that can serve.
type Health struct {
	Status string `json:"status" enum:"ok,degraded" doc:"degraded: Redis is down, and this part serves without it."`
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
	case a.config.Redis.Ping(ctx).Err() == nil:
		return Health{Status: "ok"}, nil
	case a.config.WorksWithoutRedis:
		return Health{Status: "degraded"}, nil
	}
	return Health{}, problem.Unavailable("unavailable", "Redis is down; try again")
}
