package otelhook_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/otelhook"
	"github.com/hookgen/hookgen/runtime"
)

// traced runs one call and returns its span, and the span's attributes.
func traced(t *testing.T, options otelhook.Options, name, arguments string) (sdktrace.ReadOnlySpan, map[string]string, runtime.Result) {
	t.Helper()
	spans := tracetest.NewSpanRecorder()
	options.TracerProvider = sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans))
	tool := func(name string, run func(context.Context) (any, error)) runtime.Tool {
		return runtime.Tool{
			Definition: runtime.Definition{Name: name, Description: "A probe."},
			Run:        func(ctx context.Context, _ json.RawMessage) (any, error) { return run(ctx) },
		}
	}
	registry, err := runtime.NewRegistry(
		runtime.Options{Logger: slog.New(slog.DiscardHandler), Secrets: []string{ledger.Password}, Hooks: []runtime.Hook{otelhook.New(options)}},
		ledger.New(new(ledger.Bank)), runtime.NewToolset("probes",
			tool("span", func(ctx context.Context) (any, error) {
				return trace.SpanContextFromContext(ctx).SpanID().String(), nil
			}),
			tool("large", func(context.Context) (any, error) { return strings.Repeat("x", 50_000), nil }),
			tool("fatal", func(context.Context) (any, error) { return nil, runtime.Fatal(errors.New(ledger.Password)) }),
		))
	if err != nil {
		t.Fatal(err)
	}
	result, err := registry.NewSession(runtime.WithID("chat")).Call(t.Context(), runtime.Call{ID: "1", Name: name, Arguments: json.RawMessage(arguments)})
	if (err != nil) != (name == "fatal") || len(spans.Ended()) != 1 {
		t.Fatalf("got %d spans and error %v", len(spans.Ended()), err)
	}
	span, attributes := spans.Ended()[0], map[string]string{}
	for _, attribute := range span.Attributes() {
		attributes[string(attribute.Key)] = attribute.Value.AsString()
	}
	if all := fmt.Sprint(attributes, span.Status(), span.Events()); strings.Contains(all, ledger.Password) {
		t.Errorf("the span holds a secret: %s", all)
	}
	return span, attributes, result
}

func TestDefaultSpan(t *testing.T) {
	span, got, _ := traced(t, otelhook.Options{}, "span", `{"account":7}`)
	want := map[string]string{
		"gen_ai.operation.name":   "execute_tool",
		"gen_ai.tool.name":        "span",
		"gen_ai.tool.type":        "function",
		"gen_ai.tool.call.id":     "1",
		"gen_ai.tool.description": "A probe.",
		"gen_ai.conversation.id":  "chat",
		"hookgen.outcome":         "succeeded",
	}
	if !maps.Equal(got, want) || span.Name() != "execute_tool span" || span.SpanKind() != trace.SpanKindInternal {
		t.Errorf("got %s span %q with %v", span.SpanKind(), span.Name(), got)
	}
}

func TestMethodRunsInsideTheSpan(t *testing.T) {
	if span, _, result := traced(t, otelhook.Options{}, "span", ""); !strings.Contains(result.Content, span.SpanContext().SpanID().String()) {
		t.Errorf("the method ran in span %s", result.Content)
	}
}

func TestContentOnRequest(t *testing.T) {
	all := otelhook.Options{Arguments: true, Results: true}
	_, got, _ := traced(t, all, "bank_balance", `{"account":"`+scripted.BigID+`"}`)
	if got["gen_ai.tool.call.arguments"] != `{"account":`+scripted.BigID+`}` || !strings.Contains(got["gen_ai.tool.call.result"], scripted.BigID) {
		t.Errorf("got %v", got)
	}
	_, got, _ = traced(t, all, "bank_pay", `{"to":1,"cents":5,"pin":"8642"}`)
	if arguments := got["gen_ai.tool.call.arguments"]; !strings.Contains(arguments, "pin") || strings.Contains(arguments, "8642") {
		t.Errorf("arguments = %s, want the pin masked", arguments)
	}
	_, got, result := traced(t, all, "large", "")
	if n := len(got["gen_ai.tool.call.result"]); n == 0 || n > 4096 || len(result.Content) < 50_000 {
		t.Errorf("the span has %d bytes and the model %d", n, len(result.Content))
	}
	if span, _, _ := traced(t, all, "bank_balance", `{"account":"seven"}`); !strings.Contains(span.Status().Description, "seven") {
		t.Errorf("status = %v, want the message", span.Status())
	}
	traced(t, all, "fatal", "") // fails on the secret in its error
}

func TestOutcomes(t *testing.T) {
	for _, test := range []struct{ tool, arguments, span, errorType string }{
		{"bank_balance", `{"account":"seven"}`, "execute_tool bank_balance", "retry"},
		{"made_up", "", "execute_tool", "retry"},
		{"fatal", "", "execute_tool fatal", "failed"},
		{"bank_pay", `{"to":1,"cents":5}`, "execute_tool bank_pay", ""},
	} {
		span, got, _ := traced(t, otelhook.Options{}, test.tool, test.arguments)
		status := span.Status()
		if span.Name() != test.span || got["error.type"] != test.errorType || (status.Code == codes.Error) != (test.errorType != "") || status.Description != "" {
			t.Errorf("%s: got span %q, %v, %v", test.tool, span.Name(), status, got)
		}
	}
}
