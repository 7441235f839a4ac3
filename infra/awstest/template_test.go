package awstest

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/infra/internal/template"
	"github.com/kerb/kerb/shared/app"
	"github.com/kerb/kerb/shared/app/local"
)

const root = "../.."

func readTemplate(t *testing.T) (*template.Template, map[string]template.Function) {
	t.Helper()
	sam, err := template.Read(root + "/template.yaml")
	require.NoError(t, err)
	functions, err := sam.Functions()
	require.NoError(t, err)
	return sam, functions
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	require.NoError(t, err)
	return string(text)
}

func properties[T any](t *testing.T, sam *template.Template, id string) (decoded T) {
	t.Helper()
	resource, ok := sam.Resources[strings.TrimSuffix(id, ".Arn")]
	require.True(t, ok, "no resource %s", id)
	require.NoError(t, resource.Properties.Decode(&decoded))
	return decoded
}

func eventsOfType(f template.Function, eventType string) []template.Event {
	return slices.DeleteFunc(slices.Collect(maps.Values(f.Events)), func(e template.Event) bool { return e.Type != eventType })
}

var queueVariables = map[string]string{"mq-deliver": "KERB_DELIVER_QUEUE_URL", "dispatch-match": "KERB_MATCH_QUEUE_URL"}

func TestTheTemplateTheCodeAndTheFoldersHaveTheSameFunctions(t *testing.T) {
	t.Parallel()
	_, functions := readTemplate(t)
	folders, err := filepath.Glob(root + "/functions/*")
	require.NoError(t, err)
	require.Len(t, folders, len(local.Functions))
	require.Len(t, functions, len(local.Functions))

	for _, code := range local.Functions {
		f := functions[code.Name]
		require.Equal(t, "functions/"+code.Name, f.CodeURI)
		require.FileExists(t, filepath.Join(root, f.CodeURI, "main.go"))
		require.FileExists(t, filepath.Join(root, "events", code.Name+".json"))
		require.Equal(t, "provided.al2023 bootstrap arm64", f.Runtime+" "+f.Handler+" "+strings.Join(f.Architectures, ""), code.Name)
		require.Equal(t, code.Timeout, time.Duration(f.TimeoutSec)*time.Second, code.Name)

		schedules := eventsOfType(f, "ScheduleV2")
		require.Equal(t, code.Scheduled, len(schedules) == 1, "%s's schedule", code.Name)
		for _, e := range schedules {
			require.Equal(t, "rate(1 minute)", e.Properties.Schedule)
			require.True(t, e.Properties.OmitName, "a named schedule collides with another stack's")
		}
	}
}

func TestEachWokenFunctionReadsTheQueueThatItsWakeUpsGoTo(t *testing.T) {
	t.Parallel()
	sam, functions := readTemplate(t)
	for _, code := range local.Functions {
		f := functions[code.Name]
		sources := eventsOfType(f, "SQS")
		require.Equal(t, code.Woken != "", len(sources) == 1, "%s's queue", code.Name)
		for _, e := range sources {
			for name, sender := range functions {
				if url, sends := sender.Environment.Variables[queueVariables[string(code.Woken)]]; sends {
					require.Equal(t, e.Properties.Queue, url.Text+".Arn", name)
				}
			}
			require.Zero(t, e.Properties.BatchWindow, "a window can add 20 s on a quiet queue")
			require.Equal(t, "Allow", f.RecursiveLoop, "Lambda would stop %s's chain of wake-ups", code.Name)
			queue := properties[struct {
				Visibility int               `yaml:"VisibilityTimeout"`
				Redrive    map[string]string `yaml:"RedrivePolicy"`
			}](t, sam, e.Properties.Queue)
			require.GreaterOrEqual(t, queue.Visibility, 6*f.TimeoutSec)
			require.Contains(t, sam.Resources, strings.TrimSuffix(queue.Redrive["deadLetterTargetArn"], ".Arn"))
		}
	}
}

// A function may wake a worker if and only if it links that worker's domain.
func TestEachFunctionMayWakeOnlyWhatItsCodeWakes(t *testing.T) {
	t.Parallel()
	sam, functions := readTemplate(t)
	for name, f := range functions {
		deps, err := exec.CommandContext(t.Context(), "go", "list", "-deps", root+"/"+f.CodeURI).Output()
		require.NoError(t, err)
		policies := properties[struct {
			Policies []string `yaml:"ManagedPolicyArns"`
		}](t, sam, f.Role).Policies

		for _, worker := range []struct{ name, domain, policy string }{
			{"mq-deliver", "mq", "WakeDeliverPolicy"}, {"dispatch-match", "dispatch", "WakeMatchPolicy"},
		} {
			// migrate links the queue only to create its topics.
			wakes := name != "migrate" && strings.Contains(string(deps), "/shared/internal/"+worker.domain+"\n")
			_, hasURL := f.Environment.Variables[queueVariables[worker.name]]
			require.Equal(t, wakes, hasURL, "%s's URL for %s", name, worker.name)
			require.Equal(t, wakes, slices.Contains(policies, worker.policy), "%s's right to wake %s", name, worker.name)
		}
		connects := strings.Contains(string(deps), "/platform/database\n")
		require.Equal(t, connects, slices.Contains(policies, "DataPolicy"), "%s's right to the servers' secrets", name)
		require.Equal(t, connects, f.VPC != nil, "whether %s is in the VPC", name)
	}
}

