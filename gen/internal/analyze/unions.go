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
	spelled   types.Type
	byAddress bool
	// value is the only field of a type that just tags it, as Smithy's and protobuf's members do.
	value *types.Var
}

func (v variant) dynamicType() types.Type {
	if v.byAddress {
		return types.NewPointer(v.spelled)
	}
	return v.spelled
}

func (v variant) valueType() types.Type {
	if v.value != nil {
		return v.value.Type()
	}
	return v.spelled
}

// variantsOf returns the members of an interface that an unexported method seals, or nil.
func (a *analyzer) variantsOf(t types.Type) []variant {
	methods, _ := t.Underlying().(*types.Interface)
	union := typeName(types.Unalias(t))
	if methods == nil || union == nil {
		return nil
	}
	key := types.Unalias(t).String()
	if variants, known := a.variants[key]; known {
		return variants
	}
	var variants []variant
	for marker := range methods.Methods() {
		if !marker.Exported() && marker.Signature().Params().Len() == 0 {
			variants = a.implementers(union, methods, marker.Pkg().Scope())
			break
		}
	}
	// Beside tagging members, any other type is a placeholder such as Smithy's UnknownUnionMember.
	// And one that another embeds is only there to lend it the marker.
	all, tagged := slices.Clone(variants), slices.ContainsFunc(variants, func(v variant) bool { return v.value != nil })
	a.variants[key] = slices.DeleteFunc(variants, func(v variant) bool {
		return tagged && v.value == nil || slices.ContainsFunc(all, func(outer variant) bool { return outer.embeds(v) })
	})
	return a.variants[key]
}

func (a *analyzer) implementers(union *types.TypeName, methods *types.Interface, scope *types.Scope) []variant {
	var variants []variant
	for _, name := range scope.Names() {
		candidate, ok := scope.Lookup(name).Type().(*types.Named)
		if !ok || candidate.Obj() != scope.Lookup(name) || candidate.TypeParams().Len() > 0 || types.IsInterface(candidate) || !hasMethods(types.NewPointer(candidate), methods) {
			continue
		}
		if spelled, err := a.nameable(candidate); err == nil {
			v := variant{name: typeName(spelled).Name(), of: candidate.Obj(), spelled: spelled, byAddress: !hasMethods(candidate, methods)}
			v.tag(union)
			variants = append(variants, v)
		}
	}
	return variants
}

// hasMethods is types.Implements, but for its leniency towards types that were not loaded whole.
func hasMethods(t types.Type, methods *types.Interface) bool {
	for wanted := range methods.Methods() {
		found, _, _ := types.LookupFieldOrMethod(t, false, wanted.Pkg(), wanted.Name())
		if function, ok := found.(*types.Func); !ok || !types.Identical(function.Type(), wanted.Type()) {
			return false
		}
	}
	return true
}

func (v variant) embeds(inner variant) bool {
	fields := structOf(v.spelled)
	return fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		return field.Embedded() && v.of != inner.of && types.Identical(deref(field.Type()), inner.spelled)
	})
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
		f := model.Field{Name: v.name, GoName: v.name, Pos: a.program.Position(v.of), Member: v.spelled, ByAddress: v.byAddress, Shape: a.shape(v.valueType())}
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
