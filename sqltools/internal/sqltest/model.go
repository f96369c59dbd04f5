package sqltest

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// A Model calls the tools through a session, as a language model does.
type Model struct {
	Session *runtime.Session
}

// NewModel starts a session with the tools over an engine.
func NewModel(t testing.TB, engine sqltools.Engine, options sqltools.Options) Model {
	t.Helper()
	toolset, err := sqltools.New(engine, options)
	if err != nil {
		t.Fatal(err)
	}
	return Model{NewRegistry(t, toolset).NewSession()}
}

// NewRegistry returns a registry that does not log.
func NewRegistry(t testing.TB, toolsets ...*runtime.Toolset) *runtime.Registry {
	t.Helper()
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolsets...)
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

// SQL returns the arguments of query and check_query.
func SQL(statement string) string {
	return `{"sql":` + string(jsonvalue.String(statement)) + `}`
}

// Call returns a tool's result, or the error that stops the run.
func (m Model) Call(t testing.TB, tool, arguments string) (runtime.Result, error) {
	return m.Session.Call(t.Context(), runtime.Call{ID: "1", Name: tool, Arguments: json.RawMessage(arguments)})
}

// Answer returns the content of a call that must succeed.
func (m Model) Answer(t testing.TB, tool, arguments string) string {
	t.Helper()
	result, err := m.Call(t, tool, arguments)
	if err != nil || result.IsError {
		t.Fatalf("%s %.200s: %s, %v", tool, arguments, result.Content, err)
	}
	return result.Content
}

// Want fails the test unless the call succeeds with exactly this content.
func (m Model) Want(t testing.TB, tool, arguments, content string) {
	t.Helper()
	if got := m.Answer(t, tool, arguments); got != content {
		t.Errorf("%s %.200s\n got %.500s\nwant %.500s", tool, arguments, got, content)
	}
}

// WantError fails the test unless the model is shown an error that mentions reason.
func (m Model) WantError(t testing.TB, tool, arguments, reason string) {
	t.Helper()
	if result, err := m.Call(t, tool, arguments); err != nil || !result.IsError || !strings.Contains(result.Content, reason) {
		t.Errorf("%s %.200s\n got %.500s, %v\nwant an error for the model that mentions %q", tool, arguments, result.Content, err, reason)
	}
}
