package runtime

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/runtime/argconv"
	"github.com/hookgen/hookgen/runtime/internal/encode"
)

// A Definition describes a tool. Name, Description and InputSchema go to the model. Its slices are
// shared and must not be changed.
type Definition struct {
	Name        string
	Description string
	InputSchema json.RawMessage
	// Deferred tools are left out of requests until a search finds them.
	Deferred bool
	// ReadOnly tools change nothing. Every other tool counts as writing.
	ReadOnly bool
	// NeedsApproval tools run only when [Options.Approve] or [Session.Resume] says so.
	NeedsApproval bool
	Tags          []string
}

// A Toolset is a group of tools over one client. Generated packages return one from New;
// [NewToolset] makes one by hand. A registry reads its fields once, when it is built.
type Toolset struct {
	// Name is the tool_prefix, or else the package, of a generated toolset.
	Name string
	// Summary says in a few words what the deferred tools are about. search_tools shows it.
	Summary string
	// MaxRetries stops a run with [ErrTooManyRetries] when more than this many of a session's calls
	// to the toolset fail in a row. Zero means no limit.
	MaxRetries int

	tools   []tool
	encoder *encode.Encoder
	misses  []error
	err     error // reported by NewRegistry
}

// A Tool is a hand-written tool.
type Tool struct {
	// Definition's InputSchema may be nil for a tool without arguments.
	Definition
	// Keywords help a search to find the tool.
	Keywords []string
	// Sensitive names the members to mask, at any depth of arguments and results.
	Sensitive []string
	// Sequential makes a read-only tool run alone, as writing tools do.
	Sequential bool
	// Timeout takes the place of [Options.Timeout].
	Timeout time.Duration
	// Run gets a well-formed JSON object, which it must check against the schema itself. What it
	// returns is encoded like the result of a generated tool; a json.RawMessage passes as it is.
	Run func(ctx context.Context, arguments json.RawMessage) (any, error)
}

// NewToolset groups hand-written tools.
func NewToolset(name string, tools ...Tool) *Toolset {
	set := &Toolset{Name: name, encoder: encode.New(nil)}
	for _, t := range tools {
		if t.InputSchema == nil {
			t.InputSchema = json.RawMessage(`{"type":"object","properties":{}}`)
		}
		if set.err == nil {
			set.err = checkHandWritten(t)
		}
		set.tools = append(set.tools, tool{Tool: t, schema: compactOnce(t.InputSchema), bind: func(_ context.Context, d *argconv.Decoder) (Run, error) {
			var arguments json.RawMessage
			argconv.RawObject(d, &arguments)
			return func(ctx context.Context) (any, error) { return t.Run(ctx, arguments) }, nil
		}})
	}
	return set
}

// Edit returns a copy of the toolset with each tool's definition changed by edit, and without the
// tools for which it returns false. Renaming lets a registry hold one generated toolset twice.
// A schema belongs to its converter, so edit does not get InputSchema and cannot set it.
func (s *Toolset) Edit(edit func(*Definition) (keep bool)) *Toolset {
	edited := *s
	edited.tools = nil
	for _, t := range s.tools {
		t.InputSchema, t.Tags = nil, slices.Clone(t.Tags)
		if edit(&t.Definition) {
			edited.tools = append(edited.tools, t)
		}
	}
	return &edited
}

// tool is what generated and hand-written tools have in common.
type tool struct {
	Tool
	schema     func() json.RawMessage // compact; made on first use, since most deferred tools are never sent
	bind       func(context.Context, *argconv.Decoder) (Run, error)
	pins       func(context.Context) string // spells them out; nil unless they are picked for each call
	hints      manifest.Result
	keep       encode.Selection
	deprecated bool
	set        *Toolset // the registry's copy
}

func (t *tool) definition() Definition {
	definition := t.Definition
	definition.InputSchema = t.schema()
	return definition
}

func (t *tool) runsAlone() bool { return !t.ReadOnly || t.Sequential }

func compactOnce(schema []byte) func() json.RawMessage {
	return sync.OnceValue(func() json.RawMessage {
		compact, _ := jsontext.AppendFormat(nil, schema) // checked when the toolset was made
		return slices.Clip(compact)
	})
}

func checkHandWritten(t Tool) error {
	var schema struct {
		Type string `json:"type"`
	}
	switch {
	case t.Run == nil:
		return fmt.Errorf("tool %s has no Run function", t.Name)
	case t.Description == "":
		return fmt.Errorf("tool %s has no description, which some providers refuse", t.Name)
	case !jsontext.Value(t.InputSchema).IsValid() || json.Unmarshal(t.InputSchema, &schema) != nil || schema.Type != "object":
		return fmt.Errorf(`the InputSchema of tool %s must be JSON with "type": "object"`, t.Name)
	}
	return nil
}
