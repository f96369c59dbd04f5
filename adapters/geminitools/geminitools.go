// Package geminitools connects a session to Gemini's GenerateContent API, which has no deferral of its
// own.
//
// The SDK holds every JSON number as a float64, which rounds whole numbers from 2^53 on. So results
// travel as text, and a call with such a number does not run: the model is told to send the digits as
// a string, which generated tools read exactly.
package geminitools

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"google.golang.org/genai"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

const maxTools = 512

// Tools returns the tools for the next request. It fails for a [runtime.Native] session, and above the
// API's limit of 512 tools.
func Tools(session *runtime.Session) ([]*genai.Tool, error) {
	definitions, err := adapt.LocalDefinitions(session, "Gemini", maxTools)
	if err != nil || len(definitions) == 0 {
		return nil, err
	}
	tool := new(genai.Tool)
	for _, definition := range definitions {
		tool.FunctionDeclarations = append(tool.FunctionDeclarations, &genai.FunctionDeclaration{
			Name:                 definition.Name,
			Description:          definition.Description,
			ParametersJsonSchema: definition.InputSchema,
		})
	}
	return []*genai.Tool{tool}, nil
}

// Calls returns the calls of a response's first candidate, for [runtime.Session.Step]. It fails if the
// candidate has calls and was cut short, if the model botched a call, or if there is no candidate.
func Calls(response *genai.GenerateContentResponse) ([]runtime.Call, error) {
	if len(response.Candidates) == 0 {
		return nil, errors.New("hookgen: the response has no candidate; its PromptFeedback may say why")
	}
	var calls []runtime.Call
	for _, call := range response.FunctionCalls() {
		arguments, err := exactArguments(call.Args)
		if err != nil {
			return nil, fmt.Errorf("hookgen: the arguments of %s: %w", call.Name, err)
		}
		calls = append(calls, runtime.Call{ID: call.ID, Name: call.Name, Arguments: arguments})
	}
	switch reason := response.Candidates[0].FinishReason; reason {
	case genai.FinishReasonStop, "": // a chunk of a stream has no reason, and its calls are whole
	case genai.FinishReasonMalformedFunctionCall, genai.FinishReasonUnexpectedToolCall, genai.FinishReasonTooManyToolCalls:
		return nil, adapt.Unfinished(reason)
	default:
		if len(calls) > 0 {
			return nil, adapt.Unfinished(reason)
		}
	}
	return calls, nil
}

// roundedArguments stands in for arguments that may have lost digits. It is not an object, so the
// session refuses and logs the call like any bad one, and Reply words the refusal.
const (
	roundedArguments = `"withheld: a number may have been rounded"`
	roundedAdvice    = "Nothing was run: a number this large loses digits on its way here. " +
		`Call again with each number of 16 digits or more as a string, such as "1234567890123456789".`
)

func exactArguments(arguments map[string]any) (json.RawMessage, error) {
	if mayBeRounded(arguments) {
		return json.RawMessage(roundedArguments), nil
	}
	return json.Marshal(arguments)
}

func mayBeRounded(value any) bool {
	switch value := value.(type) {
	case float64:
		return math.Abs(value) >= 1<<53
	case []any:
		return slices.ContainsFunc(value, mayBeRounded)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), mayBeRounded)
	}
	return false
}

// Reply returns the content that answers a step. It takes the step's calls too, because the API pairs
// an answer with its call by the name that the model used.
func Reply(calls []runtime.Call, results []runtime.Result) *genai.Content {
	content := &genai.Content{Role: genai.RoleUser}
	for i, result := range results {
		key, text := "output", result.Content
		if result.IsError {
			key = "error"
		}
		if result.Outcome == runtime.Retry && string(calls[i].Arguments) == roundedArguments {
			text = roundedAdvice
		}
		content.Parts = append(content.Parts, &genai.Part{FunctionResponse: &genai.FunctionResponse{
			ID: calls[i].ID, Name: calls[i].Name, Response: map[string]any{key: text},
		}})
	}
	return content
}
