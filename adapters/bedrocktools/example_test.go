package bedrocktools_test

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/hookgen/hookgen/adapters/bedrocktools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	model := scripted.Start(wire{}, scripted.Script{}) // in the place of Bedrock
	defer model.Close()

	fmt.Println(ask(context.Background(), newClient(model.URL), scripted.Registry().NewSession(), "What do my accounts hold?"))
	// Output: The accounts hold 1, 2 and 3 euros. <nil>
}

func newClient(url string) *bedrockruntime.Client {
	return bedrockruntime.New(bedrockruntime.Options{
		BaseEndpoint: &url, Region: "us-east-1", Credentials: credentials.NewStaticCredentialsProvider("dummy", "dummy", ""),
	})
}

func ask(ctx context.Context, client *bedrockruntime.Client, session *runtime.Session, question string) (string, error) {
	messages := []types.Message{{Role: "user", Content: []types.ContentBlock{&types.ContentBlockMemberText{Value: question}}}}
	for {
		tools, err := bedrocktools.Tools(session)
		if err != nil {
			return "", err
		}
		output, err := client.Converse(ctx, &bedrockruntime.ConverseInput{ModelId: aws.String("amazon.nova-pro-v1:0"), ToolConfig: tools, Messages: messages})
		if err != nil {
			return "", err
		}
		calls, err := bedrocktools.Calls(output)
		if err != nil || len(calls) == 0 {
			return text(bedrocktools.Message(output)), err
		}
		results, err := session.Step(ctx, calls)
		if err != nil {
			return "", err
		}
		messages = append(messages, bedrocktools.Message(output), bedrocktools.Reply(results))
	}
}

func text(message types.Message) (all string) {
	for _, block := range message.Content {
		if text, ok := block.(*types.ContentBlockMemberText); ok {
			all += text.Value
		}
	}
	return all
}
