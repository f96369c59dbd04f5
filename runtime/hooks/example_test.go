package hooks_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"regexp"
	"strings"

	s3tools "github.com/hookgen/hookgen/generated/s3"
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

func ExampleGuard() {
	var client struct{ s3tools.Client } // never reached
	toolset := s3tools.New(client, s3tools.Pinned{Bucket: "acme"})

	registry, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{
		hooks.Guard(hooks.Prefix("finance/"),
			"s3_get_object.Key", "s3_list_objects_v2.Prefix", "s3_delete_objects.Delete.Objects.Key"),
		hooks.Guard(hooks.OneOf("STANDARD", "GLACIER"), "s3_put_object.StorageClass"),
	}}, toolset)
	if err != nil {
		log.Fatal(err)
	}
	call := runtime.Call{Name: "s3_get_object", Arguments: []byte(`{"key":"finance/../hr/pay.csv"}`)}
	result, _ := registry.NewSession().Call(context.Background(), call)
	fmt.Println(result.Content)
	// Output: refused; nothing was run: Key must be given, and must start with "finance/" and have no ".." segment
}
