package hooks

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/runtime"
)

type summary struct {
	Summary string          `json:"summary"`
	Bytes   int             `json:"original_bytes"`
	Cursor  json.RawMessage `json:"cursor,omitzero"`
}

// Summarize replaces results longer than overBytes with what summarize says of them, and their
// paging cursor: those of the named tools or, with none named, all but searches. Errors stay as they
// are. If summarize returns "", the result stays too; if it returns an error, the run stops.
func Summarize(overBytes int, summarize func(context.Context, runtime.Result) (string, error), tools ...string) runtime.Hook {
	large := oversized{"Summarize", overBytes, slices.Clone(tools)}
	return runtime.Hook{Check: large.check, AfterTool: func(ctx context.Context, results []runtime.Result) error {
		for i, result := range results {
			if result.IsError || !large.picks(result) {
				continue
			}
			result.Content = runtime.Mask(ctx, result.Content) // an earlier hook may have written it
			text, err := summarize(ctx, result)
			if err != nil {
				return fmt.Errorf("summarizing the result of %s: %w", result.Name, err)
			}
			if text != "" {
				content, _ := jsonv2.Marshal(summary{text, len(result.Content), result.Cursor()}, jsontext.AllowInvalidUTF8(true)) // the cursor is valid JSON
				results[i].Content = string(content)
			}
		}
		return nil
	}}
}
