package geminitools_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/genai"

	"github.com/hookgen/hookgen/adapters/geminitools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func TestConversation(t *testing.T) {
	for _, disclosure := range []runtime.Disclosure{runtime.AddFound, runtime.FixedList} {
		t.Run(string(disclosure), func(t *testing.T) {
			model := scripted.Start(wire{}, scripted.Script{FloatsOnly: true})
			defer model.Close()
			scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
				return ask(t.Context(), model.URL, registry.NewSession(runtime.WithDisclosure(disclosure)), "Balances?")
			})
			model.CheckRefusals(t,
				scripted.Fault{Old: `"functionDeclarations":[`, New: `"functionDeclarations":[` + strings.Repeat("{},", 512), Refusal: "512"},
				scripted.Fault{Old: `"type":"string"`, New: `"type":["string","null"]`, Refusal: "cannot be a list"},
				scripted.Fault{Old: `"query":{`, New: `"the-query":{`, Refusal: "bad parameter name"},
				scripted.Fault{Old: `"thoughtSignature"`, New: `"other"`, Refusal: "thought signature"},
				scripted.Fault{Old: `"functionResponse":{`, New: `"functionResponse":{"name":"other",`, Refusal: "must match"},
			)
		})
	}
}

func TestLimits(t *testing.T) {
	for want, session := range map[string]*runtime.Session{
		"<nil>":              scripted.Many(t, 512).NewSession(),
		"takes 512 tools":    scripted.Many(t, 513).NewSession(),
		"no native deferral": scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native)),
	} {
		if _, err := geminitools.Tools(session); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNumbersAreExactOrRefused(t *testing.T) {
	session := scripted.Registry().NewSession()
	for arguments, want := range map[string]string{
		`{"account":9007199254740991}`:            `"id":9007199254740991`,
		`{"account":"9007199254740993"}`:          `"id":9007199254740993`,
		`{"account":9007199254740993}`:            "as a string",
		`{"account":-9007199254740993}`:           "as a string",
		`{"account":[{"deep":9007199254740993}]}`: "as a string",
	} {
		calls, err := geminitools.Calls(decode(t, wire{}.Write(scripted.Turn{Calls: []runtime.Call{{Name: "bank_balance", Arguments: json.RawMessage(arguments)}}})))
		if err != nil {
			t.Fatal(err)
		}
		results, err := session.Step(t.Context(), calls)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(geminitools.Reply(calls, results).Parts[0].FunctionResponse.Response); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", arguments, got, want)
		}
	}
}

func TestCallsThatMustNotRun(t *testing.T) {
	for body, want := range map[string]string{
		`{"promptFeedback":{"blockReason":"SAFETY"}}`:                                                               "no candidate",
		`{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}`:                                               "MALFORMED_FUNCTION_CALL",
		`{"candidates":[{"finishReason":"MAX_TOKENS","content":{"parts":[{"functionCall":{"name":"bank_pay"}}]}}]}`: "MAX_TOKENS",
		`{"candidates":[{"finishReason":"MAX_TOKENS","content":{"parts":[{"text":"The accounts"}]}}]}`:              "<nil>",
	} {
		if calls, err := geminitools.Calls(decode(t, body)); calls != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, %v", body, calls, err)
		}
	}
}

func decode(t *testing.T, body string) *genai.GenerateContentResponse {
	t.Helper()
	response := new(genai.GenerateContentResponse)
	if err := json.Unmarshal([]byte(body), response); err != nil {
		t.Fatal(err)
	}
	return response
}
