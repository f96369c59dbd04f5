package mcpserver_test

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
)

const olderProtocol = "2025-11-25"

func newRegistry(t *testing.T, options runtime.Options, toolsets ...*runtime.Toolset) *runtime.Registry {
	t.Helper()
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	registry, err := runtime.NewRegistry(options, toolsets...)
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func newServer(t *testing.T, registry *runtime.Registry, options mcpserver.Options) *mcp.Server {
	t.Helper()
	options.Name = "test"
	server, err := mcpserver.New(registry, options)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func newTool(name string, run func(context.Context) (any, error)) runtime.Tool {
	return runtime.Tool{
		Definition: runtime.Definition{Name: name, Description: "A probe."},
		Run:        func(ctx context.Context, _ json.RawMessage) (any, error) { return run(ctx) },
	}
}

// serveHTTP returns the server's URL.
func serveHTTP(t *testing.T, server *mcp.Server, options mcpserver.HTTPOptions) string {
	t.Helper()
	handler, err := mcpserver.Handler(server, options)
	if err != nil {
		t.Fatal(err)
	}
	listening := httptest.NewServer(handler)
	t.Cleanup(listening.Close)
	return listening.URL + "/mcp"
}

// verify takes "token-NAME" as the user NAME.
func verify(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	user, ok := strings.CutPrefix(token, "token-")
	if !ok {
		return nil, auth.ErrInvalidToken
	}
	return &auth.TokenInfo{UserID: user, Scopes: []string{user}, Expiration: time.Now().Add(time.Hour)}, nil
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer token-"+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func overHTTP(url, user string) mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer(user)}}
}

func inMemory(t *testing.T, server *mcp.Server) mcp.Transport {
	t.Helper()
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	return clientEnd
}

// A client is the SDK's. An empty protocol is the newest.
type client struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, transport mcp.Transport, protocol string, options *mcp.ClientOptions) client {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return client{session, t}
}

// call returns a result's text, which starts with "Error: " or "Protocol error: " if it is one.
func (c client) call(name, arguments string) string {
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	switch {
	case err != nil:
		return "Protocol error: " + err.Error()
	case result.IsError:
		return "Error: " + result.Content[0].(*mcp.TextContent).Text
	}
	return result.Content[0].(*mcp.TextContent).Text
}

func (c client) list() []*mcp.Tool {
	c.t.Helper()
	list, err := c.ListTools(c.t.Context(), nil)
	if err != nil {
		c.t.Fatal(err)
	}
	return list.Tools
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %.500s\nwant %s", got, want)
	}
}
