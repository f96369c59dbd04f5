package emit

import (
	"go/types"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/hookgen/hookgen/internal/names"
)

type namedType interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

// spell prints a type that analysis has found nameable.
func (e *emitter) spell(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case namedType:
		return e.spellNamed(t)
	case *types.Pointer:
		return jen.Op("*").Add(e.spell(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(e.spell(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(e.spell(t.Elem()))
	case *types.Map:
		return jen.Map(e.spell(t.Key())).Add(e.spell(t.Elem()))
	case *types.Chan:
		keyword := map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()]
		if _, nested := t.Elem().(*types.Chan); nested {
			return jen.Id(keyword).Parens(e.spell(t.Elem()))
		}
		return jen.Id(keyword).Add(e.spell(t.Elem()))
	case *types.Signature:
		return jen.Func().Add(e.signature(t))
	case *types.Struct:
		return e.spellStruct(t)
	case *types.Interface:
		if t.Empty() {
			return jen.Any()
		}
		return jen.InterfaceFunc(func(g *jen.Group) {
			for method := range t.Methods() {
				g.Id(method.Name()).Add(e.signature(method.Signature()))
			}
		})
	}
	if types.Identical(t, types.Typ[types.UnsafePointer]) {
		return e.qualified("unsafe", "unsafe", "Pointer")
	}
	return jen.Id(t.String())
}

func (e *emitter) spellNamed(t namedType) *jen.Statement {
	name := t.Obj()
	if name.Pkg() == nil {
		return jen.Id(name.Name())
	}
	spelled := e.qualified(name.Pkg().Path(), name.Pkg().Name(), name.Name())
	if t.TypeArgs().Len() == 0 {
		return spelled
	}
	return spelled.TypesFunc(func(g *jen.Group) {
		for argument := range t.TypeArgs().Types() {
			g.Add(e.spell(argument))
		}
	})
}

func (e *emitter) spellStruct(t *types.Struct) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for i := range t.NumFields() {
			field := g.Null()
			if !t.Field(i).Embedded() {
				field.Id(t.Field(i).Name())
			}
			field.Add(e.spell(t.Field(i).Type()))
			// A tag is part of the type, so it stays exactly as it is.
			if tag := t.Tag(i); tag != "" && strconv.CanBackquote(tag) {
				field.Id("`" + tag + "`")
			} else if tag != "" {
				field.Lit(tag)
			}
		}
	})
}

func (e *emitter) signature(t *types.Signature) *jen.Statement {
	list := func(tuple *types.Tuple, variadic bool) func(*jen.Group) {
		return func(g *jen.Group) {
			for i := range tuple.Len() {
				if v := tuple.At(i); variadic && i == tuple.Len()-1 {
					g.Id(v.Name()).Op("...").Add(e.spell(v.Type().(*types.Slice).Elem()))
				} else {
					g.Id(v.Name()).Add(e.spell(v.Type()))
				}
			}
		}
	}
	// gofmt drops the brackets that a single result does not need.
	return jen.ParamsFunc(list(t.Params(), t.Variadic())).ParamsFunc(list(t.Results(), false))
}

// title names a type inside an identifier.
func title(t types.Type) string {
	switch t := t.(type) {
	case namedType:
		name := names.Exported(t.Obj().Name())
		for argument := range t.TypeArgs().Types() {
			name += "Of" + title(argument)
		}
		return name
	case *types.Basic:
		return names.Exported(t.Name())
	case *types.Pointer:
		return title(t.Elem()) + "Pointer"
	case *types.Slice:
		return title(t.Elem()) + "List"
	case *types.Array:
		return title(t.Elem()) + "Array"
	case *types.Map:
		return title(t.Elem()) + "Map"
	case *types.Struct:
		return "Struct"
	}
	return "Value"
}
