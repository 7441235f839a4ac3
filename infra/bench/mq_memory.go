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
	"runtime"
	"strconv"
	"time"

	"github.com/kerb/kerb/infra/internal/child"
	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/client"
)

func init() {
	if runtime.GOOS == "linux" {
		register("mq/memory", prepareWorkerMemory)
	}
}

// prepareWorkerMemory weighs the mq-deliver function as it drains the largest
// messages to many subscriptions at once.
func prepareWorkerMemory(ctx context.Context, lab *lab) ([]comparison, error) {
	const subscriptions = 8
	count := lab.size(500)
	hook := newWebhook(lab)
	q, err := newQueue(ctx, lab, hook.url, noWake)
	if err != nil {
		return nil, err
	}
	names := []string{"consumer"}
	for len(names) < subscriptions {
		name := "consumer-" + strconv.Itoa(len(names))
		subscription := map[string]string{"name": name, "topic": "bench/events", "mode": "webhook", "url": hook.url}
		if err := q.api.Do(ctx, http.MethodPost, queueApp+"/subscriptions", subscription, nil); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	for range count {
		if _, err := q.api.Topic("bench", "events").Publish(ctx, client.Message{Content: make([]byte, 256<<10)}); err != nil {
			return nil, err
		}
	}
	dir, err := os.MkdirTemp("", "kerb-bench-")
	if err != nil {
		return nil, err
	}
	lab.onClose(func() { _ = os.RemoveAll(dir) })
	program, err := child.Build(ctx, "functions/mq-deliver", dir)
	if err != nil {
		return nil, err
	}

	worker := megabytes("Kerb", func(ctx context.Context) (int64, error) {
		peak, err := weighOneInvocation(ctx, program, q.stack)
		if err != nil {
			return 0, err
		}
		for _, name := range names { // The next round sends the same backlog.
			if _, err := q.api.Subscription("bench", name).ReplaySince(ctx, time.Unix(0, 0)); err != nil {
				return 0, err
			}
		}
		return peak, hook.expect(count * subscriptions)
	})
	work := fmt.Sprintf("A worker's peak memory: %d messages of 256 KiB, %d subscribers", count, subscriptions)
	return []comparison{{work, worker, nil, underMB(100)}}, nil
}

// weighOneInvocation plays Lambda's runtime API for one run of a function, and
// returns the process's peak memory.
func weighOneInvocation(ctx context.Context, program string, stack *local.Stack) (int64, error) {
	const timeout = 2 * time.Minute
	events, outcome := make(chan json.RawMessage, 1), make(chan error, 1)
	events <- json.RawMessage(`{}`)
	api := http.NewServeMux()
	api.HandleFunc("GET /2018-06-01/runtime/invocation/next", func(w http.ResponseWriter, r *http.Request) {
		select {
		case event := <-events:
			w.Header().Set("Lambda-Runtime-Aws-Request-Id", "1")
			w.Header().Set("Lambda-Runtime-Deadline-Ms", strconv.FormatInt(time.Now().Add(timeout).UnixMilli(), 10))
			_, _ = w.Write(event)
		case <-r.Context().Done():
		}
	})
	api.HandleFunc("POST /2018-06-01/runtime/invocation/1/{result}", func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusAccepted)
		if reply, _ := io.ReadAll(r.Body); r.PathValue("result") == "error" {
			outcome <- fmt.Errorf("the function failed: %s", reply)
		}
		close(outcome)
	})
	server := httptest.NewServer(api)
	defer server.Close()

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	function := child.Command(ctx, map[string]string{
		"AWS_LAMBDA_RUNTIME_API": server.Listener.Addr().String(),
		local.MySQLVariable:      stack.Runtime.Settings.MySQLDSN,
		local.RedisVariable:      stack.Runtime.Settings.RedisURL,
		"KERB_PUSH_ALLOW":        "loopback",
		"KERB_WAKE":              "off",
	}, program)
	function.Stderr = os.Stderr
	if err := function.Start(); err != nil {
		return 0, err
	}
	defer func() {
		cancel()
		_ = function.Wait() // It was killed.
	}()
	select {
	case err := <-outcome:
		if err != nil {
			return 0, err
		}
		return child.PeakMemory(function.Process)
	case <-ctx.Done():
		return 0, errors.New("the function did not finish")
	}
}
