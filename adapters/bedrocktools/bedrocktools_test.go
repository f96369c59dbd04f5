package bedrocktools_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/bedrocktools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func TestConversation(t *testing.T) {
	for _, disclosure := range []runtime.Disclosure{runtime.AddFound, runtime.FixedList} {
		t.Run(string(disclosure), func(t *testing.T) {
			model := scripted.Start(wire{}, scripted.Script{})
			defer model.Close()
			scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
				return ask(t.Context(), newClient(model.URL), registry.NewSession(runtime.WithDisclosure(disclosure)), "Balances?")
			})
			if last := model.Bodies()[4]; !strings.Contains(last, `"account":`+scripted.BigID) {
				t.Errorf("the history changes a number: %s", last)
			}
			model.CheckRefusals(t,
				scripted.Fault{Old: `"tools":`, New: `"tools":[],"other":`, Refusal: "empty tool list"},
				scripted.Fault{Old: `"description":`, New: `"description":"","other":`, Refusal: "empty description"},
				scripted.Fault{Old: `"json":`, New: `"json":[123,125],"other":`, Refusal: "no object"},
				scripted.Fault{Old: `"text":`, New: `"json":`, Refusal: "text or a JSON object"},
				scripted.Fault{Old: `"toolResult":{`, New: `"toolResult":{"status":"error",`, Refusal: "status"},
				scripted.Fault{Old: `"toolResult"`, New: `"other"`, Refusal: "no result"},
			)
		})
	}
}

// A document's faults show only in the bytes that are sent.
func TestToolsOnTheWire(t *testing.T) {
	for n, want := range []string{"", scripted.RichSchema} {
		model := scripted.Start(wire{}, scripted.Script{})
		defer model.Close()
		_, _ = ask(t.Context(), newClient(model.URL), scripted.Many(t, n).NewSession(), "Hello") // the script wants other tools
		config := gjson.Get(model.Bodies()[0], "toolConfig")
		if got := config.Get("tools.0.toolSpec.inputSchema.json").Raw; got != want || config.Exists() != (n > 0) {
			t.Errorf("%d tools: toolConfig = %s", n, config)
		}
	}
}

func TestNativeIsRefused(t *testing.T) {
	_, err := bedrocktools.Tools(scripted.Registry().NewSession(runtime.WithDisclosure(runtime.Native)))
	if !strings.Contains(fmt.Sprint(err), "no native deferral") {
		t.Errorf("got %v", err)
	}
}

func TestCallsThatMustNotRun(t *testing.T) {
	for _, test := range []struct {
		reason    types.StopReason
		block     types.ContentBlock
		wantError bool
	}{
		{types.StopReasonMaxTokens, new(types.ContentBlockMemberToolUse), true},
		{types.StopReasonMaxTokens, new(types.ContentBlockMemberText), false},
		{types.StopReasonMalformedToolUse, new(types.ContentBlockMemberText), true},
		{types.StopReasonEndTurn, &types.ContentBlockMemberToolUse{Value: types.ToolUseBlock{Type: types.ToolUseTypeServerToolUse}}, false},
	} {
		message := &types.ConverseOutputMemberMessage{Value: types.Message{Content: []types.ContentBlock{test.block}}}
		calls, err := bedrocktools.Calls(&bedrockruntime.ConverseOutput{StopReason: test.reason, Output: message})
		if calls != nil || (err != nil) != test.wantError {
			t.Errorf("%s with %T: got %v, %v", test.reason, test.block, calls, err)
		}
	}
}
