// Package mcpserver serves a registry over the Model Context Protocol, on the official Go SDK.
//
// [New] makes the server; [ServeStdio], [ListenAndServe] and [Handler] put it on a transport. It keeps
// nothing between calls, so any replica can answer any request.
package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/runtime"
)

// Options configure a server.
type Options struct {
	// Name is required. Replicas share offloaded results only if they share it.
	Name    string
	Version string
	// Instructions tell the host's model what the server is for.
	Instructions string

	// Search keeps deferred tools out of the list, behind search_tools and call_tool. Without it
	// every tool is listed, which suits a host that defers tools itself.
	Search bool
	// Additive names the writing tools that never overwrite or delete. The others are marked destructive.
	Additive []string
}

// New returns a server with the registry's tools. More tools, prompts and resources can be added to it.
//
// A call that pauses for approval is put to the user through the client, and refused if the client
// cannot ask. A call that ends in [runtime.Fatal] is a protocol error, whose cause is only logged.
func New(registry *runtime.Registry, options Options) (*mcp.Server, error) {
	if options.Name == "" {
		return nil, errors.New("hookgen: the MCP server needs a name; set Options.Name")
	}
	list, err := newToolList(registry, options)
	if err != nil {
		return nil, fmt.Errorf("hookgen: %w", err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: options.Name, Version: cmp.Or(options.Version, "0.0.0")}, &mcp.ServerOptions{
		Instructions: options.Instructions,
		// The lists never change. The SDK always answers prompts/list, and what is answered must be declared.
		Capabilities: &mcp.ServerCapabilities{Tools: new(mcp.ToolCapabilities), Prompts: new(mcp.PromptCapabilities)},
	})
	sessions := newSessions(registry, runtime.WithID("mcp:"+options.Name), runtime.WithDisclosure(runtime.FixedList),
		runtime.WithHooks(runtime.Hook{BeforeTool: list.keepReadOnlyHint}))
	for _, tool := range list.tools {
		server.AddTool(tool, handler{tool, list, sessions}.handle)
	}
	return server, nil
}

// ServeStdio serves one client on standard input and output, until it leaves or ctx ends.
func ServeStdio(ctx context.Context, server *mcp.Server) error {
	if err := server.Run(ctx, new(mcp.StdioTransport)); ctx.Err() == nil {
		return err
	}
	return nil
}
