package einotools_test

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"

	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

// A chatModel plays a script as an eino component.
type chatModel func(scripted.Request) (scripted.Turn, error)

func (next chatModel) Generate(_ context.Context, messages []*schema.Message, options ...model.Option) (*schema.Message, error) {
	request := scripted.Request{Loaded: map[string]json.RawMessage{}}
	for _, tool := range model.GetCommonOptions(nil, options...).Tools {
		parameters, err := tool.ToJSONSchema()
		if err == nil {
			request.Loaded[tool.Name], err = json.Marshal(parameters)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, message := range messages {
		switch message.Role {
		case schema.Assistant:
			request.Answers = nil
		case schema.Tool:
			request.Answers = append(request.Answers, scripted.TextAnswer(message.ToolCallID, message.Content))
		}
	}
	turn, err := next(request)
	reply := schema.AssistantMessage(turn.Text, nil)
	for _, call := range turn.Calls {
		if call.Name == runtime.SearchToolName && request.Loaded["tool_search"] != nil {
			call.Name, call.Arguments = "tool_search", json.RawMessage(`{"query":"select:bank_balance"}`)
		}
		reply.ToolCalls = append(reply.ToolCalls, schema.ToolCall{ID: call.ID, Function: schema.FunctionCall{Name: call.Name, Arguments: string(call.Arguments)}})
	}
	return reply, err
}

func (chatModel) Stream(context.Context, []*schema.Message, ...model.Option) (*schema.StreamReader[*schema.Message], error) {
	return nil, errors.ErrUnsupported
}
