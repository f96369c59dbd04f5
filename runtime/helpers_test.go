package runtime_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

type runFunc = func(context.Context, json.RawMessage) (any, error)

func writer(name string, run runFunc) runtime.Tool {
	return runtime.Tool{Definition: runtime.Definition{Name: name, Description: "A tool."}, Run: run}
}

func reader(name string, run runFunc) runtime.Tool {
	tool := writer(name, run)
	tool.ReadOnly = true
	return tool
}

func returning(value any, err error) runFunc {
	return func(context.Context, json.RawMessage) (any, error) { return value, err }
}

func echo(_ context.Context, arguments json.RawMessage) (any, error) { return arguments, nil }

func newRegistry(t testing.TB, options runtime.Options, toolsets ...*runtime.Toolset) *runtime.Registry {
	t.Helper()
	if options.Logger == nil {
		options.Logger = slog.New(slog.DiscardHandler)
	}
	registry, err := runtime.NewRegistry(options, toolsets...)
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func newSession(t testing.TB, options runtime.Options, tools ...runtime.Tool) *runtime.Session {
	t.Helper()
	return newRegistry(t, options, runtime.NewToolset("test", tools...)).NewSession()
}

// call runs a call that must not stop the run.
func call(t testing.TB, session *runtime.Session, name, arguments string) runtime.Result {
	t.Helper()
	result, err := session.Call(t.Context(), runtime.Call{ID: "1", Name: name, Arguments: []byte(arguments)})
	if err != nil {
		t.Fatalf("%s stopped the run: %v", name, err)
	}
	return result
}

// calls reads each spec as a tool's name, then a space and arguments if it has any.
func calls(specs ...string) []runtime.Call {
	all := make([]runtime.Call, len(specs))
	for i, spec := range specs {
		name, arguments, _ := strings.Cut(spec, " ")
		all[i] = runtime.Call{ID: string(rune('1' + i)), Name: name, Arguments: []byte(arguments)}
	}
	return all
}

func step(t testing.TB, session *runtime.Session, specs ...string) []runtime.Result {
	t.Helper()
	results, err := session.Step(t.Context(), calls(specs...))
	if err != nil {
		t.Fatalf("the step stopped the run: %v", err)
	}
	return results
}

func wantOutcomes(t testing.TB, results []runtime.Result, want ...runtime.Outcome) {
	t.Helper()
	var got []runtime.Outcome
	for _, result := range results {
		got = append(got, result.Outcome)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("outcomes are %v, want %v; results: %+v", got, want, results)
	}
}

func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from: %.2000s", part, text)
		}
	}
}

func wantNone(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q must not be in: %.2000s", part, text)
		}
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	wantAll(t, err.Error(), parts...)
}

func decode[T any](t testing.TB, content string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(content), &value); err != nil {
		t.Fatalf("%v in: %.2000s", err, content)
	}
	return value
}

func namesOf(definitions []runtime.Definition) string {
	var names []string
	for _, definition := range definitions {
		names = append(names, definition.Name)
	}
	return strings.Join(names, " ")
}

// A trace records events or log lines from any goroutine.
type trace struct {
	mu     sync.Mutex
	events []string
}

func (l *trace) add(event string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = append(l.events, event)
}

func (l *trace) Write(line []byte) (int, error) {
	l.add(string(line))
	return len(line), nil
}

func (l *trace) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.events, " ")
}

func (l *trace) logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: level}))
}

// records returns a method that adds its name to the trace and echoes its arguments.
func (l *trace) records(name string) runFunc {
	return func(ctx context.Context, arguments json.RawMessage) (any, error) {
		l.add(name)
		return echo(ctx, arguments)
	}
}

// A stream counts what is done to it. Without a source it never ends.
type stream struct {
	source       io.Reader
	read, closed atomic.Int64
}

func (s *stream) Read(p []byte) (n int, err error) {
	if s.source != nil {
		n, err = s.source.Read(p)
	} else {
		n = copy(p, strings.Repeat("x", len(p)))
	}
	s.read.Add(int64(n))
	return n, err
}

func (s *stream) Close() error {
	s.closed.Add(1)
	if closer, ok := s.source.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func (s *stream) wantClosedOnce(t testing.TB) {
	t.Helper()
	if n := s.closed.Load(); n != 1 {
		t.Errorf("the stream was closed %d times, want once", n)
	}
}

type download struct {
	Body io.ReadCloser
	Size int
}
