package otelhook_test

import (
	"context"
	"fmt"
	"log"

	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/otelhook"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	spans := tracetest.NewSpanRecorder()
	provider := trace.NewTracerProvider(trace.WithSpanProcessor(spans))
	toolset := ledger.New(new(ledger.Bank))

	tracing := otelhook.New(otelhook.Options{TracerProvider: provider})
	registry, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{tracing}}, toolset)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := registry.NewSession().Call(context.Background(), runtime.Call{ID: "1", Name: "bank_currencies"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(spans.Ended()[0].Name())
	// Output: execute_tool bank_currencies
}
