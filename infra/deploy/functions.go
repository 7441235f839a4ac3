package main

import (
	"context"
	"maps"
	"slices"

	"github.com/kerb/kerb/infra/internal/bundle"
)

func (d *deployment) buildFunctions(ctx context.Context) error {
	sam := d.command(ctx, "sam", "build")
	// SAM has no setting for Go's flags, but hands on its environment.
	sam.Env = append(sam.Env, bundle.GoEnv...)
	return d.show(sam)
}

// deployFunctions returns the stack's outputs. A parameter that isn't given
// keeps its deployed value.
func (d *deployment) deployFunctions(ctx context.Context, parameters map[string]string) (map[string]string, error) {
	args := []string{"deploy", "--stack-name", d.stack}
	if len(parameters) > 0 {
		args = append(args, "--parameter-overrides")
	}
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		args = append(args, name+`="`+parameters[name]+`"`)
	}
	if err := d.show(d.command(ctx, "sam", args...)); err != nil {
		return nil, err
	}
	deployed, err := d.describe(ctx, d.stack)
	return deployed.outputs, err
}
