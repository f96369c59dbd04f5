package runtime

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime/argconv"
	"github.com/hookgen/hookgen/runtime/internal/encode"
	"github.com/hookgen/hookgen/runtime/view"
)

// SupportsGeneratedCodeVersion1 is named by generated code. If the compiler says that such a
// constant is undefined, upgrade github.com/hookgen/hookgen to the version that generated the code.
const SupportsGeneratedCodeVersion1 = true

// Run is a method call with its arguments in place. It is for generated code.
type Run func(context.Context) (any, error)

// A Binding joins tools.json to the converters for a client of type C with pins of type P. It is
// for generated code.
type Binding[C, P any] struct {
	Manifest []byte
	// Methods holds a converter for each method of the manifest.
	Methods map[string]func(*argconv.Decoder, C, P) Run
	// EmptyPin names a pinned string that is empty, if there is one.
	EmptyPin func(P) string
	Views    []view.View
	// Misses are the errors that only say that nothing was found.
	Misses []error
}

// Fixed returns a toolset over one client.
func (b Binding[C, P]) Fixed(client C, pinned P) *Toolset {
	set := b.toolset(func(context.Context) (C, P, error) { return client, pinned, nil })
	if set.err == nil {
		set.err = b.check(client, pinned)
	}
	return set
}

// PerCall returns a toolset that asks pick for the client and pins of each call.
func (b Binding[C, P]) PerCall(pick func(context.Context) (C, P, error)) *Toolset {
	set := b.toolset(func(ctx context.Context) (C, P, error) {
		client, pinned, err := pick(ctx)
		if err == nil {
			err = b.check(client, pinned)
		}
		return client, pinned, Fatal(err)
	})
	for i, t := range set.tools {
		set.tools[i].pins = func(ctx context.Context) string {
			_, pinned, _ := pick(ctx) // an error stops the call when it is bound
			return spellPins(reflect.ValueOf(pinned), t.Sensitive)
		}
	}
	return set
}

// spellPins leaves out what may differ for one tenant: a reference, and a sensitive value such as a token.
func spellPins(pinned reflect.Value, sensitive []string) (text string) {
	if pinned.Kind() != reflect.Struct {
		return ""
	}
	for field, value := range pinned.Fields() {
		secret := slices.ContainsFunc(sensitive, func(name string) bool { return names.Fold(name) == names.Fold(field.Name) })
		if kind := value.Kind(); !secret && (kind <= reflect.Array || kind == reflect.String) {
			text += fmt.Sprintf("%s=%#v;", field.Name, value)
		}
	}
	return text
}

func (b Binding[C, P]) check(client C, pinned P) error {
	if any(client) == nil {
		return errors.New("the client is nil")
	}
	if b.EmptyPin != nil {
		if name := b.EmptyPin(pinned); name != "" {
			return fmt.Errorf("pinned argument %s is empty, which would confine nothing; give it a value", name)
		}
	}
	return nil
}

func (b Binding[C, P]) toolset(pick func(context.Context) (C, P, error)) *Toolset {
	m, err := manifest.Parse(b.Manifest)
	if err != nil {
		return &Toolset{err: err}
	}
	set := &Toolset{Name: m.Name, Summary: m.Summary, encoder: encode.New(b.Views), misses: b.Misses, tools: make([]tool, len(m.Tools))}
	for i, described := range m.Tools {
		convert := b.Methods[described.Method]
		if convert == nil || len(m.Tools) != len(b.Methods) {
			set.err = errors.New("tools.json and toolset_gen.go list different methods; run go generate")
			break
		}
		set.tools[i] = fromManifest(described)
		set.tools[i].bind = func(ctx context.Context, d *argconv.Decoder) (Run, error) {
			client, pinned, err := pick(ctx)
			if err != nil {
				return nil, err
			}
			return convert(d, client, pinned), nil
		}
	}
	return set
}

func fromManifest(m manifest.Tool) tool {
	t := tool{schema: compactOnce(m.InputSchema), hints: m.Result, deprecated: m.Deprecated, Tool: Tool{
		Definition: Definition{
			Name: m.Name, Description: m.Description, Tags: m.Tags,
			Deferred: m.DeferLoading, ReadOnly: m.ReadOnly, NeedsApproval: m.Approval,
		},
		Keywords: m.Keywords, Sensitive: m.Sensitive, Sequential: m.Sequential,
	}}
	if m.Timeout != "" {
		t.Timeout, _ = time.ParseDuration(m.Timeout) // checked by the generator
	}
	if len(m.Result.Fields) > 0 {
		t.keep = encode.Select(slices.Concat(m.Result.Fields, m.Result.Cursors))
	}
	return t
}
