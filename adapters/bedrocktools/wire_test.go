package bedrocktools_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/scripted"
)

// wire is the Converse API, for a model that takes no status in a result.
type wire struct{}

func (wire) Read(body []byte) (scripted.Request, error) {
	loaded, problems := map[string]json.RawMessage{}, []error{}
	config := gjson.GetBytes(body, "toolConfig")
	if config.Exists() && config.Get("tools.#").Int() == 0 {
		problems = append(problems, errors.New("empty tool list"))
	}
	for _, spec := range config.Get("tools.#.toolSpec").Array() {
		schema := spec.Get("inputSchema.json")
		loaded[spec.Get("name").Str] = json.RawMessage(schema.Raw)
		if spec.Get("description").Str == "" || schema.Get("type").Str != "object" {
			problems = append(problems, errors.New("empty description, or a schema that is no object"))
		}
	}
	var pairing scripted.Pairing
	for i, message := range gjson.GetBytes(body, "messages").Array() {
		if fromModel := message.Get("role").Str == "assistant"; fromModel != (i%2 == 1) {
			problems = append(problems, errors.New("roles must alternate"))
		} else if fromModel {
			problems = append(problems, pairing.ModelSpeaks())
		}
		for _, id := range message.Get("content.#.toolUse.toolUseId").Array() {
			pairing.Call(id.Str)
		}
		for _, result := range message.Get("content.#.toolResult").Array() {
			answer := scripted.TextAnswer(result.Get("toolUseId").Str, result.Get("content.0.text").Str)
			problems = append(problems, checkResult(result), pairing.Answer(answer))
		}
	}
	answers, err := pairing.Done()
	return scripted.Request{Loaded: loaded, Answers: answers}, errors.Join(append(problems, err)...)
}

func checkResult(result gjson.Result) error {
	switch {
	case result.Get("status").Exists():
		return errors.New("this model does not take status")
	case result.Get("content.0.text").Str == "" && !result.Get("content.0.json").IsObject():
		return errors.New("a result needs text or a JSON object")
	}
	return nil
}

func (wire) Write(turn scripted.Turn) string {
	reason, blocks := "tool_use", []string{}
	for _, call := range turn.Calls {
		blocks = append(blocks, fmt.Sprintf(`{"toolUse":{"toolUseId":%q,"name":%q,"input":%s}}`, call.ID, call.Name, call.Arguments))
	}
	if turn.Text != "" {
		reason, blocks = "end_turn", append(blocks, `{"text":`+scripted.Quote(turn.Text)+`}`)
	}
	return fmt.Sprintf(`{"stopReason":%q,"output":{"message":{"role":"assistant","content":[%s]}}}`, reason, strings.Join(blocks, ","))
}
