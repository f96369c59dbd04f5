package replay_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/replay"
)

func Example() {
	dir, _ := os.MkdirTemp("", "journals")
	defer os.RemoveAll(dir)
	sent := 0
	registry, err := runtime.NewRegistry(runtime.Options{}, runtime.NewToolset("billing", runtime.Tool{
		Definition: runtime.Definition{Name: "send_invoice", Description: "Send the invoice."},
		Run:        func(context.Context, json.RawMessage) (any, error) { sent++; return "sent", nil },
	}))
	if err != nil {
		log.Fatal(err)
	}

	attempt := func(runID string) error {
		journal, err := replay.Open(filepath.Join(dir, runID+".journal"))
		if err != nil {
			return err
		}
		defer journal.Close()
		session := registry.NewSession(runtime.WithID(runID), runtime.WithHooks(journal.Hook()))

		result, err := session.Call(context.Background(), runtime.Call{Name: "send_invoice"})
		fmt.Println(result.Content, sent)
		return err
	}
	for range 2 {
		if err := attempt("run-42"); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// "sent" 1
	// "sent" 1
}
