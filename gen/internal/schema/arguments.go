package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/hookgen/hookgen/internal/names"
)

// An Argument is one property of a printed schema, at any depth.
type Argument struct {
	// Path joins the names with dots. Lists and maps add nothing to it.
	Path        string
	Type        string
	Required    bool
	Description string
	Enum        []string
	// Min and Max bound a number, where they are not "".
	Min, Max string
	// Home is the path at which its members are spelled out: its own, or that of a type's first use.
	Home string
}

// Arguments reads a printed schema back, and lists its properties, each parent before its members.
func Arguments(printed []byte) ([]Argument, error) {
	var root jsonschema.Schema
	if err := json.Unmarshal(printed, &root); err != nil {
		return nil, err
	}
	return slices.Collect(arguments(&root, "")), nil
}

func arguments(parent *jsonschema.Schema, prefix string) iter.Seq[Argument] {
	return func(yield func(Argument) bool) {
		if parent.Properties == nil {
			return
		}
		for pair := parent.Properties.Oldest(); pair != nil; pair = pair.Next() {
			if pair.Value == nil {
				continue
			}
			inner := innermost(pair.Value)
			argument := Argument{Path: prefix + pair.Key, Type: typeOf(pair.Value), Required: required(parent, pair.Key), Description: pair.Value.Description}
			argument.Min, argument.Max, argument.Home = string(inner.Minimum), string(inner.Maximum), home(pair.Value, argument.Path)
			for _, value := range inner.Enum {
				argument.Enum = append(argument.Enum, fmt.Sprint(value))
			}
			if !yield(argument) {
				return
			}
			for member := range arguments(inner, argument.Path+".") {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// required also holds for bytes that must be given under one of two names.
func required(parent *jsonschema.Schema, name string) bool {
	twin, _ := parent.Properties.Get(names.TextTwin(name))
	return slices.Contains(parent.Required, name) || twin != nil && strings.HasSuffix(twin.Description, "One of them is required.")
}

var notInPath = strings.NewReplacer("the enclosing ", "", "[]", "", ".*", "")

// home reads back what reference has written.
func home(s *jsonschema.Schema, path string) string {
	for ; s != nil && s.Properties == nil; s = cmp.Or(s.Items, s.AdditionalProperties) {
		if i := strings.LastIndex(s.Description, sameForm); i >= 0 {
			return strings.TrimSuffix(notInPath.Replace(s.Description[i+len(sameForm):]), ".")
		}
	}
	return path
}

func innermost(s *jsonschema.Schema) *jsonschema.Schema {
	switch {
	case s.Items != nil:
		return innermost(s.Items)
	case s.AdditionalProperties != nil:
		return innermost(s.AdditionalProperties)
	}
	return s
}

func typeOf(s *jsonschema.Schema) string {
	switch {
	case s.Items != nil:
		return "list of " + typeOf(s.Items)
	case s.AdditionalProperties != nil:
		return "map of " + typeOf(s.AdditionalProperties)
	case len(s.AnyOf) > 3:
		return "any JSON"
	case len(s.AnyOf) > 0:
		var options []string
		for _, option := range s.AnyOf {
			options = append(options, typeOf(option))
		}
		return strings.Join(options, " or ")
	case s.Format != "":
		return s.Format
	case s.ContentEncoding != "":
		return s.ContentEncoding
	case s.MaxProperties != nil:
		return "union"
	}
	return s.Type
}
