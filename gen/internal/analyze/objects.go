package analyze

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/describe"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

func (a *analyzer) objectShape(s *model.Shape, t types.Type) bool {
	if structOf(t) == nil || a.isOpaque(t) {
		return false
	}
	s.Kind = model.Object
	var fields []model.Field
	for _, m := range a.membersOf(t, nil) {
		fields = append(fields, a.field(m))
	}
	s.Fields = withTwins(fields)
	return true
}

// isOpaque reports a struct that has state and keeps all of it to itself.
func (a *analyzer) isOpaque(t types.Type) bool {
	hasState := slices.ContainsFunc(slices.Collect(structOf(t).Fields()), func(field *types.Var) bool {
		inner := structOf(field.Type())
		return field.Name() != "_" && (inner == nil || inner.NumFields() > 0)
	})
	return hasState && !hasMethod(t, "ProtoReflect") && len(a.membersOf(t, nil)) == 0
}

// A member is a struct's field as a model sees it, in arguments and in results.
type member struct {
	names.Field
	variable *types.Var
	tag      reflect.StructTag
	inProto  bool
	// path leads to it through embedded structs.
	path []*types.Var
}

// membersOf lists a struct's members. An embedded struct lends its fields unless one of their names
// is taken, in which case it stays a member itself and nothing is lost.
func (a *analyzer) membersOf(t types.Type, enclosing []types.Type) []member {
	fields, inProto := structOf(t), hasMethod(t, "ProtoReflect")
	var own []member
	lent := map[int][]member{}
	taken := map[string]int{}
	for i := range fields.NumFields() {
		v, tag := fields.Field(i), reflect.StructTag(fields.Tag(i))
		m := member{Field: names.OfField(v.Name(), tag, v.Embedded()), variable: v, tag: tag, inProto: inProto, path: []*types.Var{v}}
		m.Inline = m.Inline && !m.Skip && a.lends(deref(v.Type()), append(enclosing, t))
		switch {
		case m.Inline:
			lent[len(own)] = a.membersOf(deref(v.Type()), append(enclosing, t))
		case !v.Exported():
			continue
		default:
			m.Name = names.Distinct(m.Name, v.Name(), func(name string) bool {
				return slices.ContainsFunc(own, func(other member) bool { return !other.Inline && !other.Skip && other.Name == name })
			})
			taken[m.Name]++
		}
		for _, inner := range lent[len(own)] {
			taken[inner.Name]++
		}
		own = append(own, m)
	}

	var members []member
	for i, m := range own {
		if !m.Inline || slices.ContainsFunc(lent[i], func(inner member) bool { return taken[inner.Name] > 1 }) {
			members = append(members, m)
			continue
		}
		for _, inner := range lent[i] {
			promoted, _, _ := types.LookupFieldOrMethod(t, true, inner.path[0].Pkg(), inner.path[0].Name())
			if promoted != inner.path[0] || isPointer(m.variable.Type()) {
				inner.path = slices.Concat(m.path, inner.path)
			}
			members = append(members, inner)
		}
	}
	return members
}

func (a *analyzer) lends(t types.Type, enclosing []types.Type) bool {
	row, _ := a.known(t)
	return structOf(t) != nil && (row == nil || row.fields) && !hasMethod(t, "UnmarshalText") && !isSealedJSON(t) &&
		!slices.ContainsFunc(enclosing, func(outer types.Type) bool { return types.Identical(outer, t) })
}

// isSealedJSON reports a struct whose JSON methods are the only way to its content.
func isSealedJSON(t types.Type) bool {
	return hasMethod(t, "MarshalJSON") && !slices.ContainsFunc(slices.Collect(structOf(t).Fields()), (*types.Var).Exported)
}

