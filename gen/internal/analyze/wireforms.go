package analyze

import (
	"fmt"
	"go/types"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// A wrapping is a struct that only carries another value.
type wrapping struct {
	// field holds the value. With none, the type is defined as the value's type.
	field    string
	value    types.Type
	nullable bool
}

// wrappingOf recognises github.Timestamp, metav1.Duration, sql.NullString and their like.
func (a *analyzer) wrappingOf(t types.Type) (wrapping, bool) {
	fields := structOf(t)
	if fields == nil || fields.NumFields() == 0 || is(t, "time", "Time") || a.isPlainStruct(t) {
		return wrapping{}, false
	}
	first, last := fields.Field(0), fields.Field(fields.NumFields()-1)
	isTime := is(first.Type(), "time", "Time")
	_, isArray := first.Type().Underlying().(*types.Array)
	switch {
	case first == last && first.Embedded() && (isTime || is(first.Type(), "time", "Duration")):
		return wrapping{field: first.Name(), value: first.Type()}, true
	case first != last && first.Exported() && !isArray && last.Name() == "Valid" && hasMethod(t, "Scan") && (fields.NumFields() == 2 || isTime):
		return wrapping{field: first.Name(), value: first.Type(), nullable: true}, true
	case first.Pkg().Path() == "time" && !hasMethod(t, "UnmarshalText") && !hasMethod(t, "UnmarshalJSON"):
		if clock := first.Pkg().Scope().Lookup("Time"); clock != nil && clock.Type().Underlying() == fields {
			return wrapping{value: clock.Type()}, true
		}
	}
	return wrapping{}, false
}

func (a *analyzer) isPlainStruct(t types.Type) bool {
	row, _ := a.known(t)
	return row != nil && row.fields
}

func (a *analyzer) wrapperShape(s *model.Shape, t types.Type) bool {
	w, ok := a.wrappingOf(t)
	if !ok {
		return false
	}
	if s.Kind, s.Inner = model.Wrapper, w.field; w.nullable {
		s.Kind = model.Nullable
	}
	s.Elem = a.shape(w.value)
	return true
}

// decodesItself reports whether a type has an unmarshaller that covers all of it. One that a struct
// inherits would leave its other fields empty.
func (a *analyzer) decodesItself(t types.Type, unmarshaler string) bool {
	function, promoted := method(t, unmarshaler)
	if function == nil || types.IsInterface(t) || a.isPlainStruct(t) {
		return false
	}
	return outline(function) == unmarshaler+"([]byte)(error)" &&
		(!promoted || structOf(t).NumFields() == 1 && !isPointer(structOf(t).Field(0).Type()))
}

func (a *analyzer) unmarshalerShape(s *model.Shape, t types.Type) bool {
	name := typeName(t)
	switch {
	case name == nil:
		return false
	case a.decodesItself(t, "UnmarshalText"):
		s.Kind = model.Text
		if s.Note == "" {
			s.Note = fmt.Sprintf("The text of a %s.", spell(t))
		}
	case a.decodesItself(t, "UnmarshalJSON"):
		a.jsonShape(s, t)
		if s.Note == "" {
			s.Note = fmt.Sprintf("The JSON of a %s%s.", spell(t), a.taggedMembers(t))
		}
	default:
		return false
	}
	return true
}

// jsonShape leaves a type to its UnmarshalJSON, and keeps its fields so that a pin's name is noticed among them.
func (a *analyzer) jsonShape(s *model.Shape, t types.Type) {
	s.Kind, s.Elem = model.JSON, &model.Shape{Type: s.Type}
	if !a.objectShape(s.Elem, t) && !a.collectionShape(s.Elem, t) {
		s.Elem = nil
	}
}

// taggedMembers names a struct's fields with json tags: most unmarshallers only add to what those say.
func (a *analyzer) taggedMembers(t types.Type) string {
	if structOf(t) == nil {
		return ""
	}
	var tagged []string
	for _, m := range a.membersOf(t, nil) {
		if m.JSON && !m.Skip {
			tagged = append(tagged, m.Name)
		}
	}
	if len(tagged) == 0 || len(tagged) > mostEnumValues {
		return ""
	}
	return ", whose members include " + listed(tagged)
}
