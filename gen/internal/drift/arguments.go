package drift

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/gen/internal/describe"
	"github.com/hookgen/hookgen/gen/internal/schema"
)

func compareArguments(before, after jsontext.Value) ([]Change, error) {
	before = before.Clone()
	if err := before.Format(); err != nil || bytes.Equal(before, after) {
		return nil, err
	}
	old, err := schema.Arguments(before)
	if err != nil {
		return nil, err
	}
	now, err := schema.Arguments(after)
	if err != nil {
		return nil, err
	}
	oldByPath, nowByPath := byPath(old), byPath(now)

	var changes []Change
	for _, argument := range old {
		_, remains := nowByPath[argument.Path]
		if parent, ok := nowByPath[parentOf(argument.Path)]; !remains && ok && !parent.Reference {
			changes = append(changes, Change{Argument: argument.Path, Kind: Removed, Breaking: true})
		}
	}
	for _, argument := range now {
		was, existed := oldByPath[argument.Path]
		parent, parentExisted := oldByPath[parentOf(argument.Path)]
		switch {
		case existed:
			changes = append(changes, compareArgument(was, argument)...)
		case !parentExisted || !parent.Reference:
			// A required member of something new breaks no call, since none gave that.
			change := Change{Argument: argument.Path, Kind: Added, Detail: argument.Type, Widens: true, Breaking: argument.Required && parentExisted}
			if argument.Required {
				change.Detail += ", required"
			}
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		changes = append(changes, Change{Kind: Description, Detail: "the order or the notes of its arguments"})
	}
	return changes, nil
}

func byPath(arguments []schema.Argument) map[string]schema.Argument {
	index := map[string]schema.Argument{"": {}}
	for _, argument := range arguments {
		index[argument.Path] = argument
	}
	return index
}

func parentOf(path string) string { return path[:max(strings.LastIndex(path, "."), 0)] }

func compareArgument(was, is schema.Argument) []Change {
	var changes []Change
	add := func(when bool, change Change) {
		if change.Argument = is.Path; when {
			changes = append(changes, change)
		}
	}
	retyped := was.Type != is.Type && !was.Reference && !is.Reference
	add(retyped, Change{Kind: Retyped, Detail: was.Type + " to " + is.Type, Breaking: true})
	add(is.Required && !was.Required, Change{Kind: Required, Breaking: true})
	add(was.Required && !is.Required, Change{Kind: Optional})

	added, removed := missing(is.Enum, was.Enum), missing(was.Enum, is.Enum)
	switch {
	case retyped:
	case was.Enum == nil:
		add(is.Enum != nil, Change{Kind: EnumRemoved, Detail: "all but " + strings.Join(is.Enum, ", "), Breaking: true})
	case is.Enum == nil:
		add(true, Change{Kind: EnumAdded, Detail: "any value passes", Widens: true})
	default:
		add(len(added) > 0, Change{Kind: EnumAdded, Detail: strings.Join(added, ", "), Widens: true})
		add(len(removed) > 0, Change{Kind: EnumRemoved, Detail: strings.Join(removed, ", "), Breaking: true})
	}

	deprecated := func(argument schema.Argument) bool {
		return strings.HasPrefix(argument.Description, describe.DeprecatedPrefix)
	}
	add(deprecated(is) && !deprecated(was), Change{Kind: Deprecated})
	add(was.Description != is.Description && !slices.ContainsFunc(changes, func(c Change) bool { return c.Kind == Deprecated || c.Kind == Retyped }), Change{Kind: Description})
	return changes
}
