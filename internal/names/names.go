// Package names holds the naming rules that the generator and the runtime must agree on.
package names

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// MaxLength is the longest tool or property name that every provider takes.
const MaxLength = 64

// Portable reports whether every provider takes name for a tool or a property.
func Portable(name string) bool {
	for i, c := range []byte(name) {
		letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return name != "" && len(name) <= MaxLength
}

// Fold removes what differs between spellings of one name: max_keys, maxKeys and MaxKeys fold alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// TextTwin names the plain-text alternative to a base64 field, in the field's own style.
func TextTwin(name string) string {
	if name == strings.ToLower(name) {
		return name + "_text"
	}
	return name + "Text"
}

// A Field is how a struct field appears to a model, in arguments and in results.
type Field struct {
	Name      string
	Skip      bool // the tags keep it off the wire
	Inline    bool // a struct here lends its fields to the parent
	OmitEmpty bool
	JSON      bool // the name comes from a json tag
}

// OfField reads a struct field's tags. A tag's name that some provider would refuse gives way to the Go name.
func OfField(goName string, tag reflect.StructTag, embedded bool) Field {
	field := Field{Name: goName, Inline: embedded}
	for _, key := range [...]string{"json", "url", "protobuf_oneof"} {
		value, tagged := tag.Lookup(key)
		if !tagged {
			continue
		}
		if field.Skip = value == "-"; field.Skip {
			continue
		}
		name, rest, _ := strings.Cut(value, ",")
		options := strings.Split(rest, ",")
		field.JSON = key == "json"
		field.OmitEmpty = slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")
		field.Inline = name == "" && (embedded || slices.Contains(options, "inline"))
		if Portable(name) {
			field.Name = name
		}
		break
	}
	return field
}

// Distinct returns the name under which a field appears when its own may be taken by an earlier one.
func Distinct(name, goName string, taken func(string) bool) string {
	if !taken(name) {
		return name
	}
	for name = goName; taken(name); {
		name += "_"
	}
	return name
}
