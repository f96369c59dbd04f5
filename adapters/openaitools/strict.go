package openaitools

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	orderedmap "github.com/pb33f/ordered-map/v2"

	"github.com/hookgen/hookgen/runtime"
)

// The limits of strict mode, for one schema.
const (
	maxStrictDepth      = 10
	maxStrictProperties = 5000
	maxStrictEnumValues = 1000
)

var strictFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}

// parameters returns a tool's schema as the SDK wants it, and whether that is the strict form.
func parameters(definition runtime.Definition, wantStrict bool) (_ map[string]any, strict bool) {
	schema := definition.InputSchema
	if wantStrict {
		if form, err := StrictSchema(schema); err == nil {
			schema, strict = form, true
		}
	}
	// The values stay raw, which keeps the order of properties and the digits of numbers.
	var keywords map[string]json.RawMessage
	_ = json.Unmarshal(schema, &keywords) // the registry has checked that it is an object
	parameters := make(map[string]any, len(keywords))
	for keyword, value := range keywords {
		parameters[keyword] = value
	}
	return parameters, strict
}

// StrictSchema returns a tool's schema as strict mode takes it: objects are closed, every property is
// required and the optional ones may be null, which generated tools read as absent. Keywords that
// strict mode lacks are dropped.
//
// A schema with a map or an untyped value, or beyond the limits of strict mode, has no such form. The
// error says why, and [Responses] and [Chat] send that tool with strict set to false.
func StrictSchema(schema json.RawMessage) (json.RawMessage, error) {
	var root strictNode
	var size strictSize
	err := json.Unmarshal(schema, &root)
	if err == nil {
		if root.Properties == nil {
			root.Properties = orderedmap.New[string, *strictNode]()
		}
		err = root.tighten("arguments", 1, &size)
	}
	switch {
	case err != nil:
	case root.AnyOf != nil:
		err = errors.New("its root has anyOf")
	case size.properties > maxStrictProperties || size.enumValues > maxStrictEnumValues:
		err = fmt.Errorf("it has %d properties and %d enum values; the limits are %d and %d",
			size.properties, size.enumValues, maxStrictProperties, maxStrictEnumValues)
	default:
		return json.Marshal(root)
	}
	return nil, fmt.Errorf("hookgen: the schema has no strict form: %w", err)
}

// A strictNode has the keywords of strict mode, and the ones that rule it out.
type strictNode struct {
	Type        typeNames         `json:"type,omitempty"`
	Description string            `json:"description,omitempty"`
	Enum        []json.RawMessage `json:"enum,omitempty"`
	Const       json.RawMessage   `json:"const,omitempty"`
	AnyOf       []*strictNode     `json:"anyOf,omitempty"`

	Format  string `json:"format,omitempty"`
	Pattern string `json:"pattern,omitempty"`

	Minimum          json.Number `json:"minimum,omitempty"`
	Maximum          json.Number `json:"maximum,omitempty"`
	ExclusiveMinimum json.Number `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum json.Number `json:"exclusiveMaximum,omitempty"`
	MultipleOf       json.Number `json:"multipleOf,omitempty"`

	Items    *strictNode `json:"items,omitempty"`
	MinItems json.Number `json:"minItems,omitempty"`
	MaxItems json.Number `json:"maxItems,omitempty"`

	Properties           *orderedmap.OrderedMap[string, *strictNode] `json:"properties,omitempty"`
	Required             []string                                    `json:"required,omitzero"`
	AdditionalProperties json.RawMessage                             `json:"additionalProperties,omitempty"`

	Ref               json.RawMessage `json:"$ref,omitempty"`
	AllOf             json.RawMessage `json:"allOf,omitempty"`
	OneOf             json.RawMessage `json:"oneOf,omitempty"`
	PatternProperties json.RawMessage `json:"patternProperties,omitempty"`
}

type strictSize struct{ properties, enumValues int }

func (n *strictNode) tighten(path string, depth int, size *strictSize) error {
	switch {
	case n == nil || len(n.Type) == 0 && len(n.AnyOf) == 0:
		return fmt.Errorf("%s has no type", path)
	case n.Ref != nil || n.AllOf != nil || n.OneOf != nil || n.PatternProperties != nil:
		return fmt.Errorf("%s has $ref, allOf, oneOf or patternProperties", path)
	}
	size.enumValues += len(n.Enum)
	if !slices.Contains(strictFormats, n.Format) {
		n.Format = ""
	}
	for _, choice := range n.AnyOf {
		if err := choice.tighten(path, depth, size); err != nil {
			return err
		}
	}
	if slices.Contains(n.Type, "array") {
		if err := n.Items.tighten(path+"[]", depth, size); err != nil {
			return err
		}
	}
	if slices.Contains(n.Type, "object") {
		return n.closeObject(path, depth, size)
	}
	return nil
}

func (n *strictNode) closeObject(path string, depth int, size *strictSize) error {
	switch {
	case n.Properties == nil || n.AdditionalProperties != nil && string(n.AdditionalProperties) != "false":
		return fmt.Errorf("%s is a map", path)
	case depth > maxStrictDepth:
		return fmt.Errorf("%s is nested more than %d objects deep", path, maxStrictDepth)
	}
	all := []string{}
	for property := n.Properties.Oldest(); property != nil; property = property.Next() {
		if err := property.Value.tighten(path+"."+property.Key, depth+1, size); err != nil {
			return err
		}
		if !slices.Contains(n.Required, property.Key) {
			property.Value.allowNull(size)
		}
		all = append(all, property.Key)
	}
	size.properties += len(all)
	n.Required, n.AdditionalProperties = all, json.RawMessage("false")
	return nil
}

func (n *strictNode) allowNull(size *strictSize) {
	isNull := func(value json.RawMessage) bool { return string(value) == "null" }
	if n.Const != nil {
		n.Enum, n.Const = []json.RawMessage{n.Const}, nil
		size.enumValues++
	}
	if n.Enum != nil && !slices.ContainsFunc(n.Enum, isNull) {
		n.Enum = append(n.Enum, json.RawMessage("null"))
		size.enumValues++
	}
	if len(n.Type) > 0 && !n.nullable() {
		n.Type = append(n.Type, "null")
	}
	if len(n.AnyOf) > 0 && !slices.ContainsFunc(n.AnyOf, (*strictNode).nullable) {
		n.AnyOf = append(n.AnyOf, &strictNode{Type: typeNames{"null"}})
	}
}

func (n *strictNode) nullable() bool { return slices.Contains(n.Type, "null") }

// typeNames is the keyword "type": one name, or a list of them.
type typeNames []string

func (t *typeNames) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]string)(t))
	}
	*t = typeNames{""}
	return json.Unmarshal(data, &(*t)[0])
}

func (t typeNames) MarshalJSON() ([]byte, error) {
	if len(t) == 1 {
		return json.Marshal(t[0])
	}
	return json.Marshal([]string(t))
}
