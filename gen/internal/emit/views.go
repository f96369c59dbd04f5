package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/hookgen/hookgen/gen/internal/model"
)

func (e *emitter) viewOf(view model.View) *jen.Statement {
	show := func(value *jen.Statement) *jen.Statement {
		return jen.Func().Params(jen.Id("v").Add(e.spell(view.Type))).Any().Values(jen.Return(value))
	}
	value := jen.Id("v")
	if view.Name != "" {
		value.Dot(view.Name)
	}
	switch view.Kind {
	case model.ViewMember:
		return e.view("Member").Call(jen.Lit(view.Member), show(value))
	case model.ViewNames:
		return e.view("Names").Call(e.byName(view.Type, view.Constants))
	case model.ViewOnly:
		return e.view("Only").Types(e.spell(view.Type)).CallFunc(func(g *jen.Group) {
			for _, field := range view.Fields {
				g.Lit(field.Name())
			}
		})
	case model.ViewConverted:
		value = e.spell(view.To).Call(value)
	case model.ViewNullable:
		value = e.view("If").Call(jen.Id("v").Dot("Valid"), value)
	case model.ViewMethod:
		value.Call()
	case model.ViewTryMethod:
		value = e.view("Try").Call(value.Call())
	case model.ViewJSONMethod:
		value = e.view("JSON").Call(value.Call())
	case model.ViewFields:
		var fields, values []jen.Code
		for _, field := range view.Fields {
			fields = append(fields, jen.Id(field.Name()).Add(e.spell(field.Type())))
			values = append(values, jen.Id("v").Dot(field.Name()))
		}
		value = jen.Struct(fields...).Values(values...)
	}
	if view.Member != "" {
		value = jen.Map(jen.String()).Any().Values(jen.Lit(view.Member).Op(":").Add(value))
	}
	return e.view("As").Call(show(value))
}
