package analyze

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// A variant is one of the types that a sealed interface can hold.
type variant struct {
	name      string
	of        *types.TypeName
	byAddress bool
	// value is the only field of a type that just tags it, as Smithy's and protobuf's members do.
	value *types.Var
}

func (v variant) dynamicType() types.Type {
	if v.byAddress {
		return types.NewPointer(v.of.Type())
	}
	return v.of.Type()
}

func (v variant) valueType() types.Type {
	if v.value != nil {
		return v.value.Type()
	}
	return v.of.Type()
}

// variantsOf returns the members of an interface that an unexported method seals, or nil.
func (a *analyzer) variantsOf(t types.Type) []variant {
	methods, _ := t.Underlying().(*types.Interface)
	union := typeName(types.Unalias(t))
	if methods == nil || union == nil {
		return nil
	}
	if variants, known := a.variants[union]; known {
		return variants
	}
	var variants []variant
	for marker := range methods.Methods() {
		if !marker.Exported() && marker.Signature().Params().Len()+marker.Signature().Results().Len() == 0 {
			variants = a.withMarker(union, marker)
			break
		}
	}
	// Beside tagging members, any other type is a placeholder such as Smithy's UnknownUnionMember.
	if slices.ContainsFunc(variants, func(v variant) bool { return v.value != nil }) {
		variants = slices.DeleteFunc(variants, func(v variant) bool { return v.value == nil })
	}
	a.variants[union] = variants
	return variants
}

func (a *analyzer) withMarker(union *types.TypeName, marker *types.Func) []variant {
	var variants []variant
	scope := marker.Pkg().Scope()
	for _, name := range scope.Names() {
		candidate, ok := scope.Lookup(name).Type().(*types.Named)
		if !ok || candidate.Obj().Name() != name || candidate.TypeParams().Len() > 0 || !a.visible(candidate.Obj()) {
			continue
		}
		if !slices.ContainsFunc(slices.Collect(candidate.Methods()), func(f *types.Func) bool { return f.Name() == marker.Name() }) {
			continue
		}
		v := variant{name: name, of: candidate.Obj()}
		v.byAddress = slices.ContainsFunc(slices.Collect(candidate.Methods()), func(f *types.Func) bool {
			return isPointer(f.Signature().Recv().Type()) && (f.Name() == marker.Name() || hasMethod(union.Type(), f.Name()))
		})
		v.tag(union)
		variants = append(variants, v)
	}
	return variants
}

func (v *variant) tag(union *types.TypeName) {
	fields := structOf(v.of.Type())
	if fields == nil || fields.NumFields() == 0 {
		return
	}
	first := fields.Field(0)
	if name, ok := strings.CutPrefix(v.name, union.Name()+"Member"); ok && first.Name() == "Value" {
		v.name, v.value = name, first
	}
	options := strings.Split(reflect.StructTag(fields.Tag(0)).Get("protobuf"), ",")
	for _, option := range options {
		if name, ok := strings.CutPrefix(option, "name="); ok && slices.Contains(options, "oneof") {
			v.name, v.value = name, first
		}
	}
}

func (a *analyzer) unionShape(s *model.Shape, t types.Type) bool {
	variants := a.variantsOf(t)
	if len(variants) == 0 {
		return false
	}
	s.Kind = model.Union
	if s.Nameless { // as protobuf's oneofs are: its reader is generic instead
		s.Type, s.Nameless, s.Generic = t, false, true
	}
	for _, v := range variants {
		if !names.Portable(v.name) {
			continue
		}
		f := model.Field{Name: v.name, GoName: v.name, Pos: a.program.Position(v.of), Member: v.of.Type(), ByAddress: v.byAddress, Shape: a.shape(v.valueType())}
		comment := a.program.Doc(v.of)
		if v.value != nil {
			f.Path = []model.Step{{Name: v.value.Name()}}
			comment += a.program.Doc(v.value)
		}
		a.annotate(&f, comment)
		s.Fields = append(s.Fields, f)
	}
	return true
}
