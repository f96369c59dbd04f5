package offload_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/offload"
)

func Example() {
	toolset := runtime.NewToolset("reports", runtime.Tool{
		Definition: runtime.Definition{Name: "read_report", Description: "Read the report.", ReadOnly: true},
		Run: func(context.Context, json.RawMessage) (any, error) {
			return map[string]any{"Text": strings.Repeat("north,100\n", 5000), "Total": 500000}, nil
		},
	})

	hook := offload.New(offload.Memory(256<<20), offload.Options{
		Default: offload.Over(8 << 10),
		Tools:   map[string]offload.Policy{"read_report": offload.Always},
	})
	registry, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{hook}}, toolset)
	if err != nil {
		log.Fatal(err)
	}

	session := registry.NewSession()
	result, _ := session.Call(context.Background(), runtime.Call{Name: "read_report"})
	var stored struct{ Handle, Note string }
	if err := json.Unmarshal([]byte(result.Content), &stored); err != nil {
		log.Fatal(err)
	}
	fmt.Println(stored.Note)

	for _, members := range []string{`"path":"$.Total"`, `"path":"$.Text","limit":20`} {
		arguments := fmt.Appendf(nil, `{"handle":%q,%s}`, stored.Handle, members)
		result, _ = session.Call(context.Background(), runtime.Call{Name: "read_result", Arguments: arguments})
		fmt.Println(result.Content)
	}
	// Output:
	// The result is stored; read it with read_result.
	// {"values":[500000],"total_values":1}
	// {"text":"north,100\nnorth,100\n","total_bytes":50000,"next_offset":20}
}
