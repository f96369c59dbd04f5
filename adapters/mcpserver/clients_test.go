package mcpserver_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/internal/mcpclients"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
)

func TestInspectorOverHTTP(t *testing.T) {
	mcpclients.Need(t)
	url := serveHTTP(t, newServer(t, scripted.Registry(), mcpserver.Options{}), mcpserver.HTTPOptions{Verifier: verify})
	for _, era := range []string{"legacy", "modern"} {
		inspect := func(arguments ...string) gjson.Result {
			return mcpclients.Inspect(t, url, append(arguments, "--protocol-era", era, "--header", "Authorization: Bearer token-first")...)
		}
		list := inspect("--method", "tools/list", "--strict")
		wantText(t, list.Get("tools.#.annotations.readOnlyHint").Raw, "[true,true,false,false]")
		balance := inspect("--method", "tools/call", "--tool-name", "bank_balance", "--tool-args-json", `{"account":7}`)
		wantText(t, balance.Get("content.0.text").Str, `"cents":700`)
		bad := inspect("--method", "tools/call", "--tool-name", "bank_balance", "--tool-args-json", `{"account":1.5}`)
		wantText(t, bad.Get("[isError,content.0.text]").Raw, `[true,"`)
	}
}

// The other scenarios want what a toolset does not have: images, resources, prompts, sampling, tasks,
// progress, or forms of their own.
var scenarios = map[string][]string{
	olderProtocol: {
		"server-initialize", "ping", "tools-list", "tools-call-simple-text", "tools-call-error", "json-schema-2020-12",
		"dns-rebinding-protection",
	},
	"2026-07-28": {
		"server-stateless", "tools-list", "tools-call-simple-text", "tools-call-error", "json-schema-2020-12",
		"dns-rebinding-protection", "server-sse-multiple-streams", "caching", "http-header-validation",
		"input-required-result-result-type", "input-required-result-missing-input-response",
		"input-required-result-tampered-state", "input-required-result-validate-input", "input-required-result-unsupported-methods",
	},
}

// This check of server-stateless wants the missing capability to be sampling; here it is elicitation.
const wantsSampling = "sep-2575-server-rejects-undeclared-capability"

func TestConformance(t *testing.T) {
	mcpclients.Need(t)
	registry := newRegistry(t, runtime.Options{}, fixtures(), ledger.New(new(ledger.Bank)))
	url := serveHTTP(t, newServer(t, registry, mcpserver.Options{Search: true}), mcpserver.HTTPOptions{})
	for revision, names := range scenarios {
		for _, scenario := range names {
			t.Run(revision+"/"+scenario, func(t *testing.T) {
				passed := 0
				for _, check := range mcpclients.Conform(t, url, revision, scenario) {
					if check.Status == "SUCCESS" {
						passed++
					} else if slices.Contains([]string{"FAILURE", "WARNING"}, check.Status) && check.ID != wantsSampling {
						t.Errorf("%+v", check)
					}
				}
				if t.Logf("%d checks passed", passed); passed == 0 {
					t.Fail()
				}
			})
		}
	}
}

// fixtures returns the tools that the suite calls by name.
func fixtures() *runtime.Toolset {
	succeed := func(context.Context) (any, error) { return "done", nil }
	rich := newTool("json_schema_2020_12_tool", succeed)
	rich.InputSchema = json.RawMessage(`{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
		"$defs": {"address": {"$anchor": "addressDef", "type": "object"}},
		"properties": {"address": {"$ref": "#/$defs/address"}, "phone": {"type": "string"}}, "additionalProperties": false,
		"allOf": [{"anyOf": [{"required": ["address"]}, {"required": ["phone"]}]}],
		"if": {"required": ["phone"]}, "then": {"maxProperties": 2}, "else": {"maxProperties": 1}}`)
	tools := []runtime.Tool{
		rich, newTool("test_simple_text", succeed), newTool("test_logging_tool", succeed),
		newTool("test_error_handling", func(context.Context) (any, error) { return nil, errors.New("this tool always fails") }),
	}
	for _, name := range []string{
		"test_missing_capability", "test_streaming_elicitation", "test_input_required_result_elicitation", "test_input_required_result_tampered_state",
	} {
		tool := newTool(name, succeed)
		tool.NeedsApproval = true
		tools = append(tools, tool)
	}
	return runtime.NewToolset("fixtures", tools...)
}
