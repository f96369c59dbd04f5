package openaitools

import (
	"encoding/json"
	"errors"

	"github.com/openai/openai-go/v3"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

const maxChatTools = 128

// Chat connects a session to the Chat Completions API, which has no deferral of its own.
type Chat struct {
	Session *runtime.Session
	// Strict sends in strict mode each tool whose schema has a strict form. See [StrictSchema].
	Strict bool
}

// Tools returns the tools for the next request. It fails for a [runtime.Native] session, and above
// the API's limit of 128 tools.
func (c Chat) Tools() ([]openai.ChatCompletionToolUnionParam, error) {
	definitions, err := adapt.LocalDefinitions(c.Session, "Chat Completions", maxChatTools)
	if err != nil {
		return nil, err
	}
	var tools []openai.ChatCompletionToolUnionParam
	for _, definition := range definitions {
		schema, strict := parameters(definition, c.Strict)
		tools = append(tools, openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name:        definition.Name,
			Description: openai.String(definition.Description),
			Parameters:  schema,
			Strict:      openai.Bool(strict),
		}))
	}
	return tools, nil
}

// Calls returns the calls of a completion's first choice, for [runtime.Session.Step]. It fails if
// the choice has calls and was cut short, or if there is no choice.
func (Chat) Calls(completion *openai.ChatCompletion) ([]runtime.Call, error) {
	if len(completion.Choices) == 0 {
		return nil, errors.New("hookgen: the completion has no choice")
	}
	choice := completion.Choices[0]
	var calls []runtime.Call
	for _, call := range choice.Message.ToolCalls {
		if call.Type != "custom" {
			calls = append(calls, runtime.Call{ID: call.ID, Name: call.Function.Name, Arguments: json.RawMessage(call.Function.Arguments)})
		}
	}
	if len(calls) > 0 && (choice.FinishReason == "length" || choice.FinishReason == "content_filter") {
		return nil, adapt.Unfinished(choice.FinishReason)
	}
	return calls, nil
}

// Reply returns the messages that answer a step's calls.
func (Chat) Reply(results []runtime.Result) []openai.ChatCompletionMessageParamUnion {
	messages := make([]openai.ChatCompletionMessageParamUnion, len(results))
	for i, result := range results {
		messages[i] = openai.ToolMessage(adapt.Text(result), result.ID)
	}
	return messages
}
