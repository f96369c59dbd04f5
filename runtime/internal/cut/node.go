package cut

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
)

// A node is a JSON value with its children, all of them slices of the one text.
type node struct {
	name     string // quoted, for a member of an object
	raw      string
	children []*node
}

// parse returns nil for anything but one JSON value.
func parse(content string) *node {
	in := jsontext.NewDecoder(bytes.NewBufferString(content), jsontext.AllowDuplicateNames(true))
	root := parseValue(in, content)
	if root == nil || strings.TrimSpace(content[in.InputOffset():]) != "" {
		return nil
	}
	return root
}

func parseValue(in *jsontext.Decoder, content string) *node {
	kind := in.PeekKind()
	if kind != '{' && kind != '[' {
		value, err := in.ReadValue()
		if end := int(in.InputOffset()); err == nil {
			return &node{raw: content[end-len(value) : end]}
		}
		return nil
	}
	if _, err := in.ReadToken(); err != nil {
		return nil
	}
	n, start := new(node), in.InputOffset()-1
	for next := in.PeekKind(); next != '}' && next != ']'; next = in.PeekKind() {
		name := &node{}
		if kind == '{' {
			name = parseValue(in, content)
		}
		child := parseValue(in, content)
		if name == nil || child == nil {
			return nil
		}
		child.name = name.raw
		n.children = append(n.children, child)
	}
	if _, err := in.ReadToken(); err != nil {
		return nil
	}
	n.raw = content[start:in.InputOffset()]
	return n
}

// at returns the member at a dotted path, or nil.
func (n *node) at(path string) *node {
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(n.children, func(child *node) bool { return child.name == `"`+name+`"` })
		if i < 0 {
			return nil
		}
		n = n.children[i]
	}
	return n
}

// dropNote removes the note of an earlier cut, for the next one's to take its place.
func (n *node) dropNote() {
	last := len(n.children) - 1
	if last < 1 || n.children[last].name != noteName {
		return
	}
	if body, ok := strings.CutSuffix(n.raw, ","+noteName+":"+n.children[last].raw+"}"); ok {
		n.raw, n.children = body+"}", n.children[:last]
	}
}

// lostItems reports whether an earlier cut left out items of a page. A cut inside an item is not that.
func (n *node) lostItems() bool {
	return slices.ContainsFunc(n.children, func(child *node) bool {
		return child.isMarker() || child.name != "" && (strings.HasPrefix(child.raw, `"`+marker.CutPrefix) || child.lostItems())
	})
}

// label is the part of a child that is a marker if the child stands for others.
func (n *node) label() string { return cmp.Or(n.name, n.raw) }

func (n *node) isMarker() bool { return strings.HasPrefix(n.label(), `"`+marker.CutPrefix) }

// size counts what a child takes in its parent, with its name and a comma.
func (n *node) size() int {
	if n.name == "" {
		return len(n.raw) + len(",")
	}
	return len(n.name) + len(n.raw) + len(":,")
}
