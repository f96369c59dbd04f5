package anthropictools_test

import (
	"context"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/hookgen/hookgen/adapters/anthropictools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	model := scripted.Start(wire{}, scripted.Script{}) // in the place of api.anthropic.com
	defer model.Close()

	session := scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native))
	fmt.Println(ask(context.Background(), newClient(model.URL), session, "What do my accounts hold?"))
	// Output: The accounts hold 1, 2 and 3 euros. <nil>
}

func newClient(url string) anthropic.Client {
	return anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithBaseURL(url), option.WithAPIKey("dummy"))
}

func ask(ctx context.Context, client anthropic.Client, session *runtime.Session, question string) (string, error) {
	request := anthropic.MessageNewParams{
		Model:     anthropic.ModelClaudeSonnet5_5,
		MaxTokens: 4096,
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(question))},
	}
	for {
		request.Tools = anthropictools.Tools(session)
		message, err := client.Messages.New(ctx, request)
		if err != nil {
			return "", err
		}
		calls, err := anthropictools.Calls(message)
		if err != nil || len(calls) == 0 {
			return text(message), err
		}
		results, err := session.Step(ctx, calls)
		if err != nil {
			return "", err
		}
		request.Messages = append(request.Messages, message.ToParam(), anthropictools.Reply(session, results))
	}
}

func text(message *anthropic.Message) (all string) {
	for _, block := range message.Content {
		all += block.Text
	}
	return all
}
