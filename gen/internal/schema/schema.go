// Package schema prints a tool's arguments as JSON Schema, in the subset that every provider takes.
package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/invopop/jsonschema"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// A type is spelled out wherever it occurs if that takes no more schemas than this. A larger one
// is spelled out once, which keeps a schema's size in step with the number of types.
const mostRepeated = 40

// Of returns the schema of a tool's input, as compact JSON.
func Of(input *model.Shape) (jsontext.Value, error) {
	b := builder{enclosing: map[*model.Shape]string{}, first: map[*model.Shape]string{}}
	data, err := json.Marshal(b.schema(input, ""))
	if err != nil {
		return nil, err
	}
	value := jsontext.Value(data)
	return value, value.Format() // which drops the HTML escapes
}

type builder struct {
	// Each maps a shape to the path where it is spelled out.
	enclosing, first map[*model.Shape]string
}

func (b builder) schema(s *model.Shape, path string) *jsonschema.Schema {
	schema := b.bare(s, path)
	schema.Description = sentences(s.Note, schema.Description)
	return schema
}

func (b builder) bare(s *model.Shape, path string) *jsonschema.Schema {
	if leaf, ok := model.Leaves[s.Kind]; ok {
		return leafSchema(s, leaf)
	}
	switch s.Kind {
	case model.Pointer, model.Wrapper, model.Nullable, model.Via, model.PinnedKey:
		return b.schema(s.Elem, path)
	}
	// A cycle is cut at its object. Only one of lists and maps alone is cut at those.
	if at, again := b.enclosing[s]; again && (s.Holder() == s || s.Holder() == nil) {
		return reference(s, "the enclosing "+at)
	}
	if at, again := b.first[s]; again && len(s.Fields) > 0 && size(s, map[*model.Shape]bool{}, 0) > mostRepeated {
		return reference(s, at)
	} else if !again {
		b.first[s] = path
	}
	if _, again := b.enclosing[s]; !again {
		b.enclosing[s] = path
		defer delete(b.enclosing, s)
	}

	switch s.Kind {
	case model.List:
		return &jsonschema.Schema{Type: "array", Items: b.schema(s.Elem, path+"[]")}
	case model.Array:
		length := uint64(s.Length)
		return &jsonschema.Schema{Type: "array", Items: b.schema(s.Elem, path+"[]"), MinItems: &length, MaxItems: &length}
	case model.Map:
		if s.Elem.Kind == model.Any {
			return &jsonschema.Schema{Type: "object"}
		}
		return &jsonschema.Schema{Type: "object", AdditionalProperties: b.schema(s.Elem, path+".*")}
	}
	return b.object(s, path)
}

func (b builder) object(s *model.Shape, path string) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
	for f := range s.Offered() {
		property := b.schema(f.Shape, strings.TrimPrefix(path+"."+f.Name, "."))
		property.Description = sentences(f.Description, property.Description)
		schema.Properties.Set(f.Name, property)
		switch {
		case f.Twin != "":
			rule := "Give at most one of them."
			if f.Required {
				rule = "One of them is required."
			}
			schema.Properties.Set(f.Twin, &jsonschema.Schema{Type: "string", Description: fmt.Sprintf("%s as plain text. %s", f.Name, rule)})
		case f.Required && s.Kind == model.Object:
			schema.Required = append(schema.Required, f.Name)
		}
	}
	if s.Kind == model.Union {
		one := uint64(1)
		schema.MinProperties, schema.MaxProperties, schema.Description = &one, &one, "Give exactly one member."
	}
	return schema
}

const sameForm = "Same form as "

// reference stands in for $ref, which some providers refuse.
func reference(s *model.Shape, to string) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Description: sameForm + to + "."}
	if s.Kind == model.List || s.Kind == model.Array {
		schema.Type, schema.Items = "array", anyJSON(nil)
	}
	return schema
}

// size counts the schemas that spelling out s would take, and stops once there are too many.
func size(s *model.Shape, enclosing map[*model.Shape]bool, count int) int {
	if s.Kind != model.Pointer {
		count++
	}
	if enclosing[s] {
		return count
	}
	enclosing[s] = true
	defer delete(enclosing, s)
	for inner := range s.Inside() {
		if count <= mostRepeated && inner != s.Key {
			count = size(inner, enclosing, count)
		}
	}
	return count
}

func leafSchema(s *model.Shape, leaf model.Leaf) *jsonschema.Schema {
	if leaf.Type == "" {
		return anyJSON(s.JSONTypes)
	}
	schema := &jsonschema.Schema{Type: leaf.Type, Format: leaf.Format, Description: leaf.Note, Minimum: json.Number(s.Min), Maximum: json.Number(s.Max)}
	if s.Kind == model.Bytes || s.Kind == model.Reader || s.Kind == model.ByteArray {
		schema.ContentEncoding = "base64"
	}
	for _, value := range s.Values {
		schema.Enum = append(schema.Enum, value)
	}
	for _, constant := range s.Constants {
		schema.Enum = append(schema.Enum, constant.Name)
	}
	return schema
}

// anyJSON spells out the types, because some providers refuse a schema that has none.
func anyJSON(kinds []string) *jsonschema.Schema {
	simple := []string{"string", "number", "boolean", "object"}
	if kinds == nil {
		kinds = append(simple, "array")
	}
	schema := &jsonschema.Schema{}
	for _, kind := range kinds {
		option := &jsonschema.Schema{Type: kind}
		if kind == "array" {
			option.Items = anyJSON(simple)
		}
		schema.AnyOf = append(schema.AnyOf, option)
	}
	if len(kinds) == 1 {
		return schema.AnyOf[0]
	}
	return schema
}

func sentences(first, second string) string {
	if first == "" || second == "" {
		return cmp.Or(first, second)
	}
	return first + " " + second
}
