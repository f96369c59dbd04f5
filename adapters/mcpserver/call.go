package mcpserver

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/runtime"
)

// Caller returns what the verifier said of the bearer token behind the current call, or nil if there
// is none. It is for hooks, and for the function that a toolset's NewPerCall takes. The token's UserID
// is also the session's owner.
func Caller(ctx context.Context) *auth.TokenInfo { return requestOf(ctx).caller }

type request struct {
	tool   *mcp.Tool
	caller *auth.TokenInfo
}

type requestKey struct{}

func requestOf(ctx context.Context) request {
	r, _ := ctx.Value(requestKey{}).(request)
	return r
}

// A handler answers the calls of one listed tool.
type handler struct {
	tool     *mcp.Tool
	list     *toolList
	sessions *sessions
}

func (h handler) handle(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	r, owner := request{tool: h.tool}, ""
	if call.Extra != nil && call.Extra.TokenInfo != nil {
		r.caller, owner = call.Extra.TokenInfo, call.Extra.TokenInfo.UserID
		if owner == "" {
			return nil, internalError("The server's token verifier must set UserID, or all callers would share their results.")
		}
	}
	ctx = context.WithValue(ctx, requestKey{}, r)
	session, release := h.sessions.acquire(owner)
	defer release()

	result, err := session.Call(ctx, runtime.Call{ID: rand.Text(), Name: h.list.runtimeName(h.tool.Name), Arguments: call.Params.Arguments})
	if err == nil && result.Pending() {
		return h.seekApproval(ctx, session, result.Ticket, call)
	}
	return h.answer(result, err)
}

func (h handler) answer(result runtime.Result, err error) (*mcp.CallToolResult, error) {
	// A server has no run to stop, so MaxRetries means nothing here.
	if err != nil && !errors.Is(err, runtime.ErrTooManyRetries) {
		return nil, internalError(result.Content + " The server's log has the cause.")
	}
	return &mcp.CallToolResult{IsError: result.IsError, Content: []mcp.Content{&mcp.TextContent{Text: h.list.content(result)}}}, nil
}

func internalError(message string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: message}
}
