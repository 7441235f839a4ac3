// Command images stores and serves the catalog's pictures, at /v1/catalog/images behind API Gateway.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/imagesapp"
)

func main() {
	lambda.Start(imagesapp.API(app.FromEnvironment()))
}
