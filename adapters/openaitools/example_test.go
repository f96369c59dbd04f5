package openaitools_test

import (
	"context"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/openaitools"
	"github.com/hookgen/hookgen/runtime"
)

func ExampleResponses() {
	model := scripted.Start(responsesWire{}, scripted.Script{}) // in the place of api.openai.com
	defer model.Close()

	session := scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native))
	adapter := openaitools.Responses{Session: session}
	fmt.Println(askResponses(context.Background(), newClient(model.URL), adapter, "What do my accounts hold?"))
	// Output: The accounts hold 1, 2 and 3 euros. <nil>
}

func ExampleChat() {
	model := scripted.Start(chatWire{}, scripted.Script{})
	defer model.Close()

	adapter := openaitools.Chat{Session: scripted.Registry().NewSession()}
	fmt.Println(askChat(context.Background(), newClient(model.URL), adapter, "What do my accounts hold?"))
	// Output: The accounts hold 1, 2 and 3 euros. <nil>
}

func ExampleStrictSchema() {
	strict, _ := openaitools.StrictSchema([]byte(`{"type":"object","properties":{"limit":{"type":"integer"}}}`))
	fmt.Println(string(strict))
	// Output: {"type":"object","properties":{"limit":{"type":["integer","null"]}},"required":["limit"],"additionalProperties":false}
}

func newClient(url string) openai.Client {
	return openai.NewClient(option.WithBaseURL(url), option.WithAPIKey("dummy"))
}

func askResponses(ctx context.Context, client openai.Client, adapter openaitools.Responses, question string) (string, error) {
	input := responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage(question, "user")}
	for {
		response, err := client.Responses.New(ctx, responses.ResponseNewParams{
			Model: "gpt-5.4",
			Tools: adapter.Tools(),
			Input: responses.ResponseNewParamsInputUnion{OfInputItemList: input},
		})
		if err != nil {
			return "", err
		}
		calls, err := adapter.Calls(response)
		if err != nil || len(calls) == 0 {
			return response.OutputText(), err
		}
		results, err := adapter.Session.Step(ctx, calls)
		if err != nil {
			return "", err
		}
		input = append(input, adapter.Replay(response)...)
		input = append(input, adapter.Reply(response, results)...)
	}
}

func askChat(ctx context.Context, client openai.Client, adapter openaitools.Chat, question string) (string, error) {
	messages := []openai.ChatCompletionMessageParamUnion{openai.UserMessage(question)}
	for {
		tools, err := adapter.Tools()
		if err != nil {
			return "", err
		}
		completion, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{Model: "gpt-5.4", Tools: tools, Messages: messages})
		if err != nil {
			return "", err
		}
		calls, err := adapter.Calls(completion)
		if err != nil {
			return "", err
		}
		message := completion.Choices[0].Message
		if len(calls) == 0 {
			return message.Content, nil
		}
		results, err := adapter.Session.Step(ctx, calls)
		if err != nil {
			return "", err
		}
		messages = append(messages, message.ToParam())
		messages = append(messages, adapter.Reply(results)...)
	}
}
