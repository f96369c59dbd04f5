package hooks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime"
)

// Guard refuses a call unless its argument is given and keeps to the rule. It judges the converted
// value, which is the one that the client would get, before approval is asked.
//
// An argument is named by its tool and its path, such as "s3_get_object.Key". A path goes through
// lists, as in "s3_delete_objects.Delete.Objects.Key": there must be an item, and all must pass.
// Tools and arguments that are not named are not confined.
func Guard(rule Rule, arguments ...string) runtime.Hook {
	g := guard{rule: rule, paths: map[string][][]string{}}
	for _, argument := range arguments {
		path := strings.Split(argument, ".")
		g.paths[path[0]] = append(g.paths[path[0]], path[1:])
	}
	return runtime.Hook{Check: g.check, AroundTool: g.around}
}

type guard struct {
	rule  Rule
	paths map[string][][]string // by tool
}

func (g guard) around(ctx context.Context, call runtime.Invocation, next func(context.Context) (runtime.Result, error)) (runtime.Result, error) {
	paths := g.paths[call.Tool.Name]
	if paths == nil || call.Arguments == nil {
		return next(ctx)
	}
	var arguments any
	decoder := json.NewDecoder(bytes.NewReader(call.Arguments))
	decoder.UseNumber()
	if err := decoder.Decode(&arguments); err != nil {
		return runtime.Result{}, err
	}
	var problems []error
	for _, path := range paths {
		if !g.allows(arguments, path) { // the value is not quoted: it may be sensitive
			problems = append(problems, fmt.Errorf("%s must be given, and must %s", strings.Join(path, "."), g.rule.demand))
		}
	}
	if problems != nil {
		return runtime.Result{}, errors.Join(problems...)
	}
	return next(ctx)
}

func (g guard) allows(value any, path []string) bool {
	switch value := value.(type) {
	case nil:
		return false
	case []any: // to many services an empty list means "all"
		return len(value) > 0 && !slices.ContainsFunc(value, func(item any) bool { return !g.allows(item, path) })
	case map[string]any:
		if len(path) == 0 {
			return false
		}
		// A hand-written tool decodes its own arguments, and encoding/json takes "key" for "Key".
		for name, member := range value {
			if name != path[0] && strings.EqualFold(names.Fold(name), names.Fold(path[0])) && !g.allows(member, path[1:]) {
				return false
			}
		}
		return g.allows(value[path[0]], path[1:])
	}
	return len(path) == 0 && g.rule.allows(fmt.Sprint(value))
}

func (g guard) check(tools []runtime.Definition) error {
	problems := []error{g.rule.err}
	if g.rule.allows == nil || len(g.paths) == 0 {
		problems = append(problems, errors.New(`it needs a rule from Prefix or OneOf, and an argument such as "s3_get_object.Key"`))
	}
	for _, name := range slices.Sorted(maps.Keys(g.paths)) {
		tool, err := findTool(tools, name)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		for _, path := range g.paths[name] {
			problems = append(problems, checkPath(tool.InputSchema, name, path))
		}
	}
	if err := errors.Join(problems...); err != nil {
		return fmt.Errorf("hooks.Guard: %w", err)
	}
	return nil
}

// checkPath follows a path through the schema of the value at where, to a string, number or boolean.
func checkPath(raw json.RawMessage, where string, path []string) error {
	var schema struct {
		Type                        string
		Properties                  map[string]json.RawMessage
		Items, AdditionalProperties json.RawMessage
	}
	_ = json.Unmarshal(raw, &schema) // what cannot be read has no members, and is refused if one is named
	members := slices.Sorted(maps.Keys(schema.Properties))
	switch {
	case schema.Items != nil:
		return checkPath(schema.Items, where, path)
	case len(path) == 0 && schema.Type == "object":
		return fmt.Errorf("%s is an object; name one of its members %v after a dot", where, members)
	case len(path) == 0:
		return nil
	case schema.Properties[path[0]] != nil:
		return checkPath(schema.Properties[path[0]], where+"."+path[0], path[1:])
	case members == nil && bytes.HasPrefix(schema.AdditionalProperties, []byte("{")): // a map, which has any key
		return checkPath(schema.AdditionalProperties, where+"."+path[0], path[1:])
	}
	return fmt.Errorf("%s offers no argument %q%s", where, path[0], names.Suggest(path[0], members))
}
