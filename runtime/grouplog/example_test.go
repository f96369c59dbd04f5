package grouplog_test

import (
	"context"
	"encoding/json"
	"log"
	"log/slog"
	"os"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/grouplog"
)

func Example() {
	toolset := runtime.NewToolset("reports", runtime.Tool{
		Definition: runtime.Definition{Name: "read_report", Description: "Read a report."},
		Run:        func(context.Context, json.RawMessage) (any, error) { return "north,100", nil },
	})
	timeless := func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key == "time" || attr.Key == "duration" {
			return slog.Attr{}
		}
		return attr
	}
	options := &slog.HandlerOptions{Level: slog.LevelDebug, ReplaceAttr: timeless}

	logger := slog.New(grouplog.NewHandler(os.Stdout, options))
	registry, err := runtime.NewRegistry(runtime.Options{Logger: logger}, toolset)
	if err != nil {
		log.Fatal(err)
	}
	call := runtime.Call{ID: "1", Name: "read_report", Arguments: []byte(`{"key":"::endgroup::"}`)}
	_, _ = registry.NewSession(runtime.WithID("run-42")).Call(context.Background(), call)
	// Output:
	// ::group::read_report succeeded
	// level=DEBUG msg="tool arguments" tool=read_report call_id=1 session=run-42 arguments="{\"key\":\":\u003aendgroup:\u003a\"}"
	// level=INFO msg="tool call" tool=read_report call_id=1 session=run-42 outcome=succeeded
	// ::endgroup::
}