// route picks as the gateway does: a full match, else the longest greedy one.
func route(functions map[string]template.Function, method, path string) (function, pattern string) {
	for name, f := range functions {
		for _, e := range eventsOfType(f, "HttpApi") {
			prefix, greedy := strings.CutSuffix(e.Properties.Path, "{proxy+}")
			switch {
			case e.Properties.Method != method:
			case !greedy && path == prefix:
				return name, prefix
			case greedy && strings.HasPrefix(path, prefix) && path != prefix && len(e.Properties.Path) > len(pattern):
				function, pattern = name, e.Properties.Path
			}
		}
	}
	return function, pattern
}

func httpEvent(method, path, token, body string) []byte {
	return typedEvent(method, path, token, "application/json", body)
}

// passedAsText matches the content types that the real gateway reads as UTF-8.
var passedAsText = regexp.MustCompile(`^(text/|application/(json|xml|javascript))`)

func typedEvent(method, path, token, contentType, body string) []byte {
	event := events.APIGatewayV2HTTPRequest{Version: "2.0", Headers: map[string]string{"content-type": contentType}}
	if passedAsText.MatchString(contentType) {
		event.Body = strings.ToValidUTF8(body, "\uFFFD")
	} else {
		event.Body, event.IsBase64Encoded = base64.StdEncoding.EncodeToString([]byte(body)), true
	}
	event.RawPath, event.RawQueryString, _ = strings.Cut(path, "?")
	if token != "" {
		event.Headers["authorization"] = "Bearer " + token
	}
	event.RequestContext.Stage, event.RequestContext.RequestID = "$default", "test-request"
	event.RequestContext.HTTP = events.APIGatewayV2HTTPRequestContextHTTPDescription{Method: method, SourceIP: "127.0.0.1"}
	encoded, _ := json.Marshal(event)
	return encoded
}

func TestTheGatewaySendsEveryRouteToTheFunctionThatServesIt(t *testing.T) {
	t.Parallel()
	_, functions := readTemplate(t)
	// Nothing connects: describing the routes needs no server.
	rt, err := local.Connect(map[string]string{local.MySQLVariable: "kerb@tcp(127.0.0.1:1)/kerb", local.RedisVariable: "redis://127.0.0.1:1"})
	require.NoError(t, err)
	defer func() { _ = rt.Close() }()

	for _, code := range local.Functions {
		used := map[string]bool{}
		expect := func(method, path string) {
			function, pattern := route(functions, method, path)
			require.Equal(t, code.Name, function, "%s %s", method, path)
			used[pattern] = true
		}
		if part, isAPI := apiPart(code); isAPI {
			for path, operations := range describedRoutes(t, code, part, rt) {
				// A part's document also lists the routes that another function serves.
				if servedBy(path) == code.Name {
					for method := range operations {
						expect(strings.ToUpper(method), path)
					}
				}
			}
		}
		for _, path := range code.Paths {
			if !used[path] {
				expect("GET", strings.Replace(path, "{proxy+}", "x", 1))
			}
		}
		for _, e := range eventsOfType(functions[code.Name], "HttpApi") {
			require.True(t, used[e.Properties.Path], "%s serves nothing at %s", code.Name, e.Properties.Path)
			require.NotContains(t, []string{"ANY", "OPTIONS"}, e.Properties.Method, "it would take the gateway's CORS preflights")
		}
	}
	function, _ := route(functions, "GET", "/console/")
	require.Equal(t, "console", function)
}

func apiPart(f local.Function) (part string, isAPI bool) {
	if len(f.Paths) == 0 {
		return "", false
	}
	rest, isAPI := strings.CutPrefix(f.Paths[0], "/v1/")
	part, _, _ = strings.Cut(rest, "/")
	return part, isAPI
}

// servedBy names the function with the longest path in the code that covers this one.
func servedBy(path string) (name string) {
	longest := 0
	for _, f := range local.Functions {
		for _, pattern := range f.Paths {
			if prefix := strings.TrimSuffix(pattern, "{proxy+}"); strings.HasPrefix(path, prefix) && len(prefix) > longest {
				name, longest = f.Name, len(prefix)
			}
		}
	}
	return name
}

