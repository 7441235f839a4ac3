package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/kerb/kerb/infra/internal/bundle"
	"github.com/kerb/kerb/infra/internal/emulator"
	"github.com/kerb/kerb/infra/internal/template"
	"github.com/kerb/kerb/shared/app/local"
)

const coldStartsPerRound = 7

func init() {
	register("aws/cold-start", prepareColdStarts)
	register("aws/zips", prepareZips)
}

// lambdas builds the project's functions into a folder of their own.
type lambdas struct {
	root, built string
	vars        map[string]string
}

func newLambdas(ctx context.Context, lab *lab) (*lambdas, error) {
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/kerb/kerb").Output()
	if err != nil {
		return nil, fmt.Errorf("find Kerb's source; run this inside the checkout: %w", err)
	}
	built, err := os.MkdirTemp("", "kerb-bench-")
	lab.onClose(func() { _ = os.RemoveAll(built) })
	return &lambdas{root: strings.TrimSpace(string(root)), built: built}, err
}

func prepareColdStarts(ctx context.Context, lab *lab) ([]comparison, error) {
	l, err := newLambdas(ctx, lab)
	if err != nil {
		return nil, err
	}
	if _, err := bundle.Build(ctx, l.root, l.built, nil, "./functions/...", "./infra/internal/emulator/empty"); err != nil {
		return nil, err
	}
	sam, err := template.Read(filepath.Join(l.root, "template.yaml"))
	if err != nil {
		return nil, err
	}
	sized, err := sam.Functions()
	if err != nil {
		return nil, err
	}
	stack, err := lab.stack(ctx)
	if err != nil {
		return nil, err
	}
	l.vars = map[string]string{local.MySQLVariable: stack.Runtime.Settings.MySQLDSN, local.RedisVariable: stack.Runtime.Settings.RedisURL}

	empty := l.coldStart("empty", "auth")
	var times, sizes []comparison
	for _, f := range local.Functions {
		if f.API != nil {
			times = append(times, comparison{"Cold start of " + f.Name, l.coldStart(f.Name, f.Name), empty, atMost(3)})
		}
		sizes = append(sizes, comparison{"Peak memory of " + f.Name, l.peakMemory(f.Name), nil, underMB(float64(sized[f.Name].MemoryMB) / 2)})
	}
	return append(times, sizes...), nil
}

// run starts a new environment, and gives it the named files of events/. The
// time is from handing over the first to its answer, and so includes starting
// the process and connecting to the servers.
func (l *lambdas) run(ctx context.Context, name string, samples ...string) (first time.Duration, peak int64, err error) {
	f, err := emulator.Start(ctx, filepath.Join(l.built, name), time.Minute, l.vars)
	if err != nil {
		return 0, 0, err
	}
	defer f.Stop()
	for i, sample := range samples {
		event, err := os.ReadFile(filepath.Join(l.root, "events", sample+".json"))
		if err != nil {
			return 0, 0, err
		}
		began := time.Now()
		reply, err := f.Invoke(ctx, event)
		if err != nil {
			return 0, 0, err
		}
		if i == 0 {
			first = time.Since(began)
		}
		// A worker's reply has no status, and registering again gives 409.
		var answer struct{ StatusCode int }
		if json.Unmarshal(reply, &answer) != nil || answer.StatusCode >= 300 && sample != "auth.register" {
			return 0, 0, fmt.Errorf("%s gave %s", sample, reply)
		}
	}
	peak, err = f.PeakMemory()
	return first, peak, err
}

func (l *lambdas) coldStart(name, sample string) *side {
	return latency(name, func(ctx context.Context) (time.Duration, error) {
		times := make([]time.Duration, coldStartsPerRound)
		for i := range times {
			var err error
			if times[i], _, err = l.run(ctx, name, sample); err != nil {
				return 0, err
			}
		}
		return median(times), nil
	})
}

// peakMemory is a function's own size on its samples. The benchmarks of the
// queue and the import weigh the two whose size depends on their input.
func (l *lambdas) peakMemory(name string) *side {
	samples := []string{name}
	if name == "auth" {
		// Each password hash takes 19 MiB, which the collector frees late.
		samples = []string{"auth.register", "auth.login", "auth.login", "auth.login", "auth.login"}
	}
	return megabytes(name, func(ctx context.Context) (int64, error) {
		_, peak, err := l.run(ctx, name, samples...)
		return peak, err
	})
}

func prepareZips(ctx context.Context, lab *lab) ([]comparison, error) {
	l, err := newLambdas(ctx, lab)
	if err != nil {
		return nil, err
	}
	dirs, err := bundle.ForLambda(ctx, l.root, l.built)
	var rows []comparison
	for _, dir := range dirs {
		// A zip is the same in every round.
		pack := sync.OnceValues(func() (int, error) { return bundle.Zip(dir) })
		name := filepath.Base(dir)
		rows = append(rows, comparison{"Zip of " + name, megabytes(name, func(context.Context) (int64, error) {
			size, err := pack()
			return int64(size), err
		}), nil, underMB(8)})
	}
	return rows, err
}
