package geminitools_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/scripted"
)

// wire is the GenerateContent API.
type wire struct{}

var parameterName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)

func (wire) Read(body []byte) (scripted.Request, error) {
	loaded, problems := map[string]json.RawMessage{}, []error{}
	functions := gjson.GetBytes(body, "tools.0.functionDeclarations").Array()
	if len(functions) > 512 {
		problems = append(problems, errors.New("more than 512 functions"))
	}
	for _, function := range functions {
		schema := function.Get("parametersJsonSchema")
		loaded[function.Get("name").Str] = json.RawMessage(schema.Raw)
		problems = append(problems, checkSchema(schema))
	}
	var pairing scripted.Pairing
	var called string
	for _, content := range gjson.GetBytes(body, "contents").Array() {
		if content.Get("role").Str == "model" {
			problems, called = append(problems, pairing.ModelSpeaks()), content.Get("parts.#.functionCall.name").Raw
			if content.Get("parts.0.thoughtSignature").Str == "" {
				problems = append(problems, errors.New("missing thought signature"))
			}
		} else if called != "" && content.Get("parts.#.functionResponse.name").Raw != called {
			problems = append(problems, errors.New("responses must match the calls, in number and name"))
		}
		for _, id := range content.Get("parts.#.functionCall.id").Array() {
			pairing.Call(id.Str)
		}
		for _, part := range content.Get("parts.#.functionResponse").Array() {
			output, failure := part.Get("response.output"), part.Get("response.error")
			problems = append(problems, pairing.Answer(scripted.Answer{ID: part.Get("id").Str, Text: output.Str + failure.Str, IsError: failure.Exists()}))
		}
	}
	answers, err := pairing.Done()
	return scripted.Request{Loaded: loaded, Answers: answers}, errors.Join(append(problems, err)...)
}

func checkSchema(schema gjson.Result) error {
	if schema.Get("type").IsArray() {
		return errors.New("type cannot be a list")
	}
	var problems []error
	for name, property := range schema.Get("properties").Map() {
		if problems = append(problems, checkSchema(property)); !parameterName.MatchString(name) {
			return fmt.Errorf("bad parameter name %q", name)
		}
	}
	return errors.Join(problems...)
}

func (wire) Write(turn scripted.Turn) string {
	var parts []string
	for _, call := range turn.Calls {
		parts = append(parts, fmt.Sprintf(`{"thoughtSignature":"c2lnbmVk","functionCall":{"id":%q,"name":%q,"args":%s}}`, call.ID, call.Name, call.Arguments))
	}
	if turn.Text != "" {
		parts = append(parts, `{"text":`+scripted.Quote(turn.Text)+`}`)
	}
	return `{"candidates":[{"finishReason":"STOP","content":{"role":"model","parts":[` + strings.Join(parts, ",") + `]}}]}`
}
