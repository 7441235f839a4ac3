package awsenv

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/kerb/kerb/shared/internal/platform/remote"
)

// describeFailures makes a client return each failure as a *remote.Error.
func describeFailures(stack *middleware.Stack) error {
	return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("DescribeFailures",
		func(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
			out, metadata, err := next.HandleInitialize(ctx, in)
			if err != nil {
				err = describe(awsmiddleware.GetServiceID(ctx), awsmiddleware.GetOperationName(ctx), err)
			}
			return out, metadata, err
		}), middleware.After)
}

// describe keeps a refusal's code but not its message, and drops a request's
// URL. Either may hold an address, a phone number or a file's name.
func describe(service, operation string, err error) error {
	failure := remote.Error{Server: service, Operation: operation, Reason: err.Error(), Err: err}
	if refusal, ok := errors.AsType[smithy.APIError](err); ok {
		_, throttled := retry.DefaultThrottleErrorCodes[refusal.ErrorCode()]
		reply, replied := errors.AsType[*smithyhttp.ResponseError](err)
		failure.Reason = refusal.ErrorCode()
		failure.Unavailable = throttled || replied && reply.HTTPStatusCode() >= http.StatusInternalServerError
	} else if unsent, ok := errors.AsType[*url.Error](err); ok {
		failure.Reason, failure.Unavailable = unsent.Err.Error(), true
	} else {
		failure.Unavailable = errors.Is(err, context.DeadlineExceeded)
	}
	return remote.Fail(failure)
}
