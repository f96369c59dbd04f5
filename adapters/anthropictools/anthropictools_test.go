package anthropictools_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/anthropictools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func TestConversation(t *testing.T) {
	for _, disclosure := range []runtime.Disclosure{runtime.Native, runtime.AddFound, runtime.FixedList} {
		t.Run(string(disclosure), func(t *testing.T) {
			model := scripted.Start(wire{}, scripted.Script{})
			defer model.Close()
			scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
				return ask(t.Context(), newClient(model.URL), registry.NewSession(runtime.WithDisclosure(disclosure)), "Balances?")
			})
			first, last := model.Bodies()[0], model.Bodies()[4]
			if same := gjson.Get(first, "tools").Raw == gjson.Get(last, "tools").Raw; same == (disclosure == runtime.AddFound) {
				t.Errorf("the tools stayed the same, as the prompt cache needs: %v", same)
			}
			if !strings.Contains(last, `"account":`+scripted.BigID) {
				t.Errorf("the history rounds a number: %s", last)
			}
			if disclosure != runtime.Native {
				return
			}
			model.CheckRefusals(t,
				scripted.Fault{Old: `"description":`, New: `"defer_loading":true,"description":`, Refusal: "all tools are deferred"},
				scripted.Fault{Old: `"tool_name":"`, New: `"tool_name":"x`, Refusal: "undeclared"},
				scripted.Fault{Old: `"defer_loading":true`, New: `"defer_loading":true,"cache_control":{}`, Refusal: "cache_control"},
				scripted.Fault{Old: `{"tool_name"`, New: `{"type":"text","text":"x"},{"tool_name"`, Refusal: "text beside"},
				scripted.Fault{Old: `"tool_name"`, New: `"other"`, Refusal: "empty content"},
				scripted.Fault{Old: `"tool_use_id":"`, New: `"tool_use_id":"x`, Refusal: "no result"},
			)
		})
	}
}

func TestHostedSearch(t *testing.T) {
	for search, name := range map[anthropictools.HostedSearch]string{anthropictools.BM25: "tool_search_tool_bm25", anthropictools.Regex: "tool_search_tool_regex"} {
		model := scripted.Start(wire{hosted: true}, scripted.Script{ForeignSearch: true})
		defer model.Close()
		scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
			return askHosted(t.Context(), newClient(model.URL), registry, search)
		})
		if got := gjson.Get(model.Bodies()[0], "tools.@reverse.0.name").Str; got != name {
			t.Errorf("the last tool is %s, want %s", got, name)
		}
	}
	if tools := anthropictools.HostedTools(scripted.Many(t, 2), anthropictools.BM25); len(tools) != 2 {
		t.Errorf("got %d tools, want no search when nothing is deferred", len(tools))
	}
}

func askHosted(ctx context.Context, client anthropic.Client, registry *runtime.Registry, search anthropictools.HostedSearch) (string, error) {
	session := registry.NewSession(runtime.WithDisclosure(runtime.Native))
	request := anthropic.MessageNewParams{Model: anthropic.ModelClaudeSonnet5_5, MaxTokens: 4096, Tools: anthropictools.HostedTools(registry, search)}
	request.Messages = append(request.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock("Balances?")))
	for {
		message, err := client.Messages.New(ctx, request)
		if err != nil {
			return "", err
		}
		if request.Messages = append(request.Messages, message.ToParam()); message.StopReason == anthropic.StopReasonPauseTurn {
			continue
		}
		calls, err := anthropictools.Calls(message)
		if err != nil || len(calls) == 0 {
			return text(message), err
		}
		results, err := session.Step(ctx, calls)
		if err != nil {
			return "", err
		}
		request.Messages = append(request.Messages, anthropictools.Reply(session, results))
	}
}

func TestNativeSearchAnswers(t *testing.T) {
	annotate := runtime.Hook{AfterTool: func(_ context.Context, results []runtime.Result) error {
		results[0].Content += " [checked]"
		results[0].Found = append(results[0].Found, "undeclared")
		return nil
	}}
	session := scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native), runtime.WithHooks(annotate))
	for arguments, want := range map[string]string{
		`{"query":"balance"}`: `["tool_reference"]`,
		`{"query":"zebra"}`:   `["text"]`,
		`{}`:                  `["text"]`,
	} {
		results, err := session.Step(t.Context(), []runtime.Call{{ID: "1", Name: runtime.SearchToolName, Arguments: json.RawMessage(arguments)}})
		if err != nil {
			t.Fatal(err)
		}
		if got := gjson.Get(marshal(t, anthropictools.Reply(session, results)), "content.0.content.#.type").Raw; got != want {
			t.Errorf("%s is answered with %s, want %s", arguments, got, want)
		}
	}
}

func TestSchemaIsSentWhole(t *testing.T) {
	tools := marshal(t, anthropictools.Tools(scripted.Many(t, 1).NewSession()))
	if got := gjson.Get(tools, "0.input_schema").Raw; got != scripted.RichSchema {
		t.Errorf("schema = %s", got)
	}
}

func TestCutShortResponse(t *testing.T) {
	for block, wantError := range map[string]bool{
		`{"type":"tool_use","id":"1","name":"bank_pay","input":{"to":1,"cents":5}}`: true,
		`{"type":"text","text":"The accounts"}`:                                     false,
	} {
		var message anthropic.Message
		if err := json.Unmarshal([]byte(response("max_tokens", block)), &message); err != nil {
			t.Fatal(err)
		}
		if calls, err := anthropictools.Calls(&message); calls != nil || (err != nil) != wantError {
			t.Errorf("%s: got %v, %v", block, calls, err)
		}
	}
}

func marshal(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
