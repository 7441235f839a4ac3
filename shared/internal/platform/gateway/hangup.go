package gateway

import "context"

type hangUpKey struct{}

// HangUp returns a channel that closes when the caller has closed its
// connection. Only the local gateway can tell: on Lambda it never closes.
func HangUp(ctx context.Context) <-chan struct{} {
	closed, _ := ctx.Value(hangUpKey{}).(<-chan struct{})
	return closed
}

// outliveCaller returns a context that goes on when the caller hangs up, as a
// Lambda function does.
func outliveCaller(request context.Context) context.Context {
	return context.WithValue(context.WithoutCancel(request), hangUpKey{}, request.Done())
}
