package s3test

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/hookgen/hookgen/runtime"
)

// Tokens counts the o200k_base tokens of a request's tools, each as compact JSON.
func Tokens(t testing.TB, tools []runtime.Definition) int {
	t.Helper()
	type sent struct {
		Name        string         `json:"name"`
		Description string         `json:"description"`
		InputSchema jsontext.Value `json:"input_schema"`
	}
	encoding, total := codec.NewO200kBase(), 0
	for _, tool := range tools {
		text, err := json.Marshal(sent{tool.Name, tool.Description, jsontext.Value(tool.InputSchema)})
		if err != nil {
			t.Fatal(err)
		}
		count, err := encoding.Count(string(text))
		if err != nil {
			t.Fatal(err)
		}
		total += count
	}
	return total
}
