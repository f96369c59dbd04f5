package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	defaultAddress = "127.0.0.1:8080"
	// Above the 8 MiB that arguments may have, so that a model gets the runtime's clearer refusal.
	defaultMaxBodyBytes = 9 << 20
	shutdownGrace       = 30 * time.Second
)

// HTTPOptions configure streamable HTTP. The zero value suits a server for one user's own machine.
type HTTPOptions struct {
	// Verifier checks each request's bearer token, and must set the UserID of those it accepts.
	// See [Caller]. Without it, whoever can connect can call every tool.
	Verifier auth.TokenVerifier
	// Bearer holds the scopes that a token needs, and the like.
	Bearer *auth.RequireBearerTokenOptions
	// TrustedOrigins, such as https://app.example.com, are exempt from the refusal of browser
	// requests from other origins.
	TrustedOrigins []string
	// MaxBodyBytes limits a request. The default is 9 MiB.
	MaxBodyBytes int64
}

// Handler serves stateless streamable HTTP, at whatever path it is mounted.
func Handler(server *mcp.Server, options HTTPOptions) (http.Handler, error) {
	if options.Bearer != nil && options.Verifier == nil {
		return nil, errors.New("hookgen: HTTPOptions.Bearer checks nothing without a Verifier; set one")
	}
	origins := http.NewCrossOriginProtection()
	for _, origin := range options.TrustedOrigins {
		if err := origins.AddTrustedOrigin(origin); err != nil {
			return nil, fmt.Errorf("hookgen: HTTPOptions.TrustedOrigins: %w", err)
		}
	}
	var handler http.Handler = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		MaxRequestBodyBytes:          cmp.Or(options.MaxBodyBytes, defaultMaxBodyBytes),
		PropagateRequestCancellation: true,
		// A page that rebinds its name to loopback has no token, and a proxy on this machine passes
		// its public Host on.
		DisableLocalhostProtection: options.Verifier != nil,
	})
	if options.Verifier != nil {
		handler = auth.RequireBearerToken(options.Verifier, options.Bearer)(handler)
	}
	return origins.Handler(handler), nil
}

// ListenAndServe serves [Handler] at the path /mcp until ctx ends, and then gives running calls 30
// seconds to finish. An empty address means 127.0.0.1:8080. Any but a loopback address needs a Verifier.
func ListenAndServe(ctx context.Context, server *mcp.Server, address string, options HTTPOptions) error {
	handler, err := Handler(server, options)
	if err != nil {
		return err
	}
	listener, err := listen(cmp.Or(address, defaultAddress), options.Verifier != nil)
	if err != nil {
		return fmt.Errorf("hookgen: %w", err)
	}
	slog.InfoContext(ctx, "serving MCP", "url", "http://"+listener.Addr().String()+"/mcp")

	mux := http.NewServeMux()
	mux.Handle("/mcp", handler)
	httpServer := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	defer httpServer.Close()
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	return httpServer.Shutdown(grace)
}

func listen(address string, authenticated bool) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; give an address such as %s", err, defaultAddress)
	}
	if !resolved.IP.IsLoopback() && !authenticated {
		return nil, fmt.Errorf("%s would let other machines call the tools; listen on 127.0.0.1:%d, or set HTTPOptions.Verifier", address, resolved.Port)
	}
	return net.ListenTCP("tcp", resolved)
}
