// Package hooktest holds what the tests of the optional packages share.
package hooktest

import (
	"context"
	"encoding/json"
	"log/slog"
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

// Tool returns a read-only tool.
func Tool(name string, run func(arguments json.RawMessage) (any, error)) runtime.Tool {
	return runtime.Tool{
		Definition: runtime.Definition{Name: name, Description: "Run " + name + ".", ReadOnly: true},
		Run:        func(_ context.Context, arguments json.RawMessage) (any, error) { return run(arguments) },
	}
}

// Returning returns a read-only tool that always returns value.
func Returning(name string, value any) runtime.Tool {
	return Tool(name, func(json.RawMessage) (any, error) { return value, nil })
}

// Registry builds a registry that logs nothing, unless the options have a logger.
func Registry(t testing.TB, options runtime.Options, tools ...runtime.Tool) *runtime.Registry {
	t.Helper()
	return RegistryOf(t, options, runtime.NewToolset("test", tools...))
}

// RegistryOf is [Registry] for a toolset.
func RegistryOf(t testing.TB, options runtime.Options, toolset *runtime.Toolset) *runtime.Registry {
	t.Helper()
	if options.Logger == nil {
		options.Logger = slog.New(slog.DiscardHandler)
	}
	registry, err := runtime.NewRegistry(options, toolset)
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

// Call runs a call that must not stop the run.
func Call(t testing.TB, session *runtime.Session, name, arguments string) runtime.Result {
	t.Helper()
	result, err := session.Call(t.Context(), runtime.Call{ID: "1", Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatalf("%s %s: %v", name, arguments, err)
	}
	return result
}

// Decode returns the content of a result that must be no error.
func Decode[T any](t testing.TB, result runtime.Result) T {
	t.Helper()
	var content T
	if err := json.Unmarshal([]byte(result.Content), &content); err != nil || result.IsError {
		t.Fatalf("%s gave %.500s (%v)", result.Name, result.Content, err)
	}
	return content
}
