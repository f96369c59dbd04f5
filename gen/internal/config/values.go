package config

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Name is a string that knows where it was written.
type Name struct {
	Text         string
	line, column int
}

// UnmarshalYAML implements [yaml.Unmarshaler].
func (n *Name) UnmarshalYAML(node *yaml.Node) error {
	*n = nameOf(node)
	return nil
}

func nameOf(node *yaml.Node) Name { return Name{node.Value, node.Line, node.Column} }

func (n Name) String() string { return n.Text }

// At returns where a name stands.
func (f *File) At(n Name) token.Position {
	return token.Position{Filename: f.Path, Line: n.line, Column: n.column}
}

// Names makes names that stand in no file.
func Names(texts ...string) []Name {
	var list []Name
	for _, text := range texts {
		list = append(list, Name{Text: text})
	}
	return list
}

// Texts returns the text of each name.
func Texts(list []Name) []string {
	var texts []string
	for _, name := range list {
		texts = append(texts, name.Text)
	}
	return texts
}

// Keys returns a mapping's keys in the order of the file.
func Keys[V any](mapping map[Name]V) []Name {
	return slices.SortedFunc(maps.Keys(mapping), func(a, b Name) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.column, b.column), cmp.Compare(a.Text, b.Text))
	})
}

// Split divides a name such as net/url.URL or ../store.Client. The package of a bare name is "".
func (n Name) Split() (pkg, name string) {
	text := strings.TrimPrefix(n.Text, "*")
	dot := strings.LastIndex(text, ".")
	if dot < 0 {
		return "", text
	}
	return text[:dot], text[dot+1:]
}

// A Selection is true, false or a list of methods.
type Selection struct {
	All     bool
	Methods []Name
}

// UnmarshalYAML implements [yaml.Unmarshaler].
func (s *Selection) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		return node.Decode(&s.Methods)
	}
	return node.Decode(&s.All)
}

// Has reports whether a method is selected.
func (s Selection) Has(method string) bool {
	return s.All || slices.ContainsFunc(s.Methods, func(n Name) bool { return n.Text == method })
}

// AddBuildTags adds those tags that the file does not have yet.
func (f *File) AddBuildTags(tags []string) {
	for _, tag := range tags {
		if !slices.Contains(Texts(f.BuildTags), tag) {
			f.BuildTags = append(f.BuildTags, Name{Text: tag})
		}
	}
}
