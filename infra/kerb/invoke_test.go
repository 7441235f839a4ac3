package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
)

func TestInvokeRunsEveryFunctionOnItsSampleEvent(t *testing.T) {
	t.Parallel()
	s := localtest.Start(t, local.Options{}).Runtime.Settings
	env := []string{local.MySQLVariable + "=" + s.MySQLDSN, local.RedisVariable + "=" + s.RedisURL}
	for _, function := range local.Functions {
		event, err := filepath.Abs("../../events/" + function.Name + ".json")
		require.NoError(t, err)
		var reply struct{ StatusCode int }
		require.NoError(t, json.Unmarshal([]byte(runKerb(t, env, "invoke", function.Name, "-e", event).succeeded(t)), &reply))
		if function.API != nil {
			require.Contains(t, []int{200, 201}, reply.StatusCode, function.Name)
		}
	}
}

func TestInvokeNamesAnUnknownFunctionAndABadEvent(t *testing.T) {
	t.Parallel()
	runKerb(t, nil, "invoke", "rides").failedWith(t, `there is no function "rides"; there are auth,`)
	event := filepath.Join(t.TempDir(), "event.json")
	require.NoError(t, os.WriteFile(event, []byte("{"), 0o600))
	runKerb(t, nil, "invoke", "auth", "-e", event).failedWith(t, "event.json is not JSON")
}
