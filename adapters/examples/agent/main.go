// Command agent has Claude answer a question with the S3 toolset, on an S3 in this process. It needs
// ANTHROPIC_API_KEY.
//
//	go run ./examples/agent "Which region sold more in September?"
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/hookgen/hookgen/adapters/anthropictools"
	"github.com/hookgen/hookgen/adapters/examples/internal/demos3"
	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/runtime"
)

const maxTurns = 20

func main() {
	model := flag.String("model", anthropic.ModelClaudeSonnet5_5, "the model to ask")
	local := flag.Bool("local", false, "use the local search, for a model without native deferral")
	flag.Parse()
	disclosure := runtime.Native
	if *local {
		disclosure = runtime.AddFound
	}
	question := cmp.Or(strings.Join(flag.Args(), " "), "Which region grew from August to September?")
	if err := run(context.Background(), os.Stdout, *model, disclosure, question); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, model string, disclosure runtime.Disclosure, question string) error {
	key := os.Getenv("ANTHROPIC_API_KEY")
	if key == "" {
		return errors.New("set ANTHROPIC_API_KEY to run this example")
	}
	storage, stop, err := demos3.Start(ctx)
	if err != nil {
		return err
	}
	defer stop()
	registry, err := runtime.NewRegistry(runtime.Options{ReadOnly: true}, s3tools.New(storage, s3tools.Pinned{Bucket: demos3.Bucket}))
	if err != nil {
		return err
	}
	request := anthropic.MessageNewParams{
		Model:     model,
		MaxTokens: 4096,
		System:    []anthropic.TextBlockParam{{Text: "Answer from the files in the S3 bucket."}},
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(question))},
	}
	return converse(ctx, out, anthropic.NewClient(option.WithAPIKey(key)), registry.NewSession(runtime.WithDisclosure(disclosure)), request)
}

func converse(ctx context.Context, out io.Writer, client anthropic.Client, session *runtime.Session, request anthropic.MessageNewParams) error {
	for range maxTurns {
		request.Tools = anthropictools.Tools(session)
		message, err := client.Messages.New(ctx, request)
		if err != nil {
			return err
		}
		for _, block := range message.Content {
			if block.Text != "" {
				fmt.Fprintln(out, block.Text)
			}
		}
		calls, err := anthropictools.Calls(message)
		if err != nil || len(calls) == 0 {
			return err
		}
		results, err := session.Step(ctx, calls)
		if err != nil {
			return err
		}
		request.Messages = append(request.Messages, message.ToParam(), anthropictools.Reply(session, results))
	}
	return fmt.Errorf("no answer after %d turns", maxTurns)
}
