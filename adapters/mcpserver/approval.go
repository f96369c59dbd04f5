package mcpserver

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

const (
	approvalKey = "approval"
	cannotAsk   = "the call needs the user's approval, and this client cannot ask for it (MCP elicitation)"
	// From this revision on, a missing capability is a protocol error.
	statelessRevision = "2026-07-28"
)

// The form has a box to tick, so that a client that accepts forms by itself approves nothing.
var approvalForm = json.RawMessage(`{"type":"object","required":["approve"],"properties":{"approve":{"type":"boolean","title":"Approve","default":false}}}`)

// seekApproval puts a paused call to the client's user. The question goes out as an input request, and
// the call comes again with the answer; for older clients the SDK makes that an elicitation.
func (h handler) seekApproval(ctx context.Context, session *runtime.Session, ticket string, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	defer session.Abandon(ticket) // the answer may come to another replica, or never
	settle := func(approve bool, reason string) (*mcp.CallToolResult, error) {
		results, err := session.Resume(ctx, runtime.Decision{Ticket: ticket, Approve: approve, Reason: reason})
		if len(results) == 0 {
			return nil, err
		}
		return h.answer(results[0], err)
	}
	if !canAsk(call.ClientCapabilities()) {
		refusal, err := settle(false, cannotAsk)
		if err != nil || call.ProtocolVersion() < statelessRevision {
			return refusal, err
		}
		return nil, &jsonrpc.Error{
			Code: mcp.CodeMissingRequiredClientCapabilities, Message: "Nothing was run: " + cannotAsk,
			Data: json.RawMessage(`{"requiredCapabilities":{"elicitation":{"form":{}}}}`),
		}
	}

	pending, ok := adapt.Pending(session, ticket)
	if !ok {
		return nil, internalError("Nothing was run: a hook left the call pending without pausing it.")
	}
	// The state ties an answer to its question. It is worked out again, so it needs no signature.
	question := question(pending)
	state := fmt.Sprintf("%x", sha256.Sum256([]byte(question)))
	answer, answered := call.Params.InputResponses[approvalKey].(*mcp.ElicitResult)
	switch {
	case !answered:
		form := &mcp.ElicitParams{Mode: "form", Message: question, RequestedSchema: approvalForm}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{approvalKey: form}, RequestState: state}, nil
	case call.Params.RequestState != state:
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "Nothing was run: the user's answer was about another call."}
	}
	return settle(answer.Action == "accept" && answer.Content["approve"] == true, "the user did not approve the call")
}

func question(call runtime.PendingCall) string {
	return fmt.Sprintf("Run %s with these arguments?\n\n%s", call.Name, visible(call.Arguments))
}

// visible escapes the characters of JSON that a person would not see, or that reorder what they see.
func visible(arguments json.RawMessage) string {
	var text strings.Builder
	for _, r := range string(arguments) {
		if unicode.IsPrint(r) {
			text.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String()
}

// canAsk reads an elicitation capability that names no mode as forms, as the protocol says to.
func canAsk(client *mcp.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}
