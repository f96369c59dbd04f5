package emit

import (
	"go/types"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

const typeParameter = "Sealed"

// A place is where a reader stores its value.
type place struct {
	expression *jen.Statement
	isPointer  bool
}

func (p place) address() *jen.Statement {
	if p.isPointer {
		return p.expression
	}
	return jen.Op("&").Add(p.expression)
}

func (p place) slice() *jen.Statement { return jen.Add(p.expression).Index(jen.Op(":")) }

// read returns the one call that reads a shape into a place.
func (e *emitter) read(s *model.Shape, to place) *jen.Statement {
	if call := e.directRead(s, to); call != nil {
		return call
	}
	if s.Generic && usesPins(s) {
		return e.reader(s).Call(jen.Id("d"), to.address(), jen.Id("pinned"))
	}
	return e.reader(s).Call(jen.Id("d"), to.address())
}

// directRead returns a call into argconv, or nil for a shape that has a function of its own.
func (e *emitter) directRead(s *model.Shape, to place) *jen.Statement {
	d := jen.Id("d")
	switch s.Kind {
	case model.Constants:
		return e.argconv("Constant").Call(d, to.address(), e.byName(s.Type, s.Constants))
	case model.ByteArray:
		return e.argconv("ByteArray").Call(d, to.slice())
	case model.Pointer:
		return e.argconv("Pointer").Call(d, to.address(), e.reader(s.Elem))
	case model.List:
		return e.argconv("List").Call(d, to.address(), e.reader(s.Elem))
	case model.Array:
		return e.argconv("Array").Call(d, to.slice(), e.reader(s.Elem))
	case model.Map:
		return e.argconv("Map").Call(d, to.address(), e.reader(s.Key), e.reader(s.Elem))
	case model.Via:
		via := "Via"
		if s.CanFail {
			via = "TryVia"
		}
		return e.argconv(via).Call(d, to.address(), e.reader(s.Elem), e.ref(s.From))
	}
	return nil
}

// reader returns a function value that reads a shape. One that must be generated is printed later.
func (e *emitter) reader(s *model.Shape) *jen.Statement {
	if leaf, ok := model.Leaves[s.Kind]; ok && s.Kind != model.Enum && s.Kind != model.Constants && s.Kind != model.ByteArray {
		return e.argconv(leaf.Reader)
	}
	name, known := e.readers[s]
	if !known {
		name = e.unique("read" + readerTitle(s))
		e.readers[s] = name
		e.pending = append(e.pending, func() { e.readerFunction(s, name) })
	}
	if usesPins(s) && !s.Generic {
		return jen.Id("pinned").Dot(name)
	}
	return jen.Id(name)
}

func readerTitle(s *model.Shape) string {
	name := title(s.Type)
	if s.Generic { // protoc calls a oneof's interface isMessage_Field
		name = strings.TrimPrefix(name, "Is")
	}
	if s.Variant != "" {
		name += "For" + s.Variant
	}
	return name
}

// usesPins looks only at shapes that were copied for one method: no other has a pin, and they form no cycle.
func usesPins(s *model.Shape) bool {
	return s.Variant != "" && (s.Pin != nil || slices.ContainsFunc(slices.Collect(s.Inside()), usesPins) ||
		slices.ContainsFunc(s.Fields, func(f model.Field) bool { return f.Pin != nil }))
}

func (e *emitter) readerFunction(s *model.Shape, name string) {
	body, pinned := e.readerBody(s), jen.Id("pinned").Add(e.pinnedType())
	function := jen.Func()
	switch {
	case s.Generic:
		params := []jen.Code{e.decoder(), jen.Id("v").Op("*").Id(typeParameter)}
		if usesPins(s) {
			params = append(params, pinned)
		}
		function.Id(name).Types(jen.Id(typeParameter).Any()).Params(params...)
	case usesPins(s):
		function.Params(pinned)
		fallthrough
	default:
		function.Id(name).Params(e.decoder(), jen.Id("v").Op("*").Add(e.spell(s.Type)))
	}
	e.declare("", function.Block(body...))
}

func (e *emitter) readerBody(s *model.Shape) []jen.Code {
	inner := place{expression: jen.Id("v").Dot(s.Inner)}
	switch s.Kind {
	case model.Object, model.Union:
		return e.objectBody(s, "v", names.Unexported(readerTitle(s))+"Fields")
	case model.Enum:
		return []jen.Code{e.argconv("Enum").Call(append([]jen.Code{jen.Id("d"), jen.Id("v")}, literals(s.Values)...)...)}
	case model.Wrapper:
		if s.Inner == "" {
			inner = place{jen.Parens(jen.Op("*").Add(e.spell(s.Elem.Type))).Call(jen.Id("v")), true}
		}
		return []jen.Code{e.read(s.Elem, inner)}
	case model.Nullable:
		return []jen.Code{e.read(s.Elem, inner), jen.Id("v").Dot("Valid").Op("=").Id("d").Dot("Given").Call()}
	case model.PinnedKey:
		return []jen.Code{
			jen.Var().Id("value").Add(e.spell(s.Elem.Type)),
			e.read(s.Elem, place{expression: jen.Id("value")}),
			jen.Op("*").Id("v").Op("=").Add(e.spell(s.Type)).Values(e.pinAs(s.Pin, s.Key.Type).Op(":").Id("value")),
			notePin(s.Pin),
		}
	}
	return []jen.Code{e.directRead(s, place{jen.Id("v"), true})}
}

// byName returns the variable that holds an integer enum's constants, for arguments and results alike.
func (e *emitter) byName(t types.Type, constants []model.Constant) *jen.Statement {
	key := types.Unalias(t).String()
	if e.constants[key] == "" {
		e.constants[key] = e.unique(names.Unexported(title(t)) + "ByName")
		e.pending = append(e.pending, func() {
			var entries []jen.Code
			for _, constant := range constants {
				entries = append(entries, jen.Lit(constant.Name).Op(":").Add(e.ref(constant.Ref)))
			}
			e.declare("", jen.Var().Id(e.constants[key]).Op("=").Map(jen.String()).Add(e.spell(t), lines(entries...)))
		})
	}
	return jen.Id(e.constants[key])
}
