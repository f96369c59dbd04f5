// Package otelhook traces tool calls with OpenTelemetry, as the execute_tool spans of the GenAI
// semantic conventions.
package otelhook

import (
	"context"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0" // the last to include the GenAI conventions
	"go.opentelemetry.io/otel/trace"

	"github.com/hookgen/hookgen/runtime"
)

const (
	scope      = "github.com/hookgen/hookgen/adapters/otelhook"
	outcomeKey = attribute.Key("hookgen.outcome")
)

// Options configure the hook. The zero value records no arguments, results or error messages.
type Options struct {
	// TracerProvider defaults to the global one.
	TracerProvider trace.TracerProvider
	// Arguments records each call's converted and masked arguments.
	Arguments bool
	// Results records each masked result or error message, cut to 4 KiB.
	Results bool
}

const maxResultBytes = 4 << 10

// New returns a hook that puts a span around each call. The method runs inside it, so the client's own
// spans are its children. Give it before other hooks, to have it cover them too.
func New(options Options) runtime.Hook {
	if options.TracerProvider == nil {
		options.TracerProvider = otel.GetTracerProvider()
	}
	t := tracer{options.TracerProvider.Tracer(scope, trace.WithSchemaURL(semconv.SchemaURL)), options}
	return runtime.Hook{AroundTool: t.around}
}

type tracer struct {
	trace.Tracer
	options Options
}

func (t tracer) around(ctx context.Context, call runtime.Invocation, next func(context.Context) (runtime.Result, error)) (runtime.Result, error) {
	ctx, span := t.start(ctx, call)
	defer span.End()
	result, err := next(ctx)
	if span.IsRecording() {
		t.record(span, result, err)
	}
	return result, err
}

func (t tracer) start(ctx context.Context, call runtime.Invocation) (context.Context, trace.Span) {
	name := semconv.GenAIOperationNameExecuteTool.Value.AsString()
	attributes := []attribute.KeyValue{
		semconv.GenAIOperationNameExecuteTool,
		semconv.GenAIToolName(call.Tool.Name),
		semconv.GenAIToolType("function"),
		semconv.GenAIConversationID(runtime.SessionID(ctx)),
	}
	if call.ID != "" {
		attributes = append(attributes, semconv.GenAIToolCallID(call.ID))
	}
	// Span names must be few, and a model can make up any number of tools.
	if known := call.Tool.InputSchema != nil; known {
		name += " " + call.Tool.Name
		attributes = append(attributes, semconv.GenAIToolDescription(call.Tool.Description))
	}
	if t.options.Arguments && call.MaskedArguments != nil {
		attributes = append(attributes, semconv.GenAIToolCallArgumentsKey.String(string(call.MaskedArguments)))
	}
	return t.Start(ctx, name, trace.WithSpanKind(trace.SpanKindInternal), trace.WithAttributes(attributes...))
}

// record leaves out the text of err, which is not masked yet.
func (t tracer) record(span trace.Span, result runtime.Result, err error) {
	span.SetAttributes(outcomeKey.String(string(result.Outcome)))
	text := ""
	if t.options.Results { // also for errors, whose messages quote arguments
		result.Cut(maxResultBytes)
		text = result.Content
	}
	switch {
	case result.Pending():
	case result.IsError || err != nil:
		span.SetAttributes(semconv.ErrorTypeKey.String(string(result.Outcome)))
		span.SetStatus(codes.Error, text)
	case t.options.Results:
		span.SetAttributes(semconv.GenAIToolCallResultKey.String(text))
	}
}
