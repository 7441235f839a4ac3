// Package deadline stops work before a function's time is up, while there is
// still some left to record what happened and to reply.
package deadline

import (
	"context"
	"time"
)

// Before returns a context that ends margin before ctx does.
func Before(ctx context.Context, margin time.Duration) (context.Context, context.CancelFunc) {
	if last, ok := ctx.Deadline(); ok {
		return context.WithDeadline(ctx, last.Add(-margin))
	}
	return ctx, func() {}
}

// Passed also asks the clock, as a socket can notice a deadline before the context does.
func Passed(ctx context.Context) bool {
	last, ok := ctx.Deadline()
	return ctx.Err() != nil || ok && !time.Now().Before(last)
}
