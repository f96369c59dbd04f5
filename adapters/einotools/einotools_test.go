package einotools_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/einotools"
	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/runtime"
)

func TestConversation(t *testing.T) {
	for _, disclosure := range []runtime.Disclosure{runtime.FixedList, runtime.Native} {
		t.Run(string(disclosure), func(t *testing.T) {
			script := &scripted.Script{ForeignSearch: disclosure == runtime.Native}
			scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
				return ask(t.Context(), chatModel(script.Next), registry.NewSession(runtime.WithDisclosure(disclosure)), "Balances?")
			})
		})
	}
}

func TestAddFoundWorksOnlyWithNothingDeferred(t *testing.T) {
	if _, _, err := einotools.Tools(scripted.Registry().NewSession()); !strings.Contains(fmt.Sprint(err), "FixedList") {
		t.Errorf("got %v", err)
	}
	if visible, _, err := einotools.Tools(scripted.Many(t, 2).NewSession()); len(visible) != 2 || err != nil {
		t.Errorf("got %d tools, %v", len(visible), err)
	}
}

func TestGeneratedSchemasSurviveEinosType(t *testing.T) {
	registry, err := runtime.NewRegistry(runtime.Options{}, s3tools.New(new(s3.Client), s3tools.Pinned{Bucket: "demo"}).Edit(func(d *runtime.Definition) bool {
		d.Deferred = false
		return true
	}))
	if err != nil {
		t.Fatal(err)
	}
	tools, _, err := einotools.Tools(registry.NewSession())
	if err != nil {
		t.Fatal(err)
	}
	for i, definition := range registry.Definitions() {
		info, err := tools[i].Info(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		parameters, _ := info.ToJSONSchema()
		got, err := json.Marshal(parameters)
		if err != nil || !reflect.DeepEqual(gjson.ParseBytes(got).Value(), gjson.ParseBytes(definition.InputSchema).Value()) {
			t.Errorf("%s:\n got %s, %v\nwant %s", definition.Name, got, err, definition.InputSchema)
		}
	}
}

func TestSessionFromContext(t *testing.T) {
	registry := scripted.Many(t, 1)
	visible, _, err := einotools.Tools(registry.NewSession())
	if err != nil {
		t.Fatal(err)
	}
	broken := errors.New("broken")
	other := registry.NewSession(runtime.WithHooks(runtime.Hook{BeforeTool: func(context.Context, *runtime.Call) error { return runtime.Fatal(broken) }}))
	if _, err := visible[0].(tool.InvokableTool).InvokableRun(einotools.WithSession(t.Context(), other), "{}"); !errors.Is(err, broken) {
		t.Errorf("got %v, want the other session's fatal error", err)
	}
}

type checkpoints map[string][]byte

func (c checkpoints) Get(_ context.Context, id string) ([]byte, bool, error) {
	return c[id], c[id] != nil, nil
}

func (c checkpoints) Set(_ context.Context, id string, data []byte) error {
	c[id] = data
	return nil
}

// payTwice makes two calls that need approval, and then repeats their results.
func payTwice(request scripted.Request) (scripted.Turn, error) {
	if request.Answers != nil {
		return scripted.Turn{Text: fmt.Sprint(request.Answers)}, nil
	}
	return scripted.Turn{Calls: []runtime.Call{
		{ID: "yes", Name: runtime.CallToolName, Arguments: json.RawMessage(`{"name":"bank_pay","arguments":{"to":1,"cents":5,"pin":"8642"}}`)},
		{ID: "no", Name: runtime.CallToolName, Arguments: json.RawMessage(`{"name":"bank_pay","arguments":{"to":2,"cents":9}}`)},
	}}, nil
}

func TestApprovalInterruptsTheRun(t *testing.T) {
	ctx, bank := t.Context(), new(ledger.Bank)
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, ledger.New(bank))
	if err != nil {
		t.Fatal(err)
	}
	session := registry.NewSession(runtime.WithDisclosure(runtime.FixedList))
	agent, err := newAgent(ctx, chatModel(payTwice), session)
	if err != nil {
		t.Fatal(err)
	}
	runner := adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: checkpoints{}})
	event := last(runner.Query(ctx, "Pay.", adk.WithCheckPointID("run")))

	// One decision at a time, each on a restored session.
	for payments, id := range []string{"yes", "no"} {
		if event.Err != nil || event.Action == nil || len(bank.Payments()) != payments {
			t.Fatalf("before %q: event %+v, payments %v", id, event, bank.Payments())
		}
		targets := map[string]any{}
		for _, interrupt := range event.Action.Interrupted.InterruptContexts {
			if interrupt.Info.(runtime.PendingCall).ID == id {
				targets[interrupt.ID] = runtime.Decision{Approve: id == "yes", Reason: "too much"}
			}
		}
		saved, err := session.Save()
		if err == nil {
			session, err = registry.RestoreSession(saved)
		}
		if err != nil {
			t.Fatal(err)
		}
		events, err := runner.ResumeWithParams(einotools.WithSession(ctx, session), "run", &adk.ResumeParams{Targets: targets})
		if err != nil {
			t.Fatal(err)
		}
		event = last(events)
	}
	if event.Err != nil || !strings.Contains(event.Output.MessageOutput.Message.Content, "too much") {
		t.Errorf("last event: %+v", event)
	}
	if got := bank.Payments(); len(got) != 1 || got[0] != (ledger.Payment{To: 1, Cents: 5, PIN: "8642"}) {
		t.Errorf("payments = %v", got)
	}
}
