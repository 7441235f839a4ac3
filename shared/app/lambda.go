package app

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"

	"github.com/caarlos0/env/v11"

	"github.com/kerb/kerb/shared/internal/platform/logging"
	"github.com/kerb/kerb/shared/internal/platform/metrics"
	"github.com/kerb/kerb/shared/internal/platform/settings"
)

// FromEnvironment returns the Runtime of a function on Lambda. A bad setting
// ends the process, with one log line that names it.
func FromEnvironment() *Runtime {
	s, err := settings.Parse(env.ToMap(os.Environ()))
	slog.SetDefault(logging.New(os.Stdout, s.LogLevel))
	var rt *Runtime
	if err == nil {
		rt, err = Open(s)
	}
	if err != nil {
		slog.Error("cannot start", "error", err)
		os.Exit(1)
	}
	rt.Metrics = metrics.New(os.Stdout)
	return rt
}

// Handle runs the job for any event: a wake-up and a schedule both only say
// "look now".
func (job Job) Handle(ctx context.Context, _ json.RawMessage) error { return job(ctx) }
