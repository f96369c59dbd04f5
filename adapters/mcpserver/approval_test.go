package mcpserver_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
)

const payment = `{"to":` + scripted.BigID + `,"cents":"5","pin":"8642","memo":"rent\u202e"}`

var yes = &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}

func bankServer(t *testing.T, bank *ledger.Bank, options runtime.Options) *mcp.Server {
	return newServer(t, newRegistry(t, options, ledger.New(bank)), mcpserver.Options{})
}

func answering(answer *mcp.ElicitResult, question *string) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		*question = request.Params.Message
		return answer, nil
	}}
}

func TestApproval(t *testing.T) {
	for way, dial := range map[string]func(*mcp.Server, *mcp.ClientOptions) client{
		"stream":       func(s *mcp.Server, o *mcp.ClientOptions) client { return connect(t, inMemory(t, s), "", o) },
		"older stream": func(s *mcp.Server, o *mcp.ClientOptions) client { return connect(t, inMemory(t, s), olderProtocol, o) },
		"http": func(s *mcp.Server, o *mcp.ClientOptions) client {
			return connect(t, overHTTP(serveHTTP(t, s, mcpserver.HTTPOptions{}), ""), "", o)
		},
	} {
		for answer, want := range map[*mcp.ElicitResult]int{
			yes: 1,
			{Action: "accept", Content: map[string]any{"approve": false}}: 0,
			{Action: "accept"}:  0,
			{Action: "decline"}: 0,
			{Action: "cancel"}:  0,
		} {
			bank, question := new(ledger.Bank), ""
			got := dial(bankServer(t, bank, runtime.Options{}), answering(answer, &question)).call("bank_pay", payment)
			if len(bank.Payments()) != want || strings.Contains(got, "did not approve") != (want == 0) {
				t.Errorf("%s, %+v: got %s and payments %v", way, answer, got, bank.Payments())
			}
			wantText(t, question, `"to":`+scripted.BigID+`,"cents":5,`)
			wantText(t, question, `rent\u202e`)
			if strings.Contains(question, "8642") {
				t.Errorf("the question shows the pin: %s", question)
			}
		}
	}
}

func TestApprovalFailsClosed(t *testing.T) {
	bank := new(ledger.Bank)
	server := bankServer(t, bank, runtime.Options{})
	url := serveHTTP(t, server, mcpserver.HTTPOptions{})
	onlyURLs := answering(yes, new(string))
	onlyURLs.Capabilities = &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: new(mcp.URLElicitationCapabilities)}}
	for _, c := range []client{
		connect(t, inMemory(t, server), "", nil),
		connect(t, inMemory(t, server), olderProtocol, nil),
		connect(t, inMemory(t, server), "", onlyURLs),
		connect(t, overHTTP(url, ""), "", nil),
		connect(t, overHTTP(url, ""), olderProtocol, answering(yes, new(string))), // stateless HTTP has no way back to it
	} {
		wantText(t, c.call("bank_pay", payment), "this client cannot ask")
		wantText(t, c.call("bank_currencies", "{}"), "EUR")
	}
	if got := bank.Payments(); len(got) > 0 {
		t.Errorf("payments = %v", got)
	}
}

func TestAnswerGoesWithItsCallToAnyReplica(t *testing.T) {
	bank := new(ledger.Bank)
	send := func(params *mcp.CallToolParams) (*mcp.CallToolResult, error) {
		options := answering(nil, new(string))
		options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
		url := serveHTTP(t, bankServer(t, bank, runtime.Options{}), mcpserver.HTTPOptions{})
		return connect(t, overHTTP(url, ""), "", options).CallTool(t.Context(), params)
	}
	params := &mcp.CallToolParams{Name: "bank_pay", Arguments: json.RawMessage(payment)}
	asked, err := send(params)
	if err != nil {
		t.Fatal(err)
	}
	params.RequestState, params.InputResponses = asked.RequestState, mcp.InputResponseMap{"approval": yes}

	larger := *params
	larger.Arguments = json.RawMessage(strings.Replace(payment, `"5"`, "5000", 1))
	if _, err := send(&larger); err == nil || len(bank.Payments()) > 0 {
		t.Errorf("the answer approved another call: %v", bank.Payments())
	}
	if result, err := send(params); err != nil || len(bank.Payments()) != 1 {
		t.Errorf("the answer did not approve its own call: %+v, %v", result, err)
	}
}

func TestProgramDecidesFirst(t *testing.T) {
	for verdict, want := range map[error]string{nil: "succeeded", errors.New("over the limit"): "over the limit"} {
		question := ""
		server := bankServer(t, new(ledger.Bank), runtime.Options{Approve: func(context.Context, runtime.Invocation) error { return verdict }})
		wantText(t, connect(t, inMemory(t, server), "", answering(yes, &question)).call("bank_pay", payment), want)
		if question != "" {
			t.Errorf("the user was asked: %s", question)
		}
	}
}
