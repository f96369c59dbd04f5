//go:build corpus

// Package calls_test calls the toolsets that TestCorpus has generated.
package calls_test

import (
	"encoding/json"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/bedrockruntime"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/channelz"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/deployments"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/dynamodb"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/ec2"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/eventlog"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/health"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/iam"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/issues"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/lambda"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/pods"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/pulls"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/queries"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/redis"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/repositories"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/s3"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/sqs"
)

// A recording holds the parameters of the last call to a fake client.
type recording struct {
	called bool
	names  []string
	values []any
}

func (r *recording) note(names []string, values ...any) { *r = recording{true, names, values} }

type recorded struct {
	*manifest.Manifest
	*runtime.Session
}

func recorders(t *testing.T, r *recording) []recorded {
	pair := func(toolsJSON []byte, toolset *runtime.Toolset) recorded {
		m, err := manifest.Parse(toolsJSON)
		check(t, err)
		return recorded{m, session(t, toolset)}
	}
	return []recorded{
		pair(s3.Manifest(), s3.New(s3.Recorder(r.note))),
		pair(dynamodb.Manifest(), dynamodb.New(dynamodb.Recorder(r.note))),
		pair(sqs.Manifest(), sqs.New(sqs.Recorder(r.note))),
		pair(lambda.Manifest(), lambda.New(lambda.Recorder(r.note))),
		pair(iam.Manifest(), iam.New(iam.Recorder(r.note))),
		pair(ec2.Manifest(), ec2.New(ec2.Recorder(r.note))),
		pair(bedrockruntime.Manifest(), bedrockruntime.New(bedrockruntime.Recorder(r.note))),
		pair(issues.Manifest(), issues.New(issues.Recorder(r.note))),
		pair(repositories.Manifest(), repositories.New(repositories.Recorder(r.note))),
		pair(pulls.Manifest(), pulls.New(pulls.Recorder(r.note))),
		pair(redis.Manifest(), redis.New(redis.Recorder(r.note))),
		pair(pods.Manifest(), pods.New(pods.Recorder(r.note))),
		pair(deployments.Manifest(), deployments.New(deployments.Recorder(r.note))),
		pair(health.Manifest(), health.New(health.Recorder(r.note))),
		pair(channelz.Manifest(), channelz.New(channelz.Recorder(r.note))),
		pair(eventlog.Manifest(), eventlog.New(eventlog.Recorder(r.note))),
		pair(queries.Manifest(), queries.NewToolset(queries.Recorder(r.note))),
	}
}

func session(t *testing.T, toolsets ...*runtime.Toolset) *runtime.Session {
	t.Helper()
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolsets...)
	check(t, err)
	return registry.NewSession()
}

func try(t *testing.T, s *runtime.Session, tool, arguments string) runtime.Result {
	t.Helper()
	result, err := s.Call(t.Context(), runtime.Call{ID: "1", Name: tool, Arguments: json.RawMessage(arguments)})
	check(t, err)
	return result
}

func call(t *testing.T, s *runtime.Session, tool, arguments string) string {
	t.Helper()
	result := try(t, s, tool, arguments)
	if result.IsError {
		t.Fatalf("%s: %s", tool, result.Content)
	}
	return result.Content
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func encode(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	check(t, err)
	return string(data)
}

// member returns the JSON at a path of names.
func member(t *testing.T, text string, path ...string) string {
	t.Helper()
	value := decode(t, text)
	for _, name := range path {
		object, _ := value.(map[string]any)
		if value = object[name]; value == nil {
			t.Fatalf("no %s in %s", name, text)
		}
	}
	return encode(t, value)
}

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	if !reflect.DeepEqual(decode(t, got), decode(t, want)) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
