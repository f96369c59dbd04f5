package mcpserver_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
)

// post sends a tools/list with a header, and returns the status.
func post(ctx context.Context, url, header, value string, padding int) (int, error) {
	body := strings.Repeat(" ", padding) + `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	if header == "Host" {
		request.Host = value
	} else if header != "" {
		request.Header.Set(header, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

func TestHTTPGuards(t *testing.T) {
	server := newServer(t, scripted.Registry(), mcpserver.Options{})
	open := serveHTTP(t, server, mcpserver.HTTPOptions{TrustedOrigins: []string{"https://app.example"}, MaxBodyBytes: 1000})
	guarded := serveHTTP(t, server, mcpserver.HTTPOptions{Verifier: verify, Bearer: &auth.RequireBearerTokenOptions{Scopes: []string{"first"}}})
	for _, test := range []struct {
		url, header, value string
		padding, want      int
	}{
		{open, "", "", 900, http.StatusOK},
		{open, "", "", 1000, http.StatusRequestEntityTooLarge},
		{open, "Origin", "https://other.example", 0, http.StatusForbidden},
		{open, "Origin", "https://app.example", 0, http.StatusOK},
		{open, "Host", "rebound.example", 0, http.StatusForbidden},
		{guarded, "", "", 0, http.StatusUnauthorized},
		{guarded, "Host", "rebound.example", 0, http.StatusUnauthorized},
		{guarded, "Authorization", "Bearer wrong", 0, http.StatusUnauthorized},
		{guarded, "Authorization", "Bearer token-second", 0, http.StatusForbidden},
		{guarded, "Authorization", "Bearer token-first", 8 << 20, http.StatusOK},
		{guarded, "Authorization", "Bearer token-first", 9 << 20, http.StatusRequestEntityTooLarge},
	} {
		if got, err := post(t.Context(), test.url, test.header, test.value, test.padding); got != test.want {
			t.Errorf("%+v: got %d, %v", test, got, err)
		}
	}
}

func TestCallerPicksTheClient(t *testing.T) {
	banks := map[string]*ledger.Bank{"first": {}, "second": {}, "": {}}
	toolset := ledger.NewPerCall(func(ctx context.Context) (ledger.Client, error) { return banks[mcpserver.Caller(ctx).UserID], nil })
	registry := newRegistry(t, runtime.Options{Approve: func(context.Context, runtime.Invocation) error { return nil }}, toolset)
	url := serveHTTP(t, newServer(t, registry, mcpserver.Options{}), mcpserver.HTTPOptions{Verifier: verify})

	wantText(t, connect(t, overHTTP(url, "second"), "", nil).call("bank_pay", payment), "succeeded")
	wantText(t, connect(t, overHTTP(url, ""), "", nil).call("bank_pay", payment), "must set UserID")
	for user, want := range map[string]int{"first": 0, "second": 1, "": 0} {
		if got := len(banks[user].Payments()); got != want {
			t.Errorf("user %q has %d payments, want %d", user, got, want)
		}
	}
}

func TestListenAndServeRefuses(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // should a check be missing, nothing is served
	server := newServer(t, scripted.Registry(), mcpserver.Options{})
	for _, test := range []struct {
		address string
		options mcpserver.HTTPOptions
		want    string
	}{
		{":0", mcpserver.HTTPOptions{}, "other machines"},
		{"0.0.0.0:0", mcpserver.HTTPOptions{}, "other machines"},
		{"8080", mcpserver.HTTPOptions{}, "such as 127.0.0.1:8080"},
		{"127.0.0.1:0", mcpserver.HTTPOptions{Bearer: new(auth.RequireBearerTokenOptions)}, "without a Verifier"},
		{"127.0.0.1:0", mcpserver.HTTPOptions{TrustedOrigins: []string{"app.example"}}, "TrustedOrigins"},
	} {
		wantText(t, fmt.Sprint(mcpserver.ListenAndServe(ctx, server, test.address, test.options)), test.want)
	}
}

func TestListenAndServeFinishesRunningCalls(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	slow := newTool("slow", func(ctx context.Context) (any, error) {
		stop()
		time.Sleep(50 * time.Millisecond)
		return "finished", ctx.Err()
	})
	server := newServer(t, newRegistry(t, runtime.Options{}, runtime.NewToolset("probes", slow)), mcpserver.Options{})

	// The address is known only from the log.
	urls := make(urlLog, 1)
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewJSONHandler(urls, nil)))
	done := make(chan error, 1)
	go func() { done <- mcpserver.ListenAndServe(ctx, server, "127.0.0.1:0", mcpserver.HTTPOptions{}) }()
	select {
	case url := <-urls:
		wantText(t, connect(t, overHTTP(url, ""), "", nil).call("slow", "{}"), "finished")
		http.DefaultClient.CloseIdleConnections() // a server waits five seconds for one that was never used
	case err := <-done:
		t.Fatal(err)
	}
	if err := <-done; err != nil {
		t.Error(err)
	}
}

type urlLog chan string

func (l urlLog) Write(record []byte) (int, error) {
	if url := gjson.GetBytes(record, "url"); url.Exists() {
		l <- url.Str
	}
	return len(record), nil
}
