package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/runtime"
)

// model searches, looks up a report, and repeats what it learned.
func model(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	reason, block := "tool_use", `{"type":"tool_use","id":"1","name":"search_tools","input":{"query":"s3_head_object"}}`
	switch answer := gjson.GetBytes(body, "messages.@reverse.0.content.0.content.0"); {
	case answer.Get("tool_name").Str == "s3_head_object":
		block = `{"type":"tool_use","id":"2","name":"s3_head_object","input":{"Key":"reports/2026-09.csv"}}`
	case answer.Exists():
		reason, block = "end_turn", answer.Raw
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"role":"assistant","stop_reason":%q,"content":[%s]}`, reason, block)
}

func TestAgent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(model))
	defer server.Close()
	t.Setenv("ANTHROPIC_BASE_URL", server.URL)
	for key, want := range map[string]string{"dummy": `"ContentLength":35`, "": "set ANTHROPIC_API_KEY"} {
		t.Setenv("ANTHROPIC_API_KEY", key)
		var out strings.Builder
		err := run(t.Context(), &out, "any", runtime.Native, "September?")
		if got := fmt.Sprint(out.String(), err); !strings.Contains(got, want) {
			t.Errorf("with key %q: got %s, want %s", key, got, want)
		}
	}
}
