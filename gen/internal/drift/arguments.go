package drift

import (
	"bytes"
	"errors"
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
	old, oldErr := membersOf(before)
	now, nowErr := membersOf(after)
	if err := errors.Join(oldErr, nowErr); err != nil {
		return nil, err
	}
	c := comparison{old: old, now: now, seen: map[[2]string]bool{}}
	if c.objects("", "", ""); len(c.changes) == 0 {
		c.changes = append(c.changes, Change{Kind: Description, Detail: "the order or the notes of its arguments"})
	}
	return c.changes, nil
}

// members holds the arguments by the path of their parent. The Path of each is just its name.
type members map[string][]schema.Argument

func membersOf(printed jsontext.Value) (members, error) {
	arguments, err := schema.Arguments(printed)
	m := members{}
	types := map[string]string{}
	for _, argument := range arguments {
		// Where a union is not spelled out, it reads as an object.
		if types[argument.Path] = argument.Type; strings.HasSuffix(types[argument.Home], "union") {
			argument.Type = strings.Replace(argument.Type, "object", "union", 1)
		}
		dot := strings.LastIndex(argument.Path, ".")
		parent := argument.Path[:max(dot, 0)]
		argument.Path = argument.Path[dot+1:]
		m[parent] = append(m[parent], argument)
	}
	return m, err
}

func indexOf(arguments []schema.Argument, name string) int {
	return slices.IndexFunc(arguments, func(a schema.Argument) bool { return a.Path == name })
}

// A comparison walks two schemas side by side. A type that they spell out once is compared once,
// even where its first use has moved.
type comparison struct {
	old, now members
	seen     map[[2]string]bool
	changes  []Change
}

func (c *comparison) objects(prefix, oldHome, newHome string) {
	if c.seen[[2]string{oldHome, newHome}] {
		return
	}
	c.seen[[2]string{oldHome, newHome}] = true
	old, now := c.old[oldHome], c.now[newHome]
	for _, was := range old {
		if indexOf(now, was.Path) < 0 {
			c.changes = append(c.changes, Change{Argument: prefix + was.Path, Kind: Removed, Breaking: true})
		}
	}
	for _, is := range now {
		if i := indexOf(old, is.Path); i < 0 {
			c.added(prefix+is.Path, is, is.Required)
		} else {
			c.changes = append(c.changes, compareArgument(prefix+is.Path, old[i], is)...)
			c.objects(prefix+is.Path+".", old[i].Home, is.Home)
		}
	}
}

func (c *comparison) added(path string, argument schema.Argument, breaking bool) {
	detail := argument.Type
	if argument.Enum != nil {
		detail += " (" + strings.Join(argument.Enum, ", ") + ")"
	}
	if argument.Required {
		detail += ", required"
	}
	c.changes = append(c.changes, Change{Argument: path, Kind: Added, Detail: detail, Widens: true, Breaking: breaking})
	for _, member := range c.now[path] {
		c.added(path+"."+member.Path, member, false) // no call gave what holds it
	}
}

func compareArgument(path string, was, is schema.Argument) []Change {
	var changes []Change
	add := func(when bool, change Change) {
		if change.Argument = path; when {
			changes = append(changes, change)
		}
	}
	retyped := spell(was) != spell(is)
	add(retyped, Change{Kind: Retyped, Detail: spell(was) + " to " + spell(is), Breaking: !takesAll(is, was), Widens: takesAll(is, was)})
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
