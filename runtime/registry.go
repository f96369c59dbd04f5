package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime/internal/mask"
)

// Options configure a [Registry]. The zero value is usable.
type Options struct {
	// Logger gets a record for each call. Nil means slog.Default; for none, use slog.DiscardHandler.
	Logger *slog.Logger
	// Secrets never reach the model, a log or a store. Each has at least 4 bytes.
	Secrets []string
	Hooks   []Hook

	// Defer overrides defer_loading, by the name of a toolset or, taking precedence, of a tool.
	Defer map[string]bool
	// ReadOnly leaves out every tool that writes.
	ReadOnly bool

	// Approve is asked before a tool that needs approval runs. Nil approves the call, [ErrPause]
	// pauses it, [Fatal] stops the run, and any other error refuses it with that message.
	// Without Approve, such calls pause.
	Approve func(context.Context, Invocation) error

	// Timeout limits each call whose tool has no timeout of its own. Zero means no limit.
	Timeout time.Duration
	// MaxConcurrent limits how many read-only calls of a session run at once. The default is 8.
	MaxConcurrent int
	// MaxResultBytes is the most that the model gets of one result: at least 512, by default 64 KiB.
	MaxResultBytes int
	// MaxReadBytes is about the most that AfterTool hooks get of one result. The default is 16 MiB.
	MaxReadBytes int
}

const defaultResultBytes = 64 << 10

// A Registry holds the tools of a program. It is safe for concurrent use, and its tools never change.
type Registry struct {
	options Options
	secrets mask.Secrets
	sets    []*Toolset // copies, with the tools that Options.ReadOnly leaves out
	tools   []*tool
	byName  map[string]*tool
	catalog catalog

	anyApproval bool
}

// NewRegistry checks the options and gathers the toolsets' tools.
func NewRegistry(options Options, toolsets ...*Toolset) (*Registry, error) {
	r := &Registry{options: options, byName: map[string]*tool{}}
	r.options.Secrets, r.options.Hooks = nil, slices.Clone(options.Hooks)
	toolsets = slices.Clip(toolsets)
	for _, hook := range options.Hooks {
		if hook.Toolset != nil {
			toolsets = append(toolsets, hook.Toolset)
		}
	}
	problems := []error{r.options.fillIn(), r.AddSecrets(options.Secrets...)}
	for _, set := range toolsets {
		problems = append(problems, r.add(set))
	}
	err := errors.Join(problems...)
	if err == nil { // these two would only repeat that a toolset is missing
		err = errors.Join(r.checkDefer(), r.check(options.Hooks))
	}
	if err != nil {
		return nil, fmt.Errorf("hookgen: %w", err)
	}
	r.catalog = newCatalog(r.tools)
	return r, nil
}

func (o *Options) fillIn() error {
	o.MaxConcurrent = cmp.Or(o.MaxConcurrent, 8)
	o.MaxResultBytes = cmp.Or(o.MaxResultBytes, defaultResultBytes)
	o.MaxReadBytes = max(cmp.Or(o.MaxReadBytes, 16<<20), o.MaxResultBytes)
	switch {
	case o.MaxConcurrent < 0 || o.Timeout < 0:
		return errors.New("MaxConcurrent and Timeout cannot be negative")
	case o.MaxResultBytes < 512:
		return errors.New("MaxResultBytes must be at least 512, to hold the note that explains a cut")
	}
	return nil
}

func (r *Registry) add(original *Toolset) error {
	if original == nil {
		return errors.New("a toolset is nil")
	}
	set := new(*original)
	if set.err != nil {
		return fmt.Errorf("toolset %s: %w", set.Name, set.err)
	}
	set.tools, r.sets = slices.Clone(set.tools), append(r.sets, set)
	for i := range set.tools {
		t := &set.tools[i]
		switch {
		case !names.Portable(t.Name):
			return fmt.Errorf("tool name %q must be 1 to 64 letters, digits and underscores", t.Name)
		case t.Name == SearchToolName || t.Name == CallToolName:
			return fmt.Errorf("tool name %s is the runtime's own; choose another", t.Name)
		case r.byName[t.Name] != nil:
			return fmt.Errorf("two tools are named %s; give their toolsets different tool_prefix values", t.Name)
		case r.options.ReadOnly && !t.ReadOnly:
			continue
		}
		for _, name := range [...]string{set.Name, t.Name} {
			if deferred, ok := r.options.Defer[name]; ok {
				t.Deferred = deferred
			}
		}
		t.set, t.Timeout, t.hints.Writes = set, cmp.Or(t.Timeout, r.options.Timeout), !t.ReadOnly
		r.anyApproval = r.anyApproval || t.NeedsApproval
		r.tools, r.byName[t.Name] = append(r.tools, t), t
	}
	return nil
}

func (r *Registry) check(hooks []Hook) error {
	var problems []error
	for _, hook := range hooks {
		if hook.Check == nil {
			continue
		}
		var all []Definition
		for _, set := range r.sets {
			for i := range set.tools {
				all = append(all, set.tools[i].definition())
			}
		}
		problems = append(problems, hook.Check(all))
	}
	return errors.Join(problems...)
}

func (r *Registry) checkDefer() error {
	if len(r.options.Defer) == 0 {
		return nil
	}
	var known []string
	for _, set := range r.sets {
		known = append(known, set.Name)
		for _, t := range set.tools {
			known = append(known, t.Name)
		}
	}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(r.options.Defer)) {
		if !slices.Contains(known, name) {
			problems = append(problems, fmt.Errorf("the Defer option names %q, which is no toolset or tool%s", name, names.Suggest(name, known)))
		}
	}
	return errors.Join(problems...)
}

// AddSecrets registers more secrets, for all sessions, from now on.
func (r *Registry) AddSecrets(secrets ...string) error { return r.secrets.Add(secrets...) }

// Definitions returns every tool, deferred or not, in the order of the toolsets.
func (r *Registry) Definitions() []Definition { return definitions(r.tools) }

// Search returns at most limit tools, deferred or not, best first.
func (r *Registry) Search(query string, limit int) []Definition {
	return definitions(r.catalog.toolsOf(r.catalog.index().Search(query, limit)))
}

func definitions(tools []*tool) []Definition {
	all := make([]Definition, len(tools))
	for i, t := range tools {
		all[i] = t.definition()
	}
	return all
}
