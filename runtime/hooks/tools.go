package hooks

import (
	"fmt"
	"slices"

	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime"
)

func findTool(tools []runtime.Definition, name string) (runtime.Definition, error) {
	var known []string
	for _, tool := range tools {
		if tool.Name == name {
			return tool, nil
		}
		known = append(known, tool.Name)
	}
	return runtime.Definition{}, fmt.Errorf("there is no tool %q%s", name, names.Suggest(name, known))
}

// oversized picks the results over a size, of the named tools or, with none named, of all.
type oversized struct {
	hook  string
	size  int
	tools []string
}

func (o oversized) check(tools []runtime.Definition) error {
	if o.size <= 0 {
		return fmt.Errorf("hooks.%s: the size must be a positive number of bytes", o.hook)
	}
	for _, name := range o.tools {
		if _, err := findTool(tools, name); err != nil {
			return fmt.Errorf("hooks.%s: %w", o.hook, err)
		}
	}
	return nil
}

// picks passes over searches, whose definitions are of no use in part, and pages of an offloaded
// result, whose next offset would skip what was cut.
func (o oversized) picks(result runtime.Result) bool {
	return len(result.Content) > o.size && result.Name != runtime.SearchToolName && result.Name != names.ReadResult &&
		(len(o.tools) == 0 || slices.Contains(o.tools, result.Name))
}
