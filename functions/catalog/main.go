// Command catalog serves /v1/catalog behind API Gateway.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/catalogapp"
)

func main() {
	lambda.Start(catalogapp.API(app.FromEnvironment()))
}
