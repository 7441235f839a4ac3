// Command mq-deliver sends the messages that are due. An SQS wake-up starts it.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/mqapp"
)

func main() {
	rt := app.FromEnvironment()
	lambda.Start(rt.Worker(mqapp.Deliver(rt)))
}
