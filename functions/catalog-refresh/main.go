// Command catalog-refresh repairs the catalog in Redis, starts and ends sales,
// and expires unpaid orders. A schedule starts it.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/catalogcore"
)

func main() {
	rt := app.FromEnvironment()
	lambda.Start(rt.Worker(catalogcore.Refresh(rt)))
}
