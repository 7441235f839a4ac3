package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kerb/kerb/shared/client"
)

// splitAppName splits the first argument, such as "shop/orders", into an app
// and the name of its topic or subscription.
func splitAppName(args []string, kind string) (app, name string, err error) {
	if len(args) == 0 {
		return "", "", fmt.Errorf("name a %s, as APP/%s", kind, strings.ToUpper(kind))
	}
	app, name, _ = strings.Cut(args[0], "/")
	if app == "" || name == "" || strings.Contains(name, "/") {
		return "", "", fmt.Errorf("%q is not a %s: write it as APP/%s", args[0], kind, strings.ToUpper(kind))
	}
	return app, name, nil
}

// subscriptionIn returns the subscription that the first argument names.
func subscriptionIn(cmd *cobra.Command, args []string) (*client.Subscription, error) {
	app, name, err := splitAppName(args, "subscription")
	if err != nil {
		return nil, err
	}
	api, err := apiClient(cmd)
	if err != nil {
		return nil, err
	}
	return api.Subscription(app, name), nil
}
