// Package anthropictools connects a session to Anthropic's Messages API.
//
// The session's disclosure chooses how deferred tools are found. With [runtime.Native] the API holds
// them back and a search is answered with tool_reference blocks, which keeps the prompt cache. The
// other disclosures work with every model. [HostedTools] leaves the search itself to Anthropic.
package anthropictools

import (
	"slices"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

// Tools returns the tools for the next request. The last is never marked defer_loading, so it can
// carry a cache_control.
func Tools(session *runtime.Session) []anthropic.ToolUnionParam {
	return declare(session.Definitions(), session.Disclosure() == runtime.Native)
}

// A HostedSearch is one of Anthropic's own tool searches.
type HostedSearch int

const (
	// BM25 takes queries in plain words.
	BM25 HostedSearch = iota
	// Regex takes regular expressions.
	Regex
)

// HostedTools is [Tools] with Anthropic's search in the place of search_tools. That search runs on
// their side, where hooks and the log do not see it.
func HostedTools(registry *runtime.Registry, search HostedSearch) []anthropic.ToolUnionParam {
	definitions := registry.Definitions()
	tools := declare(definitions, true)
	switch {
	case !slices.ContainsFunc(definitions, func(d runtime.Definition) bool { return d.Deferred }):
		return tools
	case search == Regex:
		return append(tools, anthropic.ToolUnionParam{OfToolSearchToolRegex20251119: &anthropic.ToolSearchToolRegex20251119Param{
			Type: anthropic.ToolSearchToolRegex20251119TypeToolSearchToolRegex20251119,
		}})
	}
	return append(tools, anthropic.ToolUnionParam{OfToolSearchToolBm25_20251119: &anthropic.ToolSearchToolBm25_20251119Param{
		Type: anthropic.ToolSearchToolBm25_20251119TypeToolSearchToolBm25_20251119,
	}})
}

func declare(definitions []runtime.Definition, native bool) []anthropic.ToolUnionParam {
	var tools []anthropic.ToolUnionParam
	for _, definition := range definitions {
		tool := &anthropic.ToolParam{
			Name:        definition.Name,
			Description: anthropic.String(definition.Description),
			// The struct's own fields hold only two of a schema's keywords.
			InputSchema: param.Override[anthropic.ToolInputSchemaParam](definition.InputSchema),
		}
		if native && definition.Deferred {
			tool.DeferLoading = anthropic.Bool(true)
		}
		tools = append(tools, anthropic.ToolUnionParam{OfTool: tool})
	}
	return tools
}

// Calls returns the calls of a message, for [runtime.Session.Step]. It fails if the message has
// calls and was cut short.
func Calls(message *anthropic.Message) ([]runtime.Call, error) {
	var calls []runtime.Call
	for _, block := range message.Content {
		if block.Type == "tool_use" {
			calls = append(calls, runtime.Call{ID: block.ID, Name: block.Name, Arguments: block.Input})
		}
	}
	finished := message.StopReason == anthropic.StopReasonToolUse || message.StopReason == anthropic.StopReasonEndTurn
	if len(calls) > 0 && !finished {
		return nil, adapt.Unfinished(message.StopReason)
	}
	return calls, nil
}

// Reply returns the user message that answers a step's calls.
func Reply(session *runtime.Session, results []runtime.Result) anthropic.MessageParam {
	blocks := make([]anthropic.ContentBlockParamUnion, len(results))
	for i, result := range results {
		blocks[i] = anthropic.NewToolResultBlock(result.ID, result.Content, result.IsError)
		// The API refuses text beside a reference, and a result with neither.
		if references := references(session, result); len(references) > 0 {
			blocks[i].OfToolResult.Content = references
		}
	}
	return anthropic.NewUserMessage(blocks...)
}

func references(session *runtime.Session, result runtime.Result) []anthropic.ToolResultBlockParamContentUnion {
	if session.Disclosure() != runtime.Native {
		return nil
	}
	var blocks []anthropic.ToolResultBlockParamContentUnion
	for _, definition := range adapt.Found(session, result) {
		blocks = append(blocks, anthropic.ToolResultBlockParamContentUnion{
			OfToolReference: &anthropic.ToolReferenceBlockParam{ToolName: definition.Name},
		})
	}
	return blocks
}
