package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/kerb/kerb/infra/internal/bundle"
)

// migrateTries allows for a new proxy, which takes a while to reach its database.
const migrateTries = 10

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

func (d *deployment) migrate(ctx context.Context, function string) error {
	d.say("\n== migrate")
	for try := 1; ; try++ {
		failure, err := d.invoke(ctx, function)
		if err != nil || failure == "" {
			return err
		}
		if try == migrateTries {
			return fmt.Errorf("migrate failed: %s; mend that and run this again", failure)
		}
		d.say("%s\nTrying again in %s.", failure, d.retryPause)
		select {
		case <-time.After(d.retryPause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// invoke returns the function's own error, for which the CLI exits with 0.
func (d *deployment) invoke(ctx context.Context, function string) (failure string, err error) {
	replyFile := filepath.Join(d.scratch, "reply.json")
	var status struct{ FunctionError string }
	// Left alone, the CLI gives up after a minute and invokes the function again.
	err = d.ask(ctx, &status, "lambda", "invoke", "--function-name", function, "--cli-read-timeout", "910", replyFile)
	if err != nil || status.FunctionError == "" {
		return "", err
	}
	text, err := os.ReadFile(replyFile)
	var reply struct{ ErrorMessage string }
	if json.Unmarshal(text, &reply) != nil || reply.ErrorMessage == "" {
		return status.FunctionError + " " + string(text), err
	}
	return reply.ErrorMessage, err
}
