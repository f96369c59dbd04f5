package schema

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// An Argument is one property of a printed schema, at any depth.
type Argument struct {
	// Path joins the names with dots. Lists and maps add nothing to it.
	Path        string
	Type        string
	Required    bool
	Description string
	Enum        []string
	// Reference marks an object whose members are spelled out at another path.
	Reference bool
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
			argument := Argument{Path: prefix + pair.Key, Type: typeOf(pair.Value), Required: slices.Contains(parent.Required, pair.Key), Description: pair.Value.Description}
			argument.Reference = strings.Contains(inner.Description, sameForm)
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
