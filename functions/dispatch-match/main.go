// Command dispatch-match matches riders with drivers, expires offers and drops
// silent drivers. An SQS wake-up or a schedule starts it.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/dispatchapp"
)

func main() {
	rt := app.FromEnvironment()
	lambda.Start(rt.Worker(dispatchapp.Match(rt)))
}
