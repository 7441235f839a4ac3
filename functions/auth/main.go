// Command auth serves /v1/auth behind API Gateway.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/authapp"
)

func main() {
	lambda.Start(authapp.API(app.FromEnvironment()))
}
