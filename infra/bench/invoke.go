package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"time"

	"github.com/kerb/kerb/infra/internal/child"
	"github.com/kerb/kerb/shared/app/local"
)

// A function is a Lambda's real binary, started afresh for each event so that its peak memory is that event's.
type function struct {
	program string
	stack   *local.Stack
	timeout time.Duration
}

type invocation struct {
	reply     json.RawMessage
	elapsed   time.Duration // from handing over the event to the reply
	peakBytes int64         // 0 outside Linux
}

func (l *lab) function(ctx context.Context, name string, stack *local.Stack, timeout time.Duration) (function, error) {
	dir, err := os.MkdirTemp("", "kerb-bench-")
	if err != nil {
		return function{}, err
	}
	l.onClose(func() { _ = os.RemoveAll(dir) })
	program, err := child.Build(ctx, "functions/"+name, dir)
	return function{program, stack, timeout}, err
}

// invoke plays Lambda's runtime API for one event.
func (f function) invoke(ctx context.Context, event json.RawMessage) (done invocation, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*f.timeout)
	handed, ended := make(chan time.Time, 1), make(chan error, 1)
	replies := make(chan json.RawMessage, 1)
	api := http.NewServeMux()
	api.HandleFunc("GET /2018-06-01/runtime/invocation/next", func(w http.ResponseWriter, _ *http.Request) {
		handed <- time.Now()
		w.Header().Set("Lambda-Runtime-Aws-Request-Id", "1")
		w.Header().Set("Lambda-Runtime-Deadline-Ms", strconv.FormatInt(time.Now().Add(f.timeout).UnixMilli(), 10))
		_, _ = w.Write(event)
	})
	api.HandleFunc("POST /2018-06-01/runtime/invocation/1/{outcome}", func(_ http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err != nil || r.PathValue("outcome") != "response" {
			ended <- errors.Join(err, fmt.Errorf("the function failed: %s", body))
		} else {
			replies <- body
		}
		<-ctx.Done() // The function must stay alive to be weighed, and ask for nothing more.
	})
	server := httptest.NewServer(api)
	defer server.Close()
	defer cancel()

	cmd := child.Command(ctx, map[string]string{
		"AWS_LAMBDA_RUNTIME_API": server.Listener.Addr().String(),
		local.MySQLVariable:      f.stack.Runtime.Settings.MySQLDSN,
		local.RedisVariable:      f.stack.Runtime.Settings.RedisURL,
		"KERB_PUSH_ALLOW":        "loopback",
		"KERB_WAKE":              "off",
	}, f.program)
	if err := cmd.Start(); err != nil {
		return done, err
	}
	defer func() { cancel(); _ = cmd.Wait() }()
	select {
	case done.reply = <-replies:
	case err := <-ended:
		return done, err
	case <-ctx.Done():
		return done, errors.New("the function did not reply")
	}
	done.elapsed = time.Since(<-handed)
	if done.peakBytes, err = child.PeakMemory(cmd.Process); errors.Is(err, errors.ErrUnsupported) {
		return done, nil
	}
	return done, err
}
