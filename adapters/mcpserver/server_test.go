package mcpserver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
)

func TestConversation(t *testing.T) {
	for _, protocol := range []string{"", olderProtocol} {
		scripted.Converse(t, func(registry *runtime.Registry) (string, error) {
			url := serveHTTP(t, newServer(t, registry, mcpserver.Options{Search: true}), mcpserver.HTTPOptions{})
			return host(connect(t, overHTTP(url, ""), protocol, nil))
		})
	}
}

// host stands between the script and the server.
func host(c client) (string, error) {
	var script scripted.Script
	var answers []scripted.Answer
	for {
		request := scripted.Request{Loaded: map[string]json.RawMessage{}, Answers: answers}
		for _, tool := range c.list() {
			request.Loaded[tool.Name], _ = json.Marshal(tool.InputSchema)
		}
		turn, err := script.Next(request)
		if err != nil || turn.Calls == nil {
			return turn.Text, err
		}
		answers = make([]scripted.Answer, len(turn.Calls))
		var calls sync.WaitGroup
		for i, call := range turn.Calls {
			calls.Go(func() { answers[i] = scripted.TextAnswer(call.ID, c.call(call.Name, string(call.Arguments))) })
		}
		calls.Wait()
	}
}

func TestListAndHints(t *testing.T) {
	writers := ledger.New(new(ledger.Bank)).Edit(func(d *runtime.Definition) bool { return !d.ReadOnly })
	for _, test := range []struct {
		registry *runtime.Registry
		options  mcpserver.Options
		want     string
	}{
		{scripted.Registry(), mcpserver.Options{Additive: []string{"bank_label"}}, "bank_balance:reads bank_currencies:reads bank_label:adds bank_pay:destroys"},
		{scripted.Registry(), mcpserver.Options{Search: true}, "bank_currencies:reads call_read_tool:reads call_tool:destroys search_tools:reads"},
		{newRegistry(t, runtime.Options{ReadOnly: true}, ledger.New(new(ledger.Bank))), mcpserver.Options{Search: true}, "bank_currencies:reads call_tool:reads search_tools:reads"},
		{newRegistry(t, runtime.Options{}, writers), mcpserver.Options{Search: true, Additive: []string{"bank_label", "bank_pay"}}, "call_tool:adds search_tools:reads"},
		{scripted.Many(t, 1), mcpserver.Options{Search: true}, "tool_0:destroys"},
	} {
		c := connect(t, inMemory(t, newServer(t, test.registry, test.options)), "", nil)
		c.call(runtime.SearchToolName, `{"query":"balance"}`) // must not change the list
		var got []string
		for _, tool := range c.list() {
			hints := [2]bool{tool.Annotations.ReadOnlyHint, *tool.Annotations.DestructiveHint}
			got = append(got, tool.Name+":"+map[[2]bool]string{{true, false}: "reads", {false, false}: "adds", {false, true}: "destroys"}[hints])
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestReadOnlyHintHolds(t *testing.T) {
	reroute := runtime.Hook{BeforeTool: func(_ context.Context, call *runtime.Call) error {
		if call.Name == "bank_currencies" {
			call.Name = "bank_label"
		}
		return nil
	}}
	registry := newRegistry(t, runtime.Options{Hooks: []runtime.Hook{reroute}}, ledger.New(new(ledger.Bank)))
	c := connect(t, inMemory(t, newServer(t, registry, mcpserver.Options{Search: true})), "", nil)
	const label = `{"name":"bank_label","arguments":{"labels":{"a":"b"}}}`

	wantText(t, c.call("search_tools", `{"query":"balance"}`), "read_only tools with call_read_tool")
	wantText(t, c.call("call_read_tool", `{"name":"bank_balance","arguments":{"account":7}}`), `"cents":700`)
	wantText(t, c.call("call_read_tool", label), "bank_label writes; run that with call_tool")
	wantText(t, c.call("call_read_tool", `{"name":"call_tool","arguments":`+label+`}`), "Error: ")
	wantText(t, c.call("bank_currencies", `{"labels":{}}`), "bank_label writes")
	if got := c.call("call_tool", label); strings.Contains(got, "rror") || !strings.Contains(got, "1") {
		t.Errorf("call_tool: %s", got)
	}
}

func TestErrors(t *testing.T) {
	var log bytes.Buffer
	registry := newRegistry(t, runtime.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}, ledger.New(new(ledger.Bank)), runtime.NewToolset("probes",
		newTool("fatal", func(context.Context) (any, error) { return nil, runtime.Fatal(errors.New("disk on fire")) })))
	c := connect(t, inMemory(t, newServer(t, registry, mcpserver.Options{})), "", nil)

	if got := c.call("bank_balance", `{"account":1.5}`); !strings.HasPrefix(got, "Error: ") {
		t.Errorf("bad arguments: %s", got)
	}
	if got := c.call("fatal", "{}"); !strings.HasPrefix(got, "Protocol error: ") || strings.Contains(got, "fire") {
		t.Errorf("a fatal error: %s", got)
	}
	wantText(t, log.String(), "disk on fire")
	wantText(t, c.call("bank_currencies", "{}"), "EUR")
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]mcpserver.Options{
		"needs a name":       {},
		"bank_label":         {Name: "bank", Additive: []string{"bank_lable"}},
		"is no writing tool": {Name: "bank", Additive: []string{"bank_balance"}},
	} {
		_, err := mcpserver.New(scripted.Registry(), options)
		wantText(t, fmt.Sprint(err), want)
	}
}

func TestWritesOfOneCallerTakeTurns(t *testing.T) {
	var running, overlaps atomic.Int32
	write := newTool("write", func(context.Context) (any, error) {
		if running.Add(1) > 1 {
			overlaps.Add(1)
		}
		defer running.Add(-1)
		time.Sleep(5 * time.Millisecond)
		return "done", nil
	})
	server := newServer(t, newRegistry(t, runtime.Options{}, runtime.NewToolset("probes", write)), mcpserver.Options{})
	c := connect(t, overHTTP(serveHTTP(t, server, mcpserver.HTTPOptions{}), ""), "", nil)
	var calls sync.WaitGroup
	for range 16 {
		calls.Go(func() { wantText(t, c.call("write", "{}"), "done") })
	}
	if calls.Wait(); overlaps.Load() > 0 {
		t.Errorf("%d writes overlapped another", overlaps.Load())
	}
}
