package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"

	"github.com/hookgen/hookgen/runtime"
)

// reportTools stands in for a generated toolset.
func reportTools() *runtime.Toolset {
	list := runtime.Tool{
		Definition: runtime.Definition{Name: "list_reports", Description: "List the reports.", ReadOnly: true},
		Run: func(context.Context, json.RawMessage) (any, error) {
			return []string{"q1.csv", "q2.csv"}, nil
		},
	}
	purge := runtime.Tool{
		Definition: runtime.Definition{Name: "delete_reports", Description: "Delete all reports.", Deferred: true, NeedsApproval: true},
		Run:        func(context.Context, json.RawMessage) (any, error) { return nil, nil },
	}
	return runtime.NewToolset("reports", list, purge)
}

func Example() {
	ctx := context.Background()
	registry, err := runtime.NewRegistry(runtime.Options{}, reportTools())
	if err != nil {
		log.Fatal(err)
	}
	session := registry.NewSession()

	// The calls would come from a model that was sent session.Definitions().
	results, err := session.Step(ctx, []runtime.Call{
		{ID: "1", Name: "list_reports"},
		{ID: "2", Name: "search_tools", Arguments: json.RawMessage(`{"query": "remove reports"}`)},
	})
	if err != nil {
		log.Fatal(err) // the run must stop
	}
	for _, result := range results {
		fmt.Println(result.ID, result.IsError, result.Content)
	}
	for _, tool := range session.Definitions() {
		fmt.Println(tool.Name)
	}
	// Output:
	// 1 false ["q1.csv","q2.csv"]
	// 2 false {"tools":[{"name":"delete_reports"}],"note":"You can now call these tools."}
	// list_reports
	// search_tools
	// delete_reports
}

func ExampleSession_Resume() {
	ctx := context.Background()
	registry, err := runtime.NewRegistry(runtime.Options{}, reportTools())
	if err != nil {
		log.Fatal(err)
	}
	session := registry.NewSession(runtime.WithOwner("ann"))
	result, err := session.Call(ctx, runtime.Call{ID: "1", Name: "delete_reports"})
	fmt.Println(result.Outcome, err)
	saved, err := session.Save()
	if err != nil {
		log.Fatal(err)
	}

	// Later, in any process:
	session, err = registry.RestoreSession(saved, runtime.WithOwner("ann"))
	if err != nil {
		log.Fatal(err)
	}
	pending := session.Pending()[0]
	results, err := session.Resume(ctx, runtime.Decision{Ticket: pending.Ticket, Approve: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Content)
	// Output:
	// awaiting_approval <nil>
	// {"status":"succeeded"}
}

func ExampleHook() {
	freeze := runtime.Hook{
		AroundTool: func(ctx context.Context, call runtime.Invocation, next func(context.Context) (runtime.Result, error)) (runtime.Result, error) {
			if call.Arguments != nil && !call.Tool.ReadOnly {
				return runtime.Result{}, errors.New("changes are frozen until Monday")
			}
			return next(ctx)
		},
	}
	registry, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{freeze}}, reportTools())
	if err != nil {
		log.Fatal(err)
	}
	result, err := registry.NewSession().Call(context.Background(), runtime.Call{ID: "1", Name: "delete_reports"})
	fmt.Println(result.Content, err)
	// Output: refused; nothing was run: changes are frozen until Monday <nil>
}

func ExampleOptions() {
	steady := func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key == slog.TimeKey || attr.Key == "duration" {
			return slog.Attr{}
		}
		return attr
	}
	registry, err := runtime.NewRegistry(runtime.Options{
		Logger:  slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{Level: slog.LevelDebug, ReplaceAttr: steady})),
		Secrets: []string{"hunter2"},
	}, reportTools())
	if err != nil {
		log.Fatal(err)
	}
	call := runtime.Call{ID: "1", Name: "list_reports", Arguments: json.RawMessage(`{"login": "ann:hunter2"}`)}
	if _, err := registry.NewSession(runtime.WithID("s1")).Call(context.Background(), call); err != nil {
		log.Fatal(err)
	}
	// Output:
	// level=DEBUG msg="tool arguments" tool=list_reports call_id=1 session=s1 arguments="{\"login\":\"ann:[hookgen:masked]\"}"
	// level=INFO msg="tool call" tool=list_reports call_id=1 session=s1 outcome=succeeded
}

func ExampleRegistry_Search() {
	registry, err := runtime.NewRegistry(runtime.Options{}, reportTools())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(registry.Search("show the reports", 1)[0].Name)
	// Output: list_reports
}

func ExampleToolset_Edit() {
	archive := reportTools().Edit(func(tool *runtime.Definition) bool {
		tool.Name = "archive_" + tool.Name
		return tool.ReadOnly
	})
	archive.Name = "archive"
	registry, err := runtime.NewRegistry(runtime.Options{}, reportTools(), archive)
	if err != nil {
		log.Fatal(err)
	}
	for _, tool := range registry.Definitions() {
		fmt.Println(tool.Name)
	}
	// Output:
	// list_reports
	// delete_reports
	// archive_list_reports
}
