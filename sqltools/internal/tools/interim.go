package tools

import (
	"context"
	"encoding/json"

	"github.com/hookgen/hookgen/runtime"
)

// Client is what the toolset calls.
type Client = Hook

// NewPerCall binds the tools by hand, until the toolset is generated.
func NewPerCall(pick func(context.Context) (Hook, error)) *runtime.Toolset {
	all := []runtime.Tool{
		bind("list_tables", true, pick, Hook.ListTables),
		bind("get_schema", true, pick, Hook.GetSchema),
		bind("query", true, pick, Hook.Query),
		bind("check_query", true, pick, Hook.CheckQuery),
	}
	return runtime.NewToolset("sql", all...)
}

func bind[A any](name string, readOnly bool, pick func(context.Context) (Hook, error), method func(Hook, context.Context, A) (json.RawMessage, error)) runtime.Tool {
	return runtime.Tool{
		Definition: runtime.Definition{Name: name, Description: name, ReadOnly: readOnly},
		Sequential: true,
		Run: func(ctx context.Context, raw json.RawMessage) (any, error) {
			var args A
			if err := json.Unmarshal(raw, &args); err != nil {
				return nil, err
			}
			hook, err := pick(ctx)
			if err != nil {
				return nil, runtime.Fatal(err)
			}
			return method(hook, ctx, args)
		},
	}
}
