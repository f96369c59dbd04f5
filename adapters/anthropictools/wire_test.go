package anthropictools_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

// wire is the Messages API.
type wire struct{ hosted bool }

var toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// A reading is one request, as far as it has been read.
type reading struct {
	declared, loaded map[string]json.RawMessage
	pairing          scripted.Pairing
}

func (wire) Read(body []byte) (scripted.Request, error) {
	r := reading{declared: map[string]json.RawMessage{}, loaded: map[string]json.RawMessage{}}
	var problems []error
	for _, tool := range gjson.GetBytes(body, "tools").Array() {
		problems = append(problems, r.tool(tool))
	}
	if len(r.declared) > 0 && len(r.loaded) == 0 {
		problems = append(problems, errors.New("all tools are deferred"))
	}
	for _, message := range gjson.GetBytes(body, "messages").Array() {
		if message.Get("role").Str == "assistant" {
			problems = append(problems, r.pairing.ModelSpeaks())
		}
		for _, block := range message.Get("content").Array() {
			problems = append(problems, r.block(block))
		}
	}
	answers, err := r.pairing.Done()
	return scripted.Request{Loaded: r.loaded, Answers: answers}, errors.Join(append(problems, err)...)
}

func (r *reading) tool(tool gjson.Result) error {
	name, schema, deferred := tool.Get("name").Str, tool.Get("input_schema"), tool.Get("defer_loading").Bool()
	switch {
	case !toolName.MatchString(name) || r.declared[name] != nil:
		return fmt.Errorf("bad or repeated name %q", name)
	case schema.Get("type").Str != "object" && !strings.HasPrefix(tool.Get("type").Str, name+"_2025"):
		return errors.New("input_schema must be an object")
	case deferred && tool.Get("cache_control").Exists():
		return errors.New("cache_control on a deferred tool")
	}
	if r.declared[name] = json.RawMessage(schema.Raw); !deferred {
		r.loaded[name] = r.declared[name]
	}
	return nil
}

func (r *reading) block(block gjson.Result) error {
	switch block.Get("type").Str {
	case "tool_use":
		r.pairing.Call(block.Get("id").Str)
	case "tool_search_tool_result":
		return r.load(block.Get("content.tool_references.#.tool_name").Array())
	case "tool_result":
		texts, references := block.Get("content.#.text").Array(), block.Get("content.#.tool_name").Array()
		switch {
		case len(texts) > 0 && len(references) > 0:
			return errors.New("text beside a reference")
		case len(texts)+len(references) == 0:
			return errors.New("empty content")
		}
		answer := scripted.Answer{ID: block.Get("tool_use_id").Str, Text: block.Get("content.0.text").Str, IsError: block.Get("is_error").Bool()}
		return errors.Join(r.load(references), r.pairing.Answer(answer))
	}
	return nil
}

func (r *reading) load(references []gjson.Result) error {
	for _, name := range references {
		if r.loaded[name.Str] = r.declared[name.Str]; r.declared[name.Str] == nil {
			return fmt.Errorf("reference to undeclared tool %s", name)
		}
	}
	return nil
}

func (w wire) Write(turn scripted.Turn) string {
	reason, blocks := "tool_use", []string{}
	for _, call := range turn.Calls {
		if w.hosted && call.Name == runtime.SearchToolName {
			return response("pause_turn",
				`{"type":"server_tool_use","id":"srvtoolu_1","name":"tool_search_tool_bm25","input":`+string(call.Arguments)+`}`,
				`{"type":"tool_search_tool_result","tool_use_id":"srvtoolu_1","content":{"type":"tool_search_tool_search_result",
					"tool_references":[{"type":"tool_reference","tool_name":"bank_balance"}]}}`)
		}
		blocks = append(blocks, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, call.ID, call.Name, call.Arguments))
	}
	if turn.Text != "" {
		reason, blocks = "end_turn", append(blocks, `{"type":"text","text":`+scripted.Quote(turn.Text)+`}`)
	}
	return response(reason, blocks...)
}

func response(reason string, blocks ...string) string {
	return fmt.Sprintf(`{"type":"message","id":"msg_1","role":"assistant","stop_reason":%q,"content":[%s]}`, reason, strings.Join(blocks, ","))
}
