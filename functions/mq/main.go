// Command mq serves /v1/mq behind API Gateway.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/mqapp"
)

func main() {
	lambda.Start(mqapp.API(app.FromEnvironment()))
}
