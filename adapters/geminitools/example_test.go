package geminitools_test

import (
	"context"
	"fmt"

	"google.golang.org/genai"

	"github.com/hookgen/hookgen/adapters/geminitools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	model := scripted.Start(wire{}, scripted.Script{FloatsOnly: true}) // in the place of Gemini
	defer model.Close()

	fmt.Println(ask(context.Background(), model.URL, scripted.Registry().NewSession(), "What do my accounts hold?"))
	// Output: The accounts hold 1, 2 and 3 euros. <nil>
}

func ask(ctx context.Context, url string, session *runtime.Session, question string) (string, error) {
	client, err := genai.NewClient(ctx, &genai.ClientConfig{APIKey: "dummy", Backend: genai.BackendGeminiAPI, HTTPOptions: genai.HTTPOptions{BaseURL: url}})
	if err != nil {
		return "", err
	}
	contents := genai.Text(question)
	for {
		tools, err := geminitools.Tools(session)
		if err != nil {
			return "", err
		}
		response, err := client.Models.GenerateContent(ctx, "gemini-flash-latest", contents, &genai.GenerateContentConfig{Tools: tools})
		if err != nil {
			return "", err
		}
		calls, err := geminitools.Calls(response)
		if err != nil || len(calls) == 0 {
			return response.Text(), err
		}
		results, err := session.Step(ctx, calls)
		if err != nil {
			return "", err
		}
		contents = append(contents, response.Candidates[0].Content, geminitools.Reply(calls, results))
	}
}
