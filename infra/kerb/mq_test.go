package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
)

// startShopQueue starts a stack with the topic shop/orders and its pull
// subscription shop/billing, which never resends.
func startShopQueue(t *testing.T) (localtest.Stack, []string) {
	t.Helper()
	stack := localtest.Start(t, local.Options{})
	postAsAdmin(t, stack, "/v1/mq/apps", `{"app_id": "shop"}`)
	postAsAdmin(t, stack, "/v1/mq/apps/shop/approve", `{}`)
	postAsAdmin(t, stack, "/v1/mq/apps/shop/topics", `{"name": "orders"}`)
	postAsAdmin(t, stack, "/v1/mq/apps/shop/subscriptions", `{"name": "billing", "topic": "shop/orders", "mode": "pull", "max_redeliveries": 0}`)
	return stack, apiEnv(stack)
}

func postAsAdmin(t *testing.T, stack localtest.Stack, path, body string) (reply json.RawMessage) {
	t.Helper()
	require.NoError(t, stack.DirectClient(stack.AdminToken).Do(t.Context(), http.MethodPost, path, json.RawMessage(body), &reply))
	return reply
}

// billingCounts returns "pending acked dead".
func billingCounts(t *testing.T, stack localtest.Stack) string {
	t.Helper()
	var reply struct {
		Counts struct{ Pending, Acked, Dead int }
	}
	require.NoError(t, stack.DirectClient(stack.AdminToken).Do(t.Context(), http.MethodGet, "/v1/mq/apps/shop/subscriptions/billing", nil, &reply))
	return fmt.Sprint(reply.Counts.Pending, reply.Counts.Acked, reply.Counts.Dead)
}

func publishInput(t *testing.T, env []string, input string, flags ...string) outcome {
	t.Helper()
	cmd := kerbProcess(t, env, append([]string{"mq", "publish", "shop/orders"}, flags...)...)
	var stdout, stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	_ = cmd.Run() // The exit code tells.
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestTailPrintsWhatWasPublishedAndTakesNoMore(t *testing.T) {
	t.Parallel()
	stack, env := startShopQueue(t)
	id := runKerb(t, env, "mq", "publish", "shop/orders", `{"total": 1.10}`, "--attribute", "note=a=b,c").succeeded(t)
	binaryID := publishInput(t, env, "\x1b[2J\xff\n").succeeded(t)

	var first tailedMessage
	require.NoError(t, json.Unmarshal([]byte(runKerb(t, env, "mq", "tail", "shop/billing", "-n", "1", "--json").succeeded(t)), &first))
	require.Equal(t, tailedMessage{
		MessageID: strings.TrimSpace(id), Content: new(`{"total": 1.10}`), ContentType: "application/json",
		Attributes: map[string]string{"note": "a=b,c"}, PublishedAt: first.PublishedAt, Attempt: 1,
	}, first)
	require.Equal(t, "1 1 0", billingCounts(t, stack))

	require.Equal(t, strings.TrimSpace(binaryID)+"\t"+`"\x1b[2J\xff\n"`+"\n", runKerb(t, env, "mq", "tail", "shop/billing", "-n", "1").succeeded(t))
}

func TestTailStopsCleanlyOnCtrlC(t *testing.T) {
	t.Parallel()
	stack, env := startShopQueue(t)
	cmd := kerbProcess(t, env, "mq", "tail", "shop/billing")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())

	id := strings.TrimSpace(publishInput(t, env, "白萝卜").succeeded(t))
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, id+"\t白萝卜\n", line)

	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.NoError(t, cmd.Wait())
	require.Equal(t, "0 1 0", billingCounts(t, stack))
}

func TestPublishingLinesTakesAWindowsFileAndCanBeRepeated(t *testing.T) {
	t.Parallel()
	stack, env := startShopQueue(t)
	file := "\ufefffirst\r\n\r\nsecond\r\n" + strings.Repeat("more\r\n", linesPerBatch)

	printed := publishInput(t, env, file, "--lines", "--dedup-id", "monday").succeeded(t)
	require.Equal(t, printed, publishInput(t, env, file, "--lines", "--dedup-id", "monday").succeeded(t))

	ids := strings.Fields(printed)
	require.Len(t, ids, linesPerBatch+2)
	require.Equal(t, fmt.Sprint(len(ids), 0, 0), billingCounts(t, stack))
	require.Equal(t, ids[0]+"\tfirst\n"+ids[1]+"\tsecond\n", runKerb(t, env, "mq", "tail", "shop/billing", "-n", "2").succeeded(t))
}

func TestReplayTakesTheDeadOrIdsOrATime(t *testing.T) {
	t.Parallel()
	stack, env := startShopQueue(t)
	ids := strings.Fields(publishInput(t, env, "a\nb\n", "--lines").succeeded(t))
	killAll := func() {
		var pulled struct{ Messages []struct{ Receipt string } }
		require.NoError(t, json.Unmarshal(postAsAdmin(t, stack, "/v1/mq/apps/shop/subscriptions/billing/pull", `{"max": 10}`), &pulled))
		for _, message := range pulled.Messages {
			postAsAdmin(t, stack, "/v1/mq/apps/shop/subscriptions/billing/nack", fmt.Sprintf(`{"receipts": [%q]}`, message.Receipt))
		}
		require.NoError(t, stack.Run(t.Context(), "mq-redeliver"))
		require.Equal(t, "0 0 2", billingCounts(t, stack))
	}

	killAll()
	require.Equal(t, "Messages replayed: 1\n", runKerb(t, env, "mq", "replay", "shop/billing", ids[1]).succeeded(t))
	require.Equal(t, "1 0 1", billingCounts(t, stack))

	killAll()
	require.JSONEq(t, `{"count": 2}`, runKerb(t, env, "mq", "replay", "shop/billing", "--json").succeeded(t))

	runKerb(t, env, "mq", "tail", "shop/billing", "-n", "2").succeeded(t)
	require.Equal(t, "Messages replayed: 0\n", runKerb(t, env, "mq", "replay", "shop/billing", "--since", "2100-01-01T00:00:00+08:00").succeeded(t))
	require.Equal(t, "Messages replayed: 2\n", runKerb(t, env, "mq", "replay", "shop/billing", "--since", "1h").succeeded(t))
}

func TestQueueCommandsRefuseMistakesInOneLineAndPublishNothing(t *testing.T) {
	t.Parallel()
	stack, env := startShopQueue(t)
	for line, complaint := range map[string]string{
		"pubish":                                "unknown command",
		"publish":                               "APP/TOPIC",
		"publish orders x":                      "APP/TOPIC",
		"publish shop/absent x":                 "404",
		"publish shop/orders x --attribute y":   "name=value",
		"publish shop/orders x --delay 999h":    "delay_seconds",
		"tail shop/absent":                      "404",
		"replay shop/billing --since yesterday": "--since",
		"replay shop/billing 1 --since 1h":      "not both",
	} {
		runKerb(t, env, append([]string{"mq"}, strings.Fields(line)...)...).failedWith(t, complaint)
	}
	tooLong := strings.Repeat("x", maxMessageBytes+1)
	publishInput(t, env, tooLong).failedWith(t, "256 KiB")
	publishInput(t, env, "fine\n\n"+tooLong, "--lines").failedWith(t, "line 3")
	publishInput(t, env, "\xff\xfea\x00\n\x00", "--lines").failedWith(t, "UTF-16")

	require.Equal(t, "0 0 0", billingCounts(t, stack))
}