func (a *analyzer) field(m member) model.Field {
	f := model.Field{Name: m.Name, GoName: m.variable.Name(), Pos: a.program.Position(m.variable)}
	for i, v := range m.path {
		f.Path = append(f.Path, model.Step{Name: v.Name(), Allocate: i < len(m.path)-1 && isPointer(v.Type())})
	}
	f.Required, f.AlwaysSent, f.Group = a.isRequired(m), a.isAlwaysSent(m), m.Inline
	f.Unreachable = slices.ContainsFunc(m.path, func(v *types.Var) bool { return !a.visible(v) })
	f.Shape = &model.Shape{Type: m.variable.Type()}
	switch {
	case m.Skip && !f.Required:
		a.block(f.Shape, "its tag keeps it off the wire")
		f.Shape.Block.Intended = true
		return f
	case f.Unreachable:
		a.block(f.Shape, "it belongs to an unexported embedded struct")
	case !names.Portable(m.Name):
		a.block(f.Shape, "some providers refuse its name; give the field a json tag of ASCII letters, digits and underscores")
	default:
		f.Shape = a.shape(m.variable.Type())
	}
	a.annotate(&f, a.program.Doc(m.variable))
	return f
}

func (a *analyzer) isRequired(m member) bool {
	if saysRequired(a.program.Doc(m.variable), m.tag) {
		return true
	}
	return !a.isExcused(m) && !a.canBeAbsent(m.variable.Type()) && (m.JSON || slices.ContainsFunc(a.heldByValue(m), a.isRequired))
}

func (a *analyzer) isAlwaysSent(m member) bool {
	_, hasURLTag := m.tag.Lookup("url")
	return (m.JSON || hasURLTag) && !m.OmitEmpty && !m.inProto && !m.Skip || !a.isExcused(m) && slices.ContainsFunc(a.heldByValue(m), a.isAlwaysSent)
}

// isExcused reports whether a field's author says that it may be left empty.
func (a *analyzer) isExcused(m member) bool {
	return m.Skip || m.OmitEmpty || m.inProto || hasLine(a.program.Doc(m.variable), "+optional", "+k8s:optional")
}

// heldByValue returns the members of a struct that is sent whether or not the model gives it.
func (a *analyzer) heldByValue(m member) []member {
	if t := m.variable.Type(); a.lends(t, nil) {
		return a.membersOf(t, nil)
	}
	return nil
}

var requiredComment = regexp.MustCompile(`(?m)This member is required\.|^\s*\+(k8s:|kubebuilder:validation:)?[rR]equired\s*$|\A(Required\.|REQUIRED;)`)

func saysRequired(comment string, tag reflect.StructTag) bool {
	for _, key := range []string{"validate", "binding", "jsonschema", "api"} {
		if slices.Contains(strings.Split(tag.Get(key), ","), "required") {
			return true
		}
	}
	return tag.Get("required") == "true" || requiredComment.MatchString(comment)
}

func (a *analyzer) canBeAbsent(t types.Type) bool {
	w, _ := a.wrappingOf(t)
	return isPointer(t) || w.nullable
}

func (a *analyzer) annotate(f *model.Field, comment string) {
	leaf := f.Shape
	for range 3 { // through *[]*T at most
		if leaf.Elem != nil {
			leaf = leaf.Elem
		}
	}
	f.Description = describe.Argument(f.GoName, comment, leaf.Kind == model.Enum || leaf.Kind == model.Constants)
	f.Sensitive = a.isSensitive(f.Name, f.GoName)
	a.guardListedPathPart(f)
}

func (a *analyzer) isSensitive(name, goName string) bool {
	sensitive := false
	for _, pattern := range a.config.Sensitive {
		if matchesName(pattern.Text, name, goName) {
			sensitive, a.matched[pattern] = true, true
		}
	}
	return sensitive
}

// withTwins gives each member of bytes its plain-text alternative, where that name is free.
func withTwins(fields []model.Field) []model.Field {
	for i := range fields {
		f := &fields[i]
		f.Twin = ""
		if inner := f.Shape.Deref(); inner != nil && model.Leaves[inner.Kind].TextReader != "" {
			twin := names.TextTwin(f.Name)
			if names.Portable(twin) && !slices.ContainsFunc(fields, func(other model.Field) bool { return sameName(other.Name, twin) }) {
				f.Twin = twin
			}
		}
	}
	return fields
}
