package config

import (
	"fmt"
	"reflect"

	"go.yaml.in/yaml/v3"

	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/internal/names"
)

// A formCheck compares YAML with the Go type that it will fill. The library would stop at the first
// unknown key and speak of Go types; this finds them all and speaks of the file.
type formCheck struct {
	file     *File
	problems diag.List
	spoiled  bool // decoding would fail
	checked  map[visit]bool
}

// A visit is remembered because aliases can repeat a node any number of times.
type visit struct {
	node *yaml.Node
	as   reflect.Type
}

// The largest SDK clients have about a thousand methods.
const mostItems = 5000

var atMost = fmt.Sprintf("at most %d items", mostItems)

func (c *formCheck) root(node *yaml.Node) {
	c.checked = map[visit]bool{}
	c.check(node, reflect.TypeFor[File](), "the file")
}

func (c *formCheck) spoil(at *yaml.Node, format string, args ...any) {
	if c.spoiled = true; len(c.problems) <= diag.MostShown {
		c.problems.Addf(c.file.At(nameOf(at)), format, args...)
	}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (c *formCheck) check(node *yaml.Node, t reflect.Type, key string) {
	node = resolved(node)
	if c.checked[visit{node, t}] || node.Tag == "!!null" || len(c.problems) > diag.MostShown {
		return
	}
	c.checked[visit{node, t}] = true

	expect := func(ok bool, what string) bool {
		if !ok {
			c.spoil(node, "%s takes %s", key, what)
		}
		return ok
	}
	switch {
	case t == reflect.TypeFor[Selection]() && node.Kind == yaml.SequenceNode:
		c.check(node, reflect.TypeFor[[]Name](), key)
	case t == reflect.TypeFor[Selection]():
		expect(node.Decode(new(bool)) == nil, "true, false or a list of methods, such as [Get, List]")
	case t == reflect.TypeFor[Name]() || t.Kind() == reflect.String:
		expect(node.Kind == yaml.ScalarNode, `one piece of text; put it in quotes if it holds ": " or starts with a bracket`)
	case t.Kind() == reflect.Bool:
		expect(node.Decode(new(bool)) == nil, "true or false")
	case t.Kind() == reflect.Int:
		var number int
		expect(node.Tag == "!!int" && node.Decode(&number) == nil && number > 0, "a whole number above zero")
	case t.Kind() == reflect.Slice:
		if expect(node.Kind == yaml.SequenceNode, "a list, such as [A, B]") && expect(len(node.Content) <= mostItems, atMost) {
			for _, item := range node.Content {
				if resolved(item).Tag == "!!null" { // which the library would drop
					c.spoil(item, "an item of %s is empty; remove it, or put it in quotes if it is a name", key)
				}
				c.check(item, t.Elem(), "each item of "+key)
			}
		}
	default:
		if expect(node.Kind == yaml.MappingNode, "keys with values, such as key: value") && expect(len(node.Content) <= 2*mostItems, atMost) {
			c.mapping(node, t)
		}
	}
}

func (c *formCheck) mapping(node *yaml.Node, t reflect.Type) {
	lines := map[string]int{}
	for i := 0; i < len(node.Content) && len(c.problems) <= diag.MostShown; i += 2 {
		keyNode, value := resolved(node.Content[i]), node.Content[i+1]
		key, merge := nameOf(keyNode), keyNode.Tag == "!!merge"
		if line, repeated := lines[key.Text]; repeated {
			c.spoil(node.Content[i], "%s is already set on line %d; keep one", key, line)
		}
		lines[key.Text] = key.line
		switch {
		case keyNode.Kind != yaml.ScalarNode || keyNode.Tag == "!!null":
			c.spoil(keyNode, "a key must be one name; put it in quotes if it is one")
		case merge && t.Kind() == reflect.Map: // where a name of the map's own would not replace the merged one
			c.spoil(keyNode, "<< merges settings, not names; write the names out")
		case merge && value.Kind == yaml.SequenceNode:
			c.check(value, reflect.SliceOf(t), key.Text)
		case merge:
			c.check(value, t, key.Text)
		case t.Kind() == reflect.Map:
			c.check(value, t.Elem(), key.Text)
		default:
			c.member(key, value, t)
		}
	}
}

func (c *formCheck) member(key Name, value *yaml.Node, t reflect.Type) {
	var known []string
	for field := range t.Fields() {
		switch name := field.Tag.Get("yaml"); name {
		case "-":
		case key.Text:
			// Read as "not set", an emptied allow-list would offer everything.
			if resolved(value).Tag == "!!null" && name == "arguments" {
				c.problems.Addf(c.file.At(key), "arguments has no value; write [] to offer none, or remove the key to offer all")
			}
			c.check(value, field.Type, name)
			return
		default:
			known = append(known, name)
		}
	}
	c.problems.Addf(c.file.At(key), "unknown key %q%s", key, names.Suggest(key.Text, known))
}
