package analyze

import (
	"go/types"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/load"
)

// typeName returns the name of a defined type or an alias, or nil.
func typeName(t types.Type) *types.TypeName {
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
		return named.Obj()
	}
	return nil
}

func refOf(object types.Object) load.Ref {
	return load.Ref{Package: object.Pkg().Path(), Name: object.Name()}
}

func is(t types.Type, pkg, name string) bool {
	named := typeName(types.Unalias(t))
	return named != nil && named.Pkg() != nil && refOf(named) == load.Ref{Package: pkg, Name: name}
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func isPointer(t types.Type) bool { return deref(t) != t }

func deref(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isByte(t types.Type) bool { return types.Identical(t, types.Typ[types.Byte]) }

func structOf(t types.Type) *types.Struct {
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// method finds an exported method of a type or of its pointer, and says whether it is promoted.
func method(t types.Type, name string) (function *types.Func, promoted bool) {
	object, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
	function, _ = object.(*types.Func)
	return function, len(index) > 1
}

func hasMethod(t types.Type, name string) bool {
	function, _ := method(t, name)
	return function != nil
}

// spell writes a type for a message.
func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// outline spells a method without its parameters' names, as in "Read([]byte)(int,error)".
func outline(function *types.Func) string {
	list := func(tuple *types.Tuple) string {
		var spelled []string
		for v := range tuple.Variables() {
			spelled = append(spelled, strings.ReplaceAll(spell(v.Type()), "uint8", "byte"))
		}
		return "(" + strings.Join(spelled, ",") + ")"
	}
	return function.Name() + list(function.Signature().Params()) + list(function.Signature().Results())
}
