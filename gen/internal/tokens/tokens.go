// Package tokens counts what tool definitions cost a request, in o200k_base tokens.
package tokens

import (
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tiktoken-go/tokenizer/codec"
)

var o200k = sync.OnceValue(codec.NewO200kBase)

// Count counts one definition as compact JSON. Each provider wraps it in a few tokens of its own.
func Count(name, description string, inputSchema []byte) (int, error) {
	definition, err := json.Marshal(struct {
		Name        string         `json:"name"`
		Description string         `json:"description"`
		InputSchema jsontext.Value `json:"input_schema"`
	}{name, description, inputSchema})
	if err != nil {
		return 0, err
	}
	return OfText(string(definition))
}

// OfText counts any text.
func OfText(text string) (int, error) { return o200k().Count(text) }
