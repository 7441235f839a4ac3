package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/kerb/kerb/infra/internal/bundle"
)

// migrateTries allows for a new proxy, which takes a while to reach its database.
const migrateTries = 10

// migrateAhead gives the deployed migrate function the new code and runs it,
// while the previous release goes on serving. Migrations only add, so that
// release keeps working, and the new one finds its schema when it goes live.
func (d *deployment) migrateAhead(ctx context.Context, function string) error {
	d.say("\n== update %s", function)
	built, err := bundle.ForLambda(ctx, d.root, d.scratch, "./functions/migrate")
	if err != nil {
		return err
	}
	if _, err := bundle.Zip(built[0]); err != nil {
		return err
	}
	if err := d.do(ctx, "lambda", "update-function-code", "--function-name", function, "--zip-file", "fileb://"+built[0]+".zip"); err != nil {
		return err
	}
	// Until the update is over, a call would run the old code.
	if err := d.do(ctx, "lambda", "wait", "function-updated-v2", "--function-name", function); err != nil {
		return err
	}
	return d.migrate(ctx, function)
}

// migrate calls the function until it has nothing left to do.
func (d *deployment) migrate(ctx context.Context, function string) error {
	d.say("\n== migrate")
	for failures := 0; ; {
		unfinished, err := d.invoke(ctx, function)
		switch {
		case err == nil && !unfinished:
			return nil
		case err == nil:
			d.say("A long migration is still running.")
			continue
		}
		if failures++; failures == migrateTries {
			return fmt.Errorf("migrate failed: %w; mend that and run this again", err)
		}
		d.say("%s\nTrying again in %s.", err, d.retryPause)
		select {
		case <-time.After(d.retryPause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (d *deployment) invoke(ctx context.Context, function string) (unfinished bool, err error) {
	replyFile := filepath.Join(d.scratch, "reply.json")
	var status struct{ FunctionError string }
	// Left alone, the CLI gives up after a minute and invokes the function again.
	if err := d.ask(ctx, &status, "lambda", "invoke", "--function-name", function, "--cli-read-timeout", "910", replyFile); err != nil {
		// Lambda parks a function that is idle for weeks. Its next call fails, and wakes it.
		return false, errors.Join(err, d.do(ctx, "lambda", "wait", "function-active-v2", "--function-name", function))
	}
	text, err := os.ReadFile(replyFile)
	if err != nil {
		return false, err
	}
	var reply struct {
		Unfinished   bool
		Warnings     []string
		ErrorMessage string
	}
	err = json.Unmarshal(text, &reply)
	// The CLI exits with 0 when the function itself fails.
	if status.FunctionError != "" {
		return false, errors.New(cmp.Or(reply.ErrorMessage, status.FunctionError+" "+string(text)))
	}
	for _, warning := range reply.Warnings {
		d.say("Warning: %s", warning)
	}
	return reply.Unfinished, err
}
