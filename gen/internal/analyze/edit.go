package analyze

import (
	"path"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// An editor applies one method's settings to its arguments. Shapes are shared, so it copies each
// one on the way to a change: what is set for one path holds for no other.
type editor struct {
	*analyzer
	tool     *model.Tool
	settings config.Method
	// allowed is the method's entry in allowed_methods.
	allowed  config.Name
	owned    map[*model.Shape]bool
	pinnedAt map[*model.Pin][]string
}

// A change alters the field at a path, in its parent.
type change func(parent *model.Shape, f *model.Field, path string)

func matchesName(pattern string, candidates ...string) bool {
	pattern = names.Fold(pattern)
	return slices.ContainsFunc(candidates, func(name string) bool {
		matches, _ := path.Match(pattern, names.Fold(name))
		return matches
	})
}

// each changes every field that a dotted pattern matches, and reports whether there was one.
func (e *editor) each(pattern string, apply change) bool {
	matched := false
	e.descend(e.tool.Input, strings.Split(pattern, "."), "", func(parent *model.Shape, f *model.Field, path string) {
		matched = true
		apply(parent, f, path)
	})
	return matched
}

// must is each for a name in the method's own settings, which has to match.
func (e *editor) must(name config.Name, apply change) {
	if !e.each(name.Text, apply) {
		e.noSuchArgument(name)
	}
}

func (e *editor) noSuchArgument(name config.Name) {
	e.problemf(name, "%s has no argument %s%s", e.tool.Method, name, names.Suggest(name.Text, pathsBeside(e.tool.Input, name.Text)))
}

func (e *editor) descend(s *model.Shape, pattern []string, at string, apply change) *model.Shape {
	if s.Holder() == nil {
		return s
	}
	if s.Elem != nil {
		if elem := e.descend(s.Elem, pattern, at, apply); elem != s.Elem {
			s = e.own(s)
			s.Elem = elem
		}
		return s
	}
	for i, f := range s.Fields {
		switch {
		case !matchesName(pattern[0], f.Name, f.GoName):
		case len(pattern) == 1:
			s = e.own(s)
			apply(s, &s.Fields[i], join(at, f.Name))
		default:
			if inner := e.descend(f.Shape, pattern[1:], join(at, f.Name), apply); inner != f.Shape {
				s = e.own(s)
				s.Fields[i].Shape = inner
			}
		}
	}
	return s
}

func (e *editor) own(s *model.Shape) *model.Shape {
	if e.owned[s] {
		return s
	}
	copied := *s
	copied.Fields, copied.Variant, copied.Block = slices.Clone(s.Fields), e.tool.Method, nil
	e.owned[&copied] = true
	return &copied
}

func join(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// pathsBeside lists the paths that a wrong one might mean: those where it goes astray, and one level below.
func pathsBeside(s *model.Shape, wrong string) []string {
	at := ""
	for segment := range strings.SplitSeq(wrong, ".") {
		i := slices.IndexFunc(s.Fields, func(f model.Field) bool { return matchesName(segment, f.Name) })
		if i < 0 || s.Fields[i].Shape.Holder() == nil {
			break
		}
		at, s = join(at, s.Fields[i].Name), s.Fields[i].Shape.Holder()
	}
	var paths []string
	for _, f := range s.Fields {
		paths = append(paths, join(at, f.Name))
		if inner := f.Shape.Holder(); inner != nil {
			for _, below := range inner.Fields {
				paths = append(paths, join(at, f.Name+"."+below.Name))
			}
		}
	}
	return paths
}
