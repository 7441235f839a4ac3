// Command mq-redeliver resends unacknowledged messages, marks them dead after
// the last send, and purges old ones. A schedule starts it.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/mqapp"
)

func main() {
	rt := app.FromEnvironment()
	lambda.Start(rt.Worker(mqapp.Redeliver(rt)))
}
