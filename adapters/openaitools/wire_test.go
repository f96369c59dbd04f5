package openaitools_test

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

var functionName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

type loaded map[string]json.RawMessage

// declare checks a function, and loads it unless it is held back.
func (l loaded) declare(function gjson.Result, heldBack bool) error {
	name, schema := function.Get("name").Str, function.Get("parameters")
	if !heldBack {
		l[name] = json.RawMessage(schema.Raw)
	}
	switch strict := function.Get("strict"); {
	case !functionName.MatchString(name):
		return fmt.Errorf("bad name %q", name)
	case schema.Get("type").Str != "object":
		return errors.New("parameters must be an object")
	case !strict.IsBool(): // no refusal, but the API would guess
		return errors.New("strict is not set")
	case strict.Bool():
		return checkStrict(schema)
	}
	return nil
}

func checkStrict(schema gjson.Result) error {
	types := schema.Get("type").Raw
	switch {
	case types == "" && !schema.Get("anyOf").Exists():
		return fmt.Errorf("strict: no type in %s", schema)
	case schema.Get("contentEncoding").Exists() || schema.Get("minProperties").Exists() || schema.Get("oneOf").Exists():
		return fmt.Errorf("strict: a keyword is not permitted in %s", schema)
	case strings.Contains(types, "object") && schema.Get("additionalProperties").Raw != "false":
		return fmt.Errorf("strict: additionalProperties must be false in %s", schema)
	case strings.Contains(types, "object") && schema.Get("properties.@keys").Raw != schema.Get("required").Raw:
		return fmt.Errorf("strict: every property must be required in %s", schema)
	}
	children := append(schema.Get("anyOf").Array(), schema.Get("properties.@values").Array()...)
	if strings.Contains(types, "array") {
		children = append(children, schema.Get("items"))
	}
	var problems []error
	for _, child := range children {
		problems = append(problems, checkStrict(child))
	}
	return errors.Join(problems...)
}

// responsesWire is the Responses API.
type responsesWire struct{ local bool }

func (w responsesWire) Read(body []byte) (scripted.Request, error) {
	tools, problems := loaded{}, []error{}
	for _, tool := range gjson.GetBytes(body, "tools").Array() {
		if tool.Get("type").Str == "tool_search" && tool.Get("execution").Str == "client" {
			tools[runtime.SearchToolName] = json.RawMessage(tool.Get("parameters").Raw)
		} else {
			problems = append(problems, tools.declare(tool, tool.Get("defer_loading").Bool()))
		}
	}
	if gjson.GetBytes(body, `tools.#(defer_loading==true)`).Exists() && !gjson.GetBytes(body, `tools.#(type=="tool_search")`).Exists() {
		problems = append(problems, errors.New("deferred tools require tool_search"))
	}
	var pairing scripted.Pairing
	for _, item := range gjson.GetBytes(body, "input").Array() {
		problems = append(problems, w.readItem(item, tools, &pairing))
	}
	answers, err := pairing.Done()
	return scripted.Request{Loaded: tools, Answers: answers}, errors.Join(append(problems, err)...)
}

func (w responsesWire) readItem(item gjson.Result, tools loaded, pairing *scripted.Pairing) error {
	id := item.Get("call_id").Str
	switch item.Get("type").Str {
	case "reasoning": // opens each turn of the model
		return pairing.ModelSpeaks()
	case "tool_search_call":
		pairing.Call(id)
	case "function_call":
		if pairing.Call(id); !w.local && item.Get("namespace").Str == "" {
			return errors.New("missing namespace")
		}
	case "function_call_output":
		return pairing.Answer(scripted.TextAnswer(id, item.Get("output").Str))
	case "tool_search_output":
		if !item.Get("tools").IsArray() || item.Get("execution").Str != "client" {
			return errors.New("tool_search_output needs tools and execution")
		}
		problems := []error{pairing.Answer(scripted.Answer{ID: id})}
		for _, tool := range item.Get("tools").Array() {
			problems = append(problems, tools.declare(tool, false))
		}
		return errors.Join(problems...)
	}
	return nil
}

func (w responsesWire) Write(turn scripted.Turn) string {
	items := []string{`{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"opaque"}`}
	for _, call := range turn.Calls {
		item := fmt.Sprintf(`"type":"function_call","name":%q,"arguments":%s`, call.Name, scripted.Quote(string(call.Arguments)))
		switch {
		case w.local:
		case call.Name == runtime.SearchToolName:
			item = `"type":"tool_search_call","execution":"client","arguments":` + string(call.Arguments)
		default:
			item += fmt.Sprintf(`,"namespace":%q`, call.Name)
		}
		items = append(items, fmt.Sprintf(`{"call_id":%q,"status":"completed",%s}`, call.ID, item))
	}
	if turn.Text != "" {
		items = append(items, `{"type":"message","role":"assistant","content":[{"type":"output_text","text":`+scripted.Quote(turn.Text)+`}]}`)
	}
	return `{"id":"resp_1","status":"completed","output":[` + strings.Join(items, ",") + `]}`
}

// chatWire is the Chat Completions API.
type chatWire struct{}

func (chatWire) Read(body []byte) (scripted.Request, error) {
	tools, problems := loaded{}, []error{}
	declared := gjson.GetBytes(body, "tools")
	if n := len(declared.Array()); declared.Exists() && (n == 0 || n > 128) || strings.Contains(declared.Raw, `"defer_loading"`) {
		problems = append(problems, errors.New("tools takes 1 to 128 functions, and no defer_loading"))
	}
	for _, tool := range declared.Array() {
		problems = append(problems, tools.declare(tool.Get("function"), false))
	}
	var pairing scripted.Pairing
	for _, message := range gjson.GetBytes(body, "messages").Array() {
		switch message.Get("role").Str {
		case "assistant":
			problems = append(problems, pairing.ModelSpeaks())
			for _, id := range message.Get("tool_calls.#.id").Array() {
				pairing.Call(id.Str)
			}
		case "tool":
			problems = append(problems, pairing.Answer(scripted.TextAnswer(message.Get("tool_call_id").Str, message.Get("content").Str)))
		}
	}
	answers, err := pairing.Done()
	return scripted.Request{Loaded: tools, Answers: answers}, errors.Join(append(problems, err)...)
}

func (chatWire) Write(turn scripted.Turn) string {
	if turn.Text != "" {
		return `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":` + scripted.Quote(turn.Text) + `}}]}`
	}
	var calls []string
	for _, call := range turn.Calls {
		calls = append(calls, fmt.Sprintf(`{"type":"function","id":%q,"function":{"name":%q,"arguments":%s}}`, call.ID, call.Name, scripted.Quote(string(call.Arguments))))
	}
	return `{"choices":[{"finish_reason":"tool_calls","message":{"role":"assistant","tool_calls":[` + strings.Join(calls, ",") + `]}}]}`
}
