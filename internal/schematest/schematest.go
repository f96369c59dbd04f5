// Package schematest checks generated schemas in tests, with a validator that hookgen does not use otherwise.
package schematest

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/hookgen/hookgen/internal/manifest"
)

// The rule is stated again here, so that a fault in the generator's own does not hide itself.
var portableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)

// Compile returns a validator for a tool's schema, or says where it leaves the subset that every provider takes.
func Compile(tool manifest.Tool) (*jsonschema.Schema, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(tool.InputSchema))
	if err != nil {
		return nil, err
	}
	root, _ := document.(map[string]any)
	switch {
	case !portableName.MatchString(tool.Name) || tool.Description == "":
		return nil, fmt.Errorf("%q needs a portable name and a description", tool.Name)
	case root["type"] != "object" || root["properties"] == nil || root["oneOf"] != nil || root["anyOf"] != nil || root["allOf"] != nil:
		return nil, fmt.Errorf("%s: the root must be a plain object with properties", tool.Name)
	}
	if err := portable(root, tool.Name); err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("urn:tool", document); err != nil {
		return nil, err
	}
	return compiler.Compile("urn:tool")
}

func portable(node any, path string) error {
	schema, isObject := node.(map[string]any)
	kind, hasType := schema["type"].(string)
	options, _ := schema["anyOf"].([]any)
	switch {
	case !isObject:
		return fmt.Errorf("%s is a boolean schema", path)
	case schema["$ref"] != nil:
		return fmt.Errorf("%s has a $ref", path)
	case !hasType && len(options) == 0:
		return fmt.Errorf("%s has no single type", path)
	case kind == "array" && schema["items"] == nil:
		return fmt.Errorf("%s is an array without items", path)
	}
	var faults []error
	properties, _ := schema["properties"].(map[string]any)
	for name, property := range properties {
		if !portableName.MatchString(name) {
			return fmt.Errorf("%s has a property called %q", path, name)
		}
		faults = append(faults, portable(property, path+"."+name))
	}
	for _, inner := range append(options, schema["items"], schema["additionalProperties"]) {
		if inner != nil {
			faults = append(faults, portable(inner, path+"[]"))
		}
	}
	return errors.Join(faults...)
}

// Check is [Compile] for every tool of a tools.json.
func Check(toolsJSON []byte) error {
	m, err := manifest.Parse(toolsJSON)
	if err != nil {
		return err
	}
	var faults []error
	for _, tool := range m.Tools {
		_, err := Compile(tool)
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}
