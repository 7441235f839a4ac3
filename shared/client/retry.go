package client

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"time"
)

const (
	maxAttempts = 6
	firstPause  = 100 * time.Millisecond
	// longestPause bounds the backoff. A server that asks for more than this
	// gets no retry: the caller decides whether to wait that long.
	longestPause = 10 * time.Second
)

// doWithRetries is Do for a call that is safe to repeat.
func (c *Client) doWithRetries(ctx context.Context, method, path string, in, out any) error {
	for attempt := 1; ; attempt++ {
		err := c.Do(ctx, method, path, in, out)
		if err == nil || !isTemporary(err) || attempt == maxAttempts {
			return err
		}
		pause := pauseAfter(attempt, err)
		if pause > longestPause {
			return err
		}
		if !sleep(ctx, pause) {
			return errors.Join(err, ctx.Err())
		}
	}
}

// isTemporary reports whether the same call might succeed later.
func isTemporary(err error) bool {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Status == http.StatusTooManyRequests || refusal.Status >= http.StatusInternalServerError
	}
	if errors.Is(err, context.Canceled) {
		return false
	}
	_, isNetwork := errors.AsType[net.Error](err)
	return isNetwork || errors.Is(err, io.ErrUnexpectedEOF)
}

// pauseAfter doubles with each failure in a row, and is jittered so that
// clients who failed together don't return together.
func pauseAfter(failures int, err error) time.Duration {
	pause := min(firstPause<<min(failures-1, 10), longestPause)
	pause -= rand.N(pause / 2)
	if refusal, ok := errors.AsType[*Error](err); ok {
		return max(pause, refusal.RetryAfter)
	}
	return pause
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
