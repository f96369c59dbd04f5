// Package drift says how two manifests differ, in a reviewer's terms.
package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/tokens"
	"github.com/hookgen/hookgen/internal/manifest"
)

// A Change is one difference.
type Change struct {
	Tool string `json:"tool,omitempty"`
	// Argument is a dotted path, or "" for a change of the tool itself.
	Argument string `json:"argument,omitempty"`
	Kind     Kind   `json:"kind"`
	Detail   string `json:"detail,omitempty"`
	// Breaking says that a call that worked may now be refused.
	Breaking bool `json:"breaking"`
	// Widens says that the model can now do or set something that it could not.
	Widens bool `json:"widens"`
}

// A Kind classes changes for scripts.
type Kind string

// The kinds of change.
const (
	Added        Kind = "added"
	Removed      Kind = "removed"
	Renamed      Kind = "renamed"
	Retyped      Kind = "retyped"
	Required     Kind = "required"
	Optional     Kind = "optional"
	EnumAdded    Kind = "enum_added"
	EnumRemoved  Kind = "enum_removed"
	Deprecated   Kind = "deprecated"
	Description  Kind = "description"
	SettingMoved Kind = "setting"
)

var phrases = map[Kind]string{
	Required: "now required", Optional: "now optional", EnumAdded: "values added", EnumRemoved: "values removed",
	Description: "description changed", SettingMoved: "setting changed",
}

// What says what happened, without the tool and the argument.
func (c Change) What() string {
	what, ok := phrases[c.Kind]
	if !ok {
		what = string(c.Kind)
	}
	if c.Detail == "" {
		return what
	}
	return what + ": " + c.Detail
}

// Compare lists the changes from one manifest to the next, and by how many tokens all definitions together have grown.
func Compare(before, after *manifest.Manifest) (changes []Change, grown int, err error) {
	if before.Name != after.Name || before.Summary != after.Summary {
		changes = append(changes, Change{Kind: Description, Detail: "the toolset's name or summary"})
	}
	for _, old := range before.Tools {
		if find(after, old, before) == nil {
			changes = append(changes, Change{Tool: old.Name, Kind: Removed, Breaking: true})
			if grown, err = add(grown, -1, old); err != nil {
				return nil, 0, err
			}
		}
	}
	for _, tool := range after.Tools {
		found, difference, err := compareTool(find(before, tool, after), tool)
		if err != nil {
			return nil, 0, fmt.Errorf("%s: %w", tool.Name, err)
		}
		changes, grown = append(changes, found...), grown+difference
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.rank(), b.rank()) })
	return changes, grown, nil
}

// rank puts first what breaks calls, and last what only changes words.
func (c Change) rank() int {
	switch {
	case c.Breaking:
		return 0
	case c.Kind == Description:
		return 2
	}
	return 1
}

// find returns a tool's counterpart: the one of its name, which is what a model calls, or else the
// one of its method that has a new name.
func find(m *manifest.Manifest, tool manifest.Tool, from *manifest.Manifest) *manifest.Tool {
	named := func(name string) func(manifest.Tool) bool {
		return func(t manifest.Tool) bool { return t.Name == name }
	}
	i := slices.IndexFunc(m.Tools, named(tool.Name))
	if i < 0 {
		i = slices.IndexFunc(m.Tools, func(t manifest.Tool) bool {
			return t.Method == tool.Method && !slices.ContainsFunc(from.Tools, named(t.Name))
		})
	}
	if i < 0 {
		return nil
	}
	return &m.Tools[i]
}

func add(sum, sign int, tool manifest.Tool) (int, error) {
	count, err := tokens.Count(tool.Name, tool.Description, tool.InputSchema)
	return sum + sign*count, err
}

func compareTool(old *manifest.Tool, tool manifest.Tool) (changes []Change, grown int, err error) {
	if old == nil {
		access := map[bool]string{true: "reads", false: "writes"}[tool.ReadOnly]
		grown, err = add(0, 1, tool)
		return []Change{{Tool: tool.Name, Kind: Added, Detail: "a tool that " + access, Widens: true}}, grown, err
	}
	if changes, err = compareArguments(old.InputSchema, tool.InputSchema); err != nil {
		return nil, 0, err
	}
	changes = append(compareSettings(*old, tool), changes...)
	for i := range changes {
		changes[i].Tool = tool.Name
	}
	if len(changes) > 0 {
		if grown, err = add(0, -1, *old); err == nil {
			grown, err = add(grown, 1, tool)
		}
	}
	return changes, grown, err
}

func compareSettings(old, tool manifest.Tool) []Change {
	var changes []Change
	if old.Name != tool.Name {
		changes = append(changes, Change{Kind: Renamed, Detail: "was " + old.Name, Breaking: true})
	}
	if tool.Deprecated && !old.Deprecated {
		changes = append(changes, Change{Kind: Deprecated})
	} else if old.Description != tool.Description {
		changes = append(changes, Change{Kind: Description})
	}
	lost := func(was, is []string) bool { return len(missing(was, is)) > 0 }
	showsMore := len(old.Result.Fields) > 0 && (len(tool.Result.Fields) == 0 || lost(tool.Result.Fields, old.Result.Fields))
	for _, setting := range []struct {
		key     string
		was, is any
		widens  bool
	}{
		{"method", old.Method, tool.Method, true},
		{"read_only", old.ReadOnly, tool.ReadOnly, tool.ReadOnly},
		{"approval", old.Approval, tool.Approval, old.Approval},
		{"pinned", old.Pinned, tool.Pinned, lost(old.Pinned, tool.Pinned)},
		{"sensitive", old.Sensitive, tool.Sensitive, lost(old.Sensitive, tool.Sensitive)},
		{"defer_loading", old.DeferLoading, tool.DeferLoading, false},
		{"sequential", old.Sequential, tool.Sequential, false},
		{"timeout", old.Timeout, tool.Timeout, false},
		{"tags", old.Tags, tool.Tags, false},
		{"keywords", old.Keywords, tool.Keywords, false},
		{"result_fields", old.Result.Fields, tool.Result.Fields, showsMore},
		{"cursors", old.Result.Cursors, tool.Result.Cursors, false},
		{"page_size", old.Result.PageSize, tool.Result.PageSize, false},
		{"range", old.Result.Range, tool.Result.Range, false},
	} {
		if was, is := show(setting.was), show(setting.is); was != is {
			changes = append(changes, Change{Kind: SettingMoved, Detail: fmt.Sprintf("%s was %s and is %s", setting.key, was, is), Widens: setting.widens})
		}
	}
	return changes
}

func show(setting any) string {
	if text := fmt.Sprint(setting); strings.Trim(text, "[]") != "" {
		return text
	}
	return "unset"
}

// missing returns the items of from that are not in other.
func missing(from, other []string) []string {
	return slices.DeleteFunc(slices.Clone(from), func(item string) bool { return slices.Contains(other, item) })
}
