package scripted

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/runtime"
)

// Registry returns the tools that the script is about.
func Registry() *runtime.Registry { return newRegistry(slog.DiscardHandler) }

func newRegistry(log slog.Handler, hooks ...runtime.Hook) *runtime.Registry {
	options := runtime.Options{Logger: slog.New(log), Secrets: []string{ledger.Password}, Hooks: hooks}
	registry, err := runtime.NewRegistry(options, ledger.New(new(ledger.Bank)))
	if err != nil {
		panic(err)
	}
	return registry
}

// Many returns a registry of n visible tools, whose schema has keywords that SDKs are apt to lose.
func Many(t *testing.T, n int) *runtime.Registry {
	tools := make([]runtime.Tool, n)
	for i := range tools {
		tools[i].Definition = runtime.Definition{Name: fmt.Sprint("tool_", i), Description: "Does nothing.", InputSchema: json.RawMessage(RichSchema)}
		tools[i].Run = func(context.Context, json.RawMessage) (any, error) { return nil, nil }
	}
	registry, err := runtime.NewRegistry(runtime.Options{}, runtime.NewToolset("many", tools...))
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

// RichSchema is the schema of the tools of [Many]. Its members are sorted, as some SDKs send them.
const RichSchema = `{"additionalProperties":false,"minProperties":1,"properties":{"none":{"properties":{},"required":[],"type":"object"},` +
	`"size":{"enum":[0,5,` + BigID + `],"minimum":0,"type":"integer"}},"type":"object"}`

// Converse has ask play the script on a registry, and checks the answer, the log and what hooks saw.
func Converse(t *testing.T, ask func(*runtime.Registry) (string, error)) {
	t.Helper()
	var log bytes.Buffer
	var mu sync.Mutex
	var ran []string
	watch := runtime.Hook{AroundTool: func(ctx context.Context, call runtime.Invocation, next func(context.Context) (runtime.Result, error)) (runtime.Result, error) {
		if call.Tool.Name == balance && call.Arguments != nil {
			mu.Lock()
			ran = append(ran, string(call.Arguments))
			mu.Unlock()
		}
		return next(ctx)
	}}
	answer, err := ask(newRegistry(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}), watch))
	if err != nil || answer != FinalAnswer {
		t.Fatalf("answer = %q, %v", answer, err)
	}
	slices.Sort(ran)
	if want := []string{`{"account":2}`, `{"account":` + BigID + `}`, `{"account":` + nextBigID + `}`}; !slices.Equal(ran, want) {
		t.Errorf("the hook saw %q, want %q", ran, want)
	}
	if text := log.String(); strings.Count(text, `"outcome":"retry"`) != 1 || !strings.Contains(text, BigID) || strings.Contains(text, ledger.Password) {
		t.Errorf("want a log with one retry, exact numbers and no password, got:\n%s", text)
	}
}

// A Fault turns a good request into one that a provider refuses.
type Fault struct {
	Old, New string
	Refusal  string
}

// CheckRefusals shows that a wire's rules can fail: each fault, made in the model's last request, is refused.
func (m *Model) CheckRefusals(t *testing.T, faults ...Fault) {
	t.Helper()
	bodies := m.Bodies()
	for _, fault := range faults {
		_, err := m.wire.Read([]byte(strings.ReplaceAll(bodies[len(bodies)-1], fault.Old, fault.New)))
		if err == nil || !strings.Contains(err.Error(), fault.Refusal) {
			t.Errorf("with %s for %s: got %v, want a refusal with %q", fault.New, fault.Old, err, fault.Refusal)
		}
	}
}
