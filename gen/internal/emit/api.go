package emit

import (
	"fmt"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// api prints what a program uses, and the binding behind it.
func (e *emitter) api(manifestName string) {
	e.declare("If this does not compile, upgrade github.com/hookgen/hookgen.",
		jen.Const().Id("_").Op("=").Add(e.runtime("SupportsGeneratedCodeVersion1")))
	e.clientInterface()
	if len(e.Pins) > 0 {
		e.declare(e.API.Pinned+" holds the arguments that the program sets and the model cannot.",
			jen.Type().Id(e.API.Pinned).StructFunc(func(g *jen.Group) {
				for _, pin := range e.Pins {
					g.Id(pin.Field).Add(e.spell(pin.Type))
				}
			}))
	}
	binding, manifest := e.unique("toolBinding"), e.unique("toolsJSON")
	e.constructors(binding)
	e.declare("//go:embed "+manifestName, jen.Var().Id(manifest).Index().Byte())
	e.declare("", jen.Var().Id(binding).Op("=").Add(e.binding(manifest)))
}

func (e *emitter) clientInterface() {
	e.declare(e.API.Client+" holds the methods that the tools call. A test can pass a fake.",
		jen.Type().Id(e.API.Client).InterfaceFunc(func(g *jen.Group) {
			for _, tool := range e.Tools {
				g.Id(tool.Method).Add(e.signature(tool.Signature))
			}
		}))
	if e.Client != nil {
		e.declare("If this does not compile, the client has changed: run go generate.",
			jen.Var().Id("_").Id(e.API.Client).Op("=").Parens(e.spell(e.Client)).Call(jen.Nil()))
	}
}

func (e *emitter) pinnedType() *jen.Statement {
	if len(e.Pins) == 0 {
		return jen.Struct()
	}
	return jen.Id(e.API.Pinned)
}

func (e *emitter) constructors(binding string) {
	client, toolset := jen.Id(e.API.Client), jen.Op("*").Add(e.runtime("Toolset"))
	params, pinned := []jen.Code{jen.Id("client").Add(client)}, jen.Struct().Values()
	picked, what := []jen.Code{client, jen.Error()}, "client"
	pick := jen.Func().Params(jen.Id("ctx").Add(e.context())).Params(client, jen.Struct(), jen.Error()).Block(
		jen.List(jen.Id("client"), jen.Err()).Op(":=").Id("pick").Call(jen.Id("ctx")),
		jen.Return(jen.Id("client"), pinned, jen.Err()),
	)
	if len(e.Pins) > 0 {
		params, pinned = append(params, jen.Id("pinned").Add(e.pinnedType())), jen.Id("pinned")
		picked, what, pick = []jen.Code{client, e.pinnedType(), jen.Error()}, "client and pins", jen.Id("pick")
	}
	e.declare(e.API.New+" returns the toolset over one client.",
		jen.Func().Id(e.API.New).Params(params...).Add(toolset).Block(
			jen.Return(jen.Id(binding).Dot("Fixed").Call(jen.Id("client"), pinned))))
	e.declare(fmt.Sprintf("%s returns a toolset that asks pick for the %s of each call.\nAn error from pick stops the run.", e.API.NewPerCall, what),
		jen.Func().Id(e.API.NewPerCall).Params(jen.Id("pick").Func().Params(e.context()).Params(picked...)).Add(toolset).Block(
			jen.Return(jen.Id(binding).Dot("PerCall").Call(pick))))
}

func (e *emitter) binding(manifest string) *jen.Statement {
	var methods, views, misses []jen.Code
	for _, tool := range e.Tools {
		methods = append(methods, jen.Lit(tool.Method).Op(":").Id(e.converters[tool]))
	}
	for _, view := range e.Views {
		views = append(views, e.viewOf(view))
	}
	for _, miss := range e.Misses {
		misses = append(misses, e.ref(miss))
	}
	converter := jen.Func().Params(jen.Op("*").Add(e.argconv("Decoder")), jen.Id(e.API.Client), e.pinnedType()).Add(e.runtime("Run"))
	members := []jen.Code{
		jen.Id("Manifest").Op(":").Id(manifest),
		jen.Id("Methods").Op(":").Map(jen.String()).Add(converter, lines(methods...)),
	}
	if checks := e.emptyPinChecks(); checks != nil {
		members = append(members, jen.Id("EmptyPin").Op(":").Func().Params(jen.Id("pinned").Add(e.pinnedType())).String().Block(append(checks, jen.Return(jen.Lit("")))...))
	}
	if views != nil {
		members = append(members, jen.Id("Views").Op(":").Index().Add(e.view("View"), lines(views...)))
	}
	if misses != nil {
		members = append(members, jen.Id("Misses").Op(":").Index().Error().Values(misses...))
	}
	return e.runtime("Binding").Types(jen.Id(e.API.Client), e.pinnedType()).Add(lines(members...))
}

func (e *emitter) emptyPinChecks() []jen.Code {
	var checks []jen.Code
	for _, pin := range e.Pins {
		value := jen.Id("pinned").Dot(pin.Field)
		switch pin.Empty {
		case model.EmptyString:
			value.Op("==").Lit("")
		case model.EmptyCollection:
			value = jen.Len(value).Op("==").Lit(0)
		case model.EmptyNil:
			value.Op("==").Nil()
		default:
			continue
		}
		checks = append(checks, jen.If(value).Block(jen.Return(jen.Lit(pin.Field))))
	}
	return checks
}

// pinAs returns a pin's value as the type of one of the fields that it sets.
func (e *emitter) pinAs(pin *model.Pin, t types.Type) *jen.Statement {
	value := jen.Id("pinned").Dot(pin.Field)
	if types.Identical(pin.Type, t) {
		return value
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return jen.New(e.pinAs(pin, pointer.Elem()))
	}
	return e.spell(t).Call(value)
}
