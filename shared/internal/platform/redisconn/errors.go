package redisconn

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/remote"
)

// busyReplies begin the replies of a server that can't serve now.
var busyReplies = []string{"LOADING", "READONLY", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "BUSY", "OOM", "MISCONF", "max number of clients"}

// describe returns a command's failure as a *remote.Error. It leaves out the
// keys, some of which name a session.
func describe(cmd redis.Cmder, err error) error {
	if err == nil || errors.Is(err, redis.Nil) || isHandshake(cmd) {
		return err
	}
	if known, ok := errors.AsType[*remote.Error](err); ok && known.Server == "Redis" {
		return err
	}
	failure := remote.Error{Server: "Redis", Operation: strings.ToUpper(cmd.Name()), Unavailable: true, Reason: err.Error(), Err: err}
	if _, replied := errors.AsType[redis.Error](err); replied {
		failure.Reason = remote.WithoutQuoted(failure.Reason)
		failure.Unavailable = redis.IsAuthError(err) ||
			slices.ContainsFunc(busyReplies, func(prefix string) bool { return redis.HasErrorPrefix(err, prefix) })
	}
	return remote.Fail(failure)
}

// describeFailures is the hook that applies describe to every command.
type describeFailures struct{}

func (describeFailures) DialHook(next redis.DialHook) redis.DialHook { return next }

func (describeFailures) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error { return describe(cmd, next(ctx, cmd)) }
}

func (describeFailures) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		err := next(ctx, cmds)
		if err == nil || len(cmds) == 0 {
			return err
		}
		culprit := max(0, slices.IndexFunc(cmds, func(cmd redis.Cmder) bool { return cmd.Err() != nil }))
		described := describe(cmds[culprit], err)
		for _, cmd := range cmds {
			if errors.Is(cmd.Err(), err) {
				cmd.SetErr(described)
			} else {
				cmd.SetErr(describe(cmd, cmd.Err()))
			}
		}
		return described
	}
}
