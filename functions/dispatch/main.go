// Command dispatch serves /v1/dispatch behind API Gateway.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/dispatchapp"
)

func main() {
	lambda.Start(dispatchapp.API(app.FromEnvironment()))
}
