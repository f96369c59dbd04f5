package offload

import (
	"encoding/json"
	"strings"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/runtime"
)

// A receipt is what the model gets in place of an offloaded result.
type receipt struct {
	Handle  string          `json:"handle"`
	Bytes   int             `json:"bytes"`
	Preview json.RawMessage `json:"preview,omitempty"`
	Cursor  json.RawMessage `json:"cursor,omitempty"`
	Note    string          `json:"note"`
}

func stored(result runtime.Result, handle string, previewBytes, budget int) string {
	r := receipt{Handle: handle, Bytes: len(result.Content), Cursor: result.Cursor(), Note: "The result is stored; read it with " + ToolName + "."}
	if r.Cursor != nil {
		r.Note += " The cursor leads to the page after it."
	}
	if strings.Contains(result.Content, marker.CutPrefix) {
		r.Note += " It was cut before it was stored; for the rest, ask for less at a time."
	}
	r.Preview = shorten(asJSON(result.Content), min(previewBytes, budget-len(encode(r))-len(`"preview":,`)))
	return encode(r)
}

func notStored(result runtime.Result, budget int) string {
	const opening = `{"note":"The call succeeded, but its result could not be stored, so ` + ToolName + ` cannot read it.","result":`
	result.Content = asJSON(result.Content)
	result.Cut(budget - len(opening) - len("}"))
	return opening + result.Content + "}"
}

// shorten cuts a JSON value to limit bytes, or to nil if nothing of it fits. It drops the note of
// [runtime.Result.Cut], whose advice is for results that were not stored.
func shorten(value string, limit int) json.RawMessage {
	const noteBytes = 128 // the least that the note and the wrapper take
	if len(value) <= limit {
		return json.RawMessage(value)
	}
	for room := limit + noteBytes; room > 0; room /= 2 {
		wrapped := runtime.Result{Content: `{"v":` + value + "}"}
		wrapped.Cut(room)
		var cut struct{ V json.RawMessage }
		if json.Unmarshal([]byte(wrapped.Content), &cut) == nil && len(cut.V) <= limit {
			return cut.V
		}
	}
	return nil
}

// asJSON quotes content that a hook wrote as plain text.
func asJSON(content string) string {
	if json.Valid([]byte(content)) {
		return content
	}
	return encode(content)
}

func encode(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only strings, numbers and decoded JSON get here
	return strings.TrimSuffix(b.String(), "\n")
}
