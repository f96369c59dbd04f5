// Package offload keeps large results out of a model's context. The whole result goes to a [Store].
// The model gets a preview, the paging cursor and a handle, with which the read_result tool reads
// the rest by range, by text search or by JSONPath.
package offload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime"
)

// ToolName is the name of the tool that reads stored results.
const ToolName = names.ReadResult

// A Policy says which results to offload. The zero value offloads those over the result budget,
// which would otherwise be cut.
type Policy int

// The policies that do not depend on a result's size.
const (
	Always Policy = -1
	Never  Policy = math.MaxInt
)

// Over returns the policy that offloads results longer than size bytes.
func Over(size int) Policy {
	if size <= 0 {
		return Always
	}
	return Policy(size)
}

// Options configure offloading. The zero value is usable.
type Options struct {
	// Default is the policy of each tool that Tools does not name.
	Default Policy
	// Tools holds policies by tool name. A name that matches no tool is an error.
	Tools map[string]Policy
	// PreviewBytes is the most that the model gets of an offloaded result unasked. The default is 2 KiB.
	PreviewBytes int
	// ShareByOwner lets the sessions of one [runtime.WithOwner] read each other's results. Otherwise,
	// and for a session without an owner, a result belongs to the session that made it.
	ShareByOwner bool
}

type offloader struct {
	Options
	store Store
}

// New returns a hook for [runtime.Options.Hooks], which brings read_result along. Errors, searches
// and what read_result returns are never offloaded.
func New(store Store, options Options) runtime.Hook {
	options.Tools = maps.Clone(options.Tools)
	options.PreviewBytes = cmp.Or(options.PreviewBytes, 2<<10)
	o := &offloader{options, store}
	return runtime.Hook{Check: o.check, AfterTool: o.afterTool, Toolset: runtime.NewToolset("offload", o.readTool())}
}

func (o *offloader) check(tools []runtime.Definition) error {
	if o.store == nil {
		return errors.New("offload: the store is nil; give one, such as offload.Memory")
	}
	var known []string
	for _, tool := range tools {
		known = append(known, tool.Name)
	}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(o.Tools)) {
		if !slices.Contains(known, name) {
			problems = append(problems, fmt.Errorf("offload: Options.Tools names %q, which is no tool%s", name, names.Suggest(name, known)))
		}
	}
	return errors.Join(problems...)
}

func (o *offloader) afterTool(ctx context.Context, results []runtime.Result) error {
	budget := runtime.ResultBudget(ctx)
	for i, result := range results {
		if !o.applies(result, budget) {
			continue
		}
		result.Content = runtime.Mask(ctx, result.Content) // an earlier hook may have written it
		handle, err := o.save(ctx, result.Content)
		if err != nil {
			logFailure(ctx, "result not stored", result.Name, err)
			results[i].Content = notStored(result, budget)
		} else {
			results[i].Content = stored(result, handle, o.PreviewBytes, budget)
		}
	}
	return nil
}

func (o *offloader) applies(result runtime.Result, budget int) bool {
	if result.IsError || result.Name == ToolName || result.Name == runtime.SearchToolName {
		return false
	}
	policy, ok := o.Tools[result.Name]
	if !ok {
		policy = o.Default
	}
	return len(result.Content) > cmp.Or(int(policy), budget)
}

// logFailure gives the operator a store's error, whose paths and hosts are not for the model.
func logFailure(ctx context.Context, message, tool string, err error) {
	runtime.Logger(ctx).ErrorContext(ctx, message, "tool", tool, "session", runtime.SessionID(ctx), "error", runtime.Mask(ctx, err.Error()))
}
