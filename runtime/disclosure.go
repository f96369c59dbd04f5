package runtime

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hookgen/hookgen/runtime/argconv"
	"github.com/hookgen/hookgen/runtime/internal/encode"
)

// The names of the runtime's own tools.
const (
	SearchToolName = "search_tools"
	CallToolName   = "call_tool"
)

// A Disclosure is a way to reveal deferred tools. With nothing deferred, they are all the same.
type Disclosure string

const (
	// AddFound, the default, sends search_tools, and what it found from the next request on.
	AddFound Disclosure = "add_found"
	// Native sends search_tools and every tool, for a provider that itself holds back those marked
	// Deferred. [Result.Found] tells the provider what to load.
	Native Disclosure = "native"
	// FixedList sends a list that never changes: search_tools answers with whole definitions, and
	// call_tool runs them. It suits MCP and prompt caches.
	FixedList Disclosure = "fixed_list"
)

// Definitions returns the tools to send with the next request. The list only ever grows at its end.
func (s *Session) Definitions() []Definition {
	r := s.registry
	var all []Definition
	for _, t := range r.tools {
		if !t.Deferred || s.disclosure == Native {
			all = append(all, t.definition())
		}
	}
	if r.catalog.searchTool == nil {
		return all
	}
	all = append(all, r.catalog.searchTool.definition())
	switch s.disclosure {
	case FixedList:
		all = append(all, callToolDefinition)
	case AddFound:
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, name := range s.found {
			if t := r.byName[name]; t != nil && t.Deferred {
				all = append(all, t.definition())
			}
		}
	}
	return all
}

func (s *Session) reveal(found []string) {
	for _, name := range found {
		if !slices.Contains(s.found, name) {
			s.found = append(s.found, name)
		}
	}
}

var (
	ownToolset   = &Toolset{encoder: encode.New(nil)}
	searchFields = argconv.Fields{Required: []string{"query"}}
	searchSchema = compactOnce([]byte(`{"type": "object", "required": ["query"], "properties": {
		"query": {"type": "string", "description": "What you want to do, in a few words, or tool names."}}}`))
)

type searchAnswer struct {
	Tools []foundTool `json:"tools"`
	Note  string      `json:"note"`
}

type foundTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	ReadOnly    *bool           `json:"read_only"`
	InputSchema json.RawMessage `json:"input_schema"`
}

func newSearchTool(hidden string) *tool {
	return &tool{
		Tool:   Tool{Definition: Definition{Name: SearchToolName, Description: "Find and load more tools: " + hidden + ".", ReadOnly: true}},
		schema: searchSchema,
		set:    ownToolset,
		bind: func(ctx context.Context, d *argconv.Decoder) (Run, error) {
			var query string
			for range d.Fields(&searchFields) {
				argconv.String(d, &query)
			}
			return func(context.Context) (any, error) { return sessionOf(ctx).search(query), nil }, nil
		},
	}
}

// search looks through the visible tools too: a model that overlooked one is better told of it
// than given the nearest deferred tool.
func (s *Session) search(query string) searchAnswer {
	c := s.registry.catalog
	answer := searchAnswer{Tools: []foundTool{}, Note: "You can now call these tools."}
	if s.disclosure == FixedList {
		answer.Note = "Run these with " + CallToolName + "."
	}
	room := s.registry.options.MaxResultBytes
	for _, t := range c.toolsOf(c.index().Best(query)) {
		found := foundTool{Name: t.Name}
		if s.disclosure == FixedList {
			found.Description, found.ReadOnly, found.InputSchema = t.Description, &t.ReadOnly, t.schema()
			// Fewer definitions serve better than cut ones.
			if room -= len(found.Description) + len(found.InputSchema) + 200; room < 0 && len(answer.Tools) > 0 {
				break
			}
		}
		answer.Tools = append(answer.Tools, found)
	}
	if len(answer.Tools) == 0 {
		answer.Note = "Nothing matches; try other words. The toolsets are: " + c.overview(func(*tool) bool { return true }) + "."
	}
	return answer
}

func (a searchAnswer) names() []string {
	var names []string
	for _, t := range a.Tools {
		names = append(names, t.Name)
	}
	return names
}

var (
	callToolFields     = argconv.Fields{Required: []string{"name"}, Optional: []string{"arguments"}}
	callToolDefinition = Definition{
		Name:        CallToolName,
		Description: "Run a tool that " + SearchToolName + " found.",
		InputSchema: json.RawMessage(`{"type":"object","properties":{"name":{"type":"string"},` +
			`"arguments":{"type":"object","description":"As the tool's input_schema says.","additionalProperties":true}},"required":["name"]}`),
	}
)

// unwrapCall turns a call of call_tool into the call that it carries.
func unwrapCall(call Call) (Call, error) {
	inner := Call{ID: call.ID}
	_, err := argconv.Convert(call.Arguments, argconv.Options{}, func(d *argconv.Decoder) {
		for name := range d.Fields(&callToolFields) {
			if name == "name" {
				argconv.String(d, &inner.Name)
			} else {
				argconv.Raw(d, &inner.Arguments)
			}
		}
	})
	if err != nil {
		return call, err
	}
	return inner, nil
}
