package hooks_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/hooks"
)

func Example() {
	toolset := runtime.NewToolset("mail", runtime.Tool{
		Definition: runtime.Definition{Name: "read_thread", Description: "Read the thread.", ReadOnly: true},
		Run: func(context.Context, json.RawMessage) (any, error) {
			return "From ann@example.com: the report is late.\n" + strings.Repeat("> quoted text\n", 1000), nil
		},
	})
	firstLine := func(_ context.Context, result runtime.Result) (string, error) { // or ask a small model
		var thread string
		err := json.Unmarshal([]byte(result.Content), &thread)
		line, _, _ := strings.Cut(thread, "\n")
		return line, err
	}

	registry, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{
		hooks.Redact(regexp.MustCompile(`[\w.+-]+@[\w.-]+`)),
		hooks.Summarize(8<<10, firstLine, "read_thread"),
		hooks.Truncate(16 << 10),
	}}, toolset)
	if err != nil {
		log.Fatal(err)
	}
	result, _ := registry.NewSession().Call(context.Background(), runtime.Call{Name: "read_thread"})
	fmt.Println(result.Content)
	// Output: {"summary":"From [hookgen:masked]: the report is late.","original_bytes":15046}
}