func describedRoutes(t *testing.T, f local.Function, part string, rt *app.Runtime) map[string]map[string]json.RawMessage {
	t.Helper()
	encoded, err := f.Invoke(t.Context(), rt, httpEvent("GET", "/v1/"+part+"/openapi.json", "", ""))
	require.NoError(t, err)
	var reply events.APIGatewayV2HTTPResponse
	require.NoError(t, json.Unmarshal(encoded, &reply))
	var document struct {
		Paths map[string]map[string]json.RawMessage
	}
	require.NoError(t, json.Unmarshal(bodyOf(t, reply), &document))
	require.NotEmpty(t, document.Paths)
	return document.Paths
}

func bodyOf(t *testing.T, reply events.APIGatewayV2HTTPResponse) []byte {
	t.Helper()
	if !reply.IsBase64Encoded {
		return []byte(reply.Body)
	}
	decoded, err := base64.StdEncoding.DecodeString(reply.Body)
	require.NoError(t, err)
	return decoded
}

func TestOnlyTheFunctionThatUsesAServiceMayCallIt(t *testing.T) {
	t.Parallel()
	sam, functions := readTemplate(t)
	for policy, user := range map[string]string{"ImagesPolicy": "images", "AdminPasswordPolicy": "migrate"} {
		for name, f := range functions {
			policies := properties[struct {
				Policies []string `yaml:"ManagedPolicyArns"`
			}](t, sam, f.Role).Policies
			require.Equal(t, name == user, slices.Contains(policies, policy), "%s in %s's role", policy, name)
		}
	}
}

func TestBrowsersMaySendEveryHeaderThatARouteReads(t *testing.T) {
	t.Parallel()
	sam, _ := readTemplate(t)
	cors := properties[struct {
		CORS struct {
			// Decoding fails unless it is a plain list: see the template.
			Origins []string `yaml:"AllowOrigins"`
			Headers []string `yaml:"AllowHeaders"`
		} `yaml:"CorsConfiguration"`
	}](t, sam, "Api").CORS

	read := []string{"authorization", "content-type"}
	for _, part := range []string{"auth", "dispatch", "catalog", "mq"} {
		var document struct {
			Paths map[string]map[string]struct{ Parameters []struct{ In, Name string } }
		}
		require.NoError(t, json.Unmarshal([]byte(readFile(t, "docs/openapi/"+part+".json")), &document))
		for _, operations := range document.Paths {
			for _, operation := range operations {
				for _, p := range operation.Parameters {
					// A browser sets Accept-Encoding by itself.
					if p.In == "header" && p.Name != "Accept-Encoding" {
						read = append(read, strings.ToLower(p.Name))
					}
				}
			}
		}
	}
	require.Subset(t, cors.Headers, read)
}

func TestTheTemplateSetsEverySettingWithTheCodesDefault(t *testing.T) {
	t.Parallel()
	sam, functions := readTemplate(t)
	defaults := map[string]string{}
	for field := range reflect.TypeOf(app.Runtime{}.Settings).Fields() {
		defaults[field.Tag.Get("env")] = field.Tag.Get("envDefault")
	}

	declared := map[string]bool{}
	for _, f := range functions {
		for name, value := range f.Environment.Variables {
			if name == "GOMEMLIMIT" { // Go's own.
				continue
			}
			declared[name] = true
			if fallback := sam.Parameters[value.Text].Default; fallback != nil {
				require.Equal(t, defaults[name], *fallback, name)
			}
		}
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(defaults)), slices.Collect(maps.Keys(declared)))

	for name := range samLocalVariables(t) {
		require.True(t, declared[name], "sam local ignores %s, which the template doesn't declare", name)
	}
}

func samLocalVariables(t *testing.T) map[string]string {
	t.Helper()
	const name = "infra/sam/env.json"
	require.Contains(t, readFile(t, "samconfig.toml"), `env_vars = "`+name+`"`)
	var file struct{ Parameters map[string]string }
	require.NoError(t, json.Unmarshal([]byte(readFile(t, name)), &file))
	return file.Parameters
}

func TestEveryMetricHasAnAlarmAndAGraph(t *testing.T) {
	t.Parallel()
	names := func(pattern, file string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(readFile(t, file), -1) {
			found = append(found, match[1])
		}
		return found
	}
	emitted := names(`= Metric\{"(\w+)"`, "shared/internal/platform/metrics/metrics.go")
	require.NotEmpty(t, emitted)
	require.ElementsMatch(t, emitted, names(`Namespace: Kerb\s+MetricName: (\w+)`, "template.yaml"))
	require.ElementsMatch(t, emitted, names(`\["Kerb", "(\w+)"`, "template.yaml"))

	sam, _ := readTemplate(t)
	require.True(t, json.Valid([]byte(properties[map[string]string](t, sam, "Dashboard")["DashboardBody"])))
}
