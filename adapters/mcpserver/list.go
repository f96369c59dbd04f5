package mcpserver

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime"
)

// CallReadToolName is call_tool's twin for read-only tools. Hosts ask for permission by a tool's
// hints, and one tool that runs all others would make them ask before every read.
const CallReadToolName = "call_read_tool"

// A toolList is what a server offers. It is the same for every client and every request.
type toolList struct {
	tools   []*mcp.Tool
	writers map[string]bool // by name: whether the tool is destructive
	split   bool            // call_tool has its twin
}

func newToolList(registry *runtime.Registry, options Options) (*toolList, error) {
	all := registry.Definitions()
	l := &toolList{writers: map[string]bool{}}
	for _, definition := range all {
		if definition.Name == CallReadToolName && options.Search {
			return nil, fmt.Errorf("tool name %s is the MCP server's own; choose another", CallReadToolName)
		}
		if !definition.ReadOnly {
			l.writers[definition.Name] = !slices.Contains(options.Additive, definition.Name)
		}
	}
	for _, name := range options.Additive {
		if !l.writes(name) {
			return nil, fmt.Errorf("the Additive option names %q, which is no writing tool%s", name, names.Suggest(name, slices.Sorted(maps.Keys(l.writers))))
		}
	}

	listed := all
	if options.Search {
		listed = registry.NewSession(runtime.WithDisclosure(runtime.FixedList)).Definitions()
	}
	for _, definition := range listed {
		if definition.Name == runtime.CallToolName {
			l.addCallTools(definition, len(l.writers) < len(all))
		} else {
			l.add(definition, l.writers[definition.Name])
		}
	}
	return l, nil
}

func (l *toolList) writes(name string) bool {
	_, ok := l.writers[name]
	return ok
}

// add declares no output schema, which a cut or offloaded result would break.
func (l *toolList) add(definition runtime.Definition, destructive bool) {
	l.tools = append(l.tools, &mcp.Tool{
		Name:        definition.Name,
		Description: definition.Description,
		InputSchema: definition.InputSchema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: definition.ReadOnly, DestructiveHint: &destructive},
	})
}

func (l *toolList) addCallTools(call runtime.Definition, anyReader bool) {
	call.ReadOnly = len(l.writers) == 0
	if l.split = anyReader && !call.ReadOnly; l.split {
		twin := call
		twin.Name, twin.ReadOnly = CallReadToolName, true
		twin.Description = "Run a read_only tool that " + runtime.SearchToolName + " found."
		l.add(twin, false)
		call.Description = "Run a writing tool that " + runtime.SearchToolName + " found."
	}
	l.add(call, slices.Contains(slices.Collect(maps.Values(l.writers)), true))
}

// runtimeName is what the session knows a listed tool as.
func (l *toolList) runtimeName(listed string) string {
	if l.split && listed == CallReadToolName {
		return runtime.CallToolName
	}
	return listed
}

// content tells a model that has searched of both call tools.
func (l *toolList) content(result runtime.Result) string {
	if !l.split || result.Found == nil || !gjson.Valid(result.Content) || !gjson.Get(result.Content, "note").Exists() {
		return result.Content
	}
	content, _ := sjson.Set(result.Content, "note", // cannot fail: the member is there
		"Run read_only tools with "+CallReadToolName+", and the others with "+runtime.CallToolName+".")
	return content
}

// keepReadOnlyHint is the last BeforeTool hook, so it sees the tool that will really run.
func (l *toolList) keepReadOnlyHint(ctx context.Context, call *runtime.Call) error {
	if listed := requestOf(ctx).tool; listed.Annotations.ReadOnlyHint && l.writes(call.Name) {
		return fmt.Errorf("%s only reads, and %s writes; run that with %s", listed.Name, call.Name, runtime.CallToolName)
	}
	return nil
}
