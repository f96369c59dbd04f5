package openaitools_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/openaitools"
	"github.com/hookgen/hookgen/runtime"
)

func TestResponsesConversation(t *testing.T) {
	for _, disclosure := range []runtime.Disclosure{runtime.Native, runtime.AddFound, runtime.FixedList} {
		for _, strict := range []bool{false, true} {
			t.Run(fmt.Sprint(disclosure, "/strict=", strict), func(t *testing.T) {
				model := scripted.Start(responsesWire{local: disclosure != runtime.Native}, scripted.Script{})
				defer model.Close()
				scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
					adapter := openaitools.Responses{Session: registry.NewSession(runtime.WithDisclosure(disclosure)), Strict: strict}
					return askResponses(t.Context(), newClient(model.URL), adapter, "Balances?")
				})
				if got := gjson.Get(model.Bodies()[0], "tools.0.strict").Bool(); got != strict {
					t.Errorf("strict = %v", got)
				}
				if disclosure != runtime.Native || !strict {
					return
				}
				model.CheckRefusals(t,
					scripted.Fault{Old: `"namespace"`, New: `"other"`, Refusal: "missing namespace"},
					scripted.Fault{Old: `"tool_search"`, New: `"other"`, Refusal: "require tool_search"},
					scripted.Fault{Old: `"strict"`, New: `"other"`, Refusal: "strict is not set"},
					scripted.Fault{Old: `"strict":false`, New: `"strict":true`, Refusal: "additionalProperties must be false"},
					scripted.Fault{Old: `"required":["account"]`, New: `"required":[]`, Refusal: "must be required"},
					scripted.Fault{Old: `"tool_search_output"`, New: `"other"`, Refusal: "no result"},
				)
			})
		}
	}
}

func TestChatConversation(t *testing.T) {
	for _, disclosure := range []runtime.Disclosure{runtime.AddFound, runtime.FixedList} {
		for _, strict := range []bool{false, true} {
			t.Run(fmt.Sprint(disclosure, "/strict=", strict), func(t *testing.T) {
				model := scripted.Start(chatWire{}, scripted.Script{})
				defer model.Close()
				scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
					adapter := openaitools.Chat{Session: registry.NewSession(runtime.WithDisclosure(disclosure)), Strict: strict}
					return askChat(t.Context(), newClient(model.URL), adapter, "Balances?")
				})
				if got := gjson.Get(model.Bodies()[0], "tools.0.function.strict").Bool(); got != strict {
					t.Errorf("strict = %v", got)
				}
				model.CheckRefusals(t,
					scripted.Fault{Old: `"tools":[`, New: `"tools":[` + strings.Repeat("{},", 128), Refusal: "1 to 128"},
					scripted.Fault{Old: `"name":"bank`, New: `"name":"` + strings.Repeat("x", 64), Refusal: "bad name"},
					scripted.Fault{Old: `"tool_call_id":"`, New: `"tool_call_id":"x`, Refusal: "no result"},
				)
			})
		}
	}
}

func TestChatLimits(t *testing.T) {
	for want, session := range map[string]*runtime.Session{
		"<nil>":              scripted.Many(t, 128).NewSession(),
		"takes 128 tools":    scripted.Many(t, 129).NewSession(),
		"no native deferral": scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native)),
	} {
		if _, err := (openaitools.Chat{Session: session}).Tools(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSchemaIsSentWhole(t *testing.T) {
	tools, err := json.Marshal(openaitools.Responses{Session: scripted.Many(t, 1).NewSession()}.Tools())
	if got := gjson.GetBytes(tools, "0.parameters").Raw; err != nil || got != scripted.RichSchema {
		t.Errorf("schema = %s, %v", got, err)
	}
}

func TestNativeSearchThatLoadsNothing(t *testing.T) {
	adapter := openaitools.Responses{Session: scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native))}
	for _, arguments := range []string{`{"query":"zebra"}`, `{"query":"currencies"}`, `{}`} {
		response := decode[responses.Response](t, responsesWire{}.Write(scripted.Turn{
			Calls: []runtime.Call{{ID: "1", Name: runtime.SearchToolName, Arguments: json.RawMessage(arguments)}},
		}))
		calls, err := adapter.Calls(response)
		if err != nil {
			t.Fatal(err)
		}
		results, err := adapter.Session.Step(t.Context(), calls)
		if err != nil {
			t.Fatal(err)
		}
		if reply, _ := json.Marshal(adapter.Reply(response, results)); gjson.GetBytes(reply, "0.tools").Raw != "[]" {
			t.Errorf("%s is answered with %s, want an empty list of tools", arguments, reply)
		}
	}
}

func TestCutShortResponse(t *testing.T) {
	calls, err := openaitools.Responses{}.Calls(decode[responses.Response](t, `{"status":"incomplete",
		"incomplete_details":{"reason":"max_output_tokens"},"output":[{"type":"function_call","name":"bank_pay","arguments":""}]}`))
	if calls != nil || !strings.Contains(fmt.Sprint(err), "max_output_tokens") {
		t.Errorf("Responses: got %v, %v", calls, err)
	}
	for want, body := range map[string]string{
		"length":    `{"choices":[{"finish_reason":"length","message":{"tool_calls":[{"type":"function","function":{"name":"bank_pay"}}]}}]}`,
		"no choice": `{"choices":[]}`,
	} {
		if calls, err := (openaitools.Chat{}).Calls(decode[openai.ChatCompletion](t, body)); calls != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("Chat: got %v, %v, want %s", calls, err, want)
		}
	}
}

func decode[T any](t *testing.T, body string) *T {
	t.Helper()
	value := new(T)
	if err := json.Unmarshal([]byte(body), value); err != nil {
		t.Fatal(err)
	}
	return value
}
