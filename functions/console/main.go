// Command console serves the browser console behind API Gateway.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app/consoleapp"
)

func main() {
	lambda.Start(consoleapp.API())
}
