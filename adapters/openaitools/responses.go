package openaitools

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

// Responses connects a session to the Responses API. With [runtime.Native] the API holds deferred
// tools back, and search_tools becomes its client-run tool_search. The other disclosures work with
// every model.
type Responses struct {
	Session *runtime.Session
	// Strict sends in strict mode each tool whose schema has a strict form. See [StrictSchema].
	Strict bool
}

// Tools returns the tools for the next request.
func (r Responses) Tools() []responses.ToolUnionParam {
	var tools []responses.ToolUnionParam
	for _, definition := range r.Session.Definitions() {
		if r.native() && definition.Name == runtime.SearchToolName {
			tools = append(tools, responses.ToolUnionParam{OfToolSearch: searchTool(definition)})
		} else {
			tools = append(tools, responses.ToolUnionParam{OfFunction: r.function(definition)})
		}
	}
	return tools
}

func (r Responses) native() bool { return r.Session.Disclosure() == runtime.Native }

func (r Responses) function(definition runtime.Definition) *responses.FunctionToolParam {
	schema, strict := parameters(definition, r.Strict)
	function := &responses.FunctionToolParam{
		Name:        definition.Name,
		Description: openai.String(definition.Description),
		Parameters:  schema,
		Strict:      openai.Bool(strict),
	}
	if r.native() && definition.Deferred {
		function.DeferLoading = openai.Bool(true)
	}
	return function
}

func searchTool(definition runtime.Definition) *responses.ToolSearchToolParam {
	schema, _ := parameters(definition, true) // it has no strict flag to turn off
	return &responses.ToolSearchToolParam{
		Execution:   responses.ToolSearchToolExecutionClient,
		Description: openai.String(definition.Description),
		Parameters:  schema,
	}
}

// Calls returns the calls and searches of a response, for [runtime.Session.Step]. It fails if the
// response has any and was cut short.
func (Responses) Calls(response *responses.Response) ([]runtime.Call, error) {
	var calls []runtime.Call
	for _, item := range response.Output {
		switch {
		case item.Type == "function_call":
			calls = append(calls, runtime.Call{ID: item.CallID, Name: item.Name, Arguments: json.RawMessage(item.AsFunctionCall().Arguments)})
		case isSearch(item):
			arguments := item.AsToolSearchCall().JSON.Arguments.Raw()
			calls = append(calls, runtime.Call{ID: item.CallID, Name: runtime.SearchToolName, Arguments: json.RawMessage(arguments)})
		}
	}
	if len(calls) > 0 && response.Status != responses.ResponseStatusCompleted && response.Status != "" {
		return nil, adapt.Unfinished(cmp.Or(response.IncompleteDetails.Reason, string(response.Status)))
	}
	return calls, nil
}

func isSearch(item responses.ResponseOutputItemUnion) bool {
	return item.Type == "tool_search_call" && item.Execution == string(responses.ResponseToolSearchCallExecutionClient)
}

// Replay returns a response's output as input, for a program that keeps the history itself instead
// of setting PreviousResponseID. Items go back as they came: reasoning, and each call's namespace.
func (Responses) Replay(response *responses.Response) []responses.ResponseInputItemUnionParam {
	items := make([]responses.ResponseInputItemUnionParam, len(response.Output))
	for i, item := range response.Output {
		items[i] = param.Override[responses.ResponseInputItemUnionParam](json.RawMessage(item.RawJSON()))
	}
	return items
}

// Reply returns the input items that answer the calls of a response.
func (r Responses) Reply(response *responses.Response, results []runtime.Result) []responses.ResponseInputItemUnionParam {
	items := make([]responses.ResponseInputItemUnionParam, len(results))
	for i, result := range results {
		askedAsSearch := func(item responses.ResponseOutputItemUnion) bool { return item.CallID == result.ID && isSearch(item) }
		if slices.ContainsFunc(response.Output, askedAsSearch) {
			items[i].OfToolSearchOutput = r.searchOutput(result)
		} else {
			items[i] = responses.ResponseInputItemParamOfFunctionCallOutput(adapt.Text(result))
			items[i].OfFunctionCallOutput.CallID = openai.String(result.ID)
		}
	}
	return items
}

// searchOutput has no room for text: a search that failed looks like one that found nothing.
func (r Responses) searchOutput(result runtime.Result) *responses.ResponseToolSearchOutputItemParam {
	output := &responses.ResponseToolSearchOutputItemParam{
		CallID:    openai.String(result.ID),
		Execution: responses.ResponseToolSearchOutputItemParamExecutionClient,
		Status:    responses.ResponseToolSearchOutputItemParamStatusCompleted,
		Tools:     []responses.ResponseToolSearchOutputItemParamToolUnion{}, // required, also when empty
	}
	for _, definition := range adapt.Found(r.Session, result) {
		if definition.Deferred {
			output.Tools = append(output.Tools, responses.ResponseToolSearchOutputItemParamToolUnion{OfFunction: r.function(definition)})
		}
	}
	return output
}
