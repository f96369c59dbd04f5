package mcpserver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	ctx := context.Background()
	registry, err := runtime.NewRegistry(runtime.Options{}, ledger.New(new(ledger.Bank)))
	if err != nil {
		log.Fatal(err)
	}
	server, err := mcpserver.New(registry, mcpserver.Options{Name: "bank", Search: true})
	if err != nil {
		log.Fatal(err)
	}

	// A program would now call mcpserver.ServeStdio(ctx, server).
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "example"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	for tool, err := range client.Tools(ctx, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(tool.Name, "read-only:", tool.Annotations.ReadOnlyHint)
	}
	// Output:
	// bank_currencies read-only: true
	// call_read_tool read-only: true
	// call_tool read-only: false
	// search_tools read-only: true
}

// Each caller gets a client of their own.
func ExampleListenAndServe() {
	var verifyToken auth.TokenVerifier // yours: it checks a token and sets UserID
	var bankOf func(user string) (*ledger.Bank, error)
	ctx := context.Background()

	toolset := ledger.NewPerCall(func(ctx context.Context) (ledger.Client, error) {
		return bankOf(mcpserver.Caller(ctx).UserID)
	})
	registry, err := runtime.NewRegistry(runtime.Options{}, toolset)
	if err != nil {
		log.Fatal(err)
	}
	server, err := mcpserver.New(registry, mcpserver.Options{Name: "bank"})
	if err != nil {
		log.Fatal(err)
	}
	err = mcpserver.ListenAndServe(ctx, server, "127.0.0.1:8080", mcpserver.HTTPOptions{Verifier: verifyToken})
	if err != nil {
		log.Fatal(err)
	}
}
