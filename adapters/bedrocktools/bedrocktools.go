// Package bedrocktools connects a session to Amazon Bedrock's Converse API, which has no deferral of
// its own.
package bedrocktools

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	smithydocument "github.com/aws/smithy-go/document"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

// Tools returns the ToolConfig of the next request: nil without tools, since the API refuses an empty
// list. It fails for a [runtime.Native] session.
func Tools(session *runtime.Session) (*types.ToolConfiguration, error) {
	definitions, err := adapt.LocalDefinitions(session, "Bedrock Converse", 0)
	if err != nil || len(definitions) == 0 {
		return nil, err
	}
	config := new(types.ToolConfiguration)
	for _, definition := range definitions {
		schema, err := toDocument(definition.InputSchema)
		if err != nil {
			return nil, fmt.Errorf("hookgen: the schema of %s: %w", definition.Name, err)
		}
		config.Tools = append(config.Tools, &types.ToolMemberToolSpec{Value: types.ToolSpecification{
			Name:        aws.String(definition.Name),
			Description: aws.String(definition.Description),
			InputSchema: &types.ToolInputSchemaMemberJson{Value: schema},
		}})
	}
	return config, nil
}

// toDocument decodes first: a document would send raw JSON as a list of bytes.
func toDocument(data []byte) (document.Interface, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	return document.NewLazyDocument(withSmithyNumbers(value)), nil
}

// withSmithyNumbers replaces each json.Number, which a document would send as a string.
func withSmithyNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		return smithydocument.Number(value)
	case []any:
		for i, item := range value {
			value[i] = withSmithyNumbers(item)
		}
	case map[string]any:
		for name, member := range value {
			value[name] = withSmithyNumbers(member)
		}
	}
	return value
}

// Message returns the model's message, for the history.
func Message(output *bedrockruntime.ConverseOutput) types.Message {
	if message, ok := output.Output.(*types.ConverseOutputMemberMessage); ok {
		return message.Value
	}
	return types.Message{}
}

// Calls returns the calls of a response, for [runtime.Session.Step]. It fails if the response has
// calls and was cut short, or if the model botched a call.
func Calls(output *bedrockruntime.ConverseOutput) ([]runtime.Call, error) {
	var calls []runtime.Call
	for _, block := range Message(output).Content {
		use, ok := block.(*types.ContentBlockMemberToolUse)
		if !ok || use.Value.Type == types.ToolUseTypeServerToolUse {
			continue
		}
		call := runtime.Call{ID: aws.ToString(use.Value.ToolUseId), Name: aws.ToString(use.Value.Name)}
		if use.Value.Input != nil {
			var err error
			if call.Arguments, err = use.Value.Input.MarshalSmithyDocument(); err != nil {
				return nil, fmt.Errorf("hookgen: the arguments of %s: %w", call.Name, err)
			}
		}
		calls = append(calls, call)
	}
	finished := output.StopReason == types.StopReasonToolUse || output.StopReason == types.StopReasonEndTurn
	if len(calls) > 0 && !finished || output.StopReason == types.StopReasonMalformedToolUse {
		return nil, adapt.Unfinished(output.StopReason)
	}
	return calls, nil
}

// Reply returns the user message that answers a step's calls. Results are text, as a JSON block takes
// only objects, and an error says so in its text, as only some models take a status.
func Reply(results []runtime.Result) types.Message {
	message := types.Message{Role: types.ConversationRoleUser}
	for _, result := range results {
		message.Content = append(message.Content, &types.ContentBlockMemberToolResult{Value: types.ToolResultBlock{
			ToolUseId: aws.String(result.ID),
			Content:   []types.ToolResultContentBlock{&types.ToolResultContentBlockMemberText{Value: adapt.Text(result)}},
		}})
	}
	return message
}
