package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// converter prints the function that reads one tool's arguments and returns the call to make.
func (e *emitter) converter(tool *model.Tool) {
	pinned := "_"
	if len(tool.Pinned) > 0 {
		pinned = "pinned"
	}
	var body []jen.Code
	for _, pin := range e.Pins {
		if pin.Sensitive && len(tool.Pinned) > 0 {
			body = append(body, e.argconv("SensitivePin").Call(jen.Id("d"), jen.Id("pinned").Dot(pin.Field)))
		}
	}
	body = append(body, e.declareInput(tool.Params)...)
	body = append(body, e.objectBody(tool.Input, "in", names.Unexported(tool.Method)+"Arguments")...)
	for _, expected := range tool.Expects {
		body = append(body, jen.Id("d").Dot("ExpectPin").Call(literals(append([]string{expected.Pin.Name}, expected.Holders...))...))
	}

	ctx := jen.Null()
	if slices.ContainsFunc(tool.Params, func(p model.Param) bool { return p.Context }) {
		ctx = jen.Id("ctx")
	}
	body = append(body, jen.Return(jen.Func().Params(ctx.Add(e.context())).Params(jen.Any(), jen.Error()).Block(e.run(tool)...)))
	e.declare("", jen.Func().Id(e.converters[tool]).
		Params(e.decoder(), jen.Id("client").Id(e.API.Client), jen.Id(pinned).Add(e.pinnedType())).
		Add(e.runtime("Run")).Block(body...))
}

func (e *emitter) decoder() *jen.Statement { return jen.Id("d").Op("*").Add(e.argconv("Decoder")) }

// declareInput keeps parameters in one struct, where their names can hide nothing.
func (e *emitter) declareInput(params []model.Param) []jen.Code {
	var fields []jen.Code
	for _, p := range params {
		switch {
		case p.Whole:
			return []jen.Code{jen.Var().Id("in").Add(e.spell(p.Type))}
		case !p.Context:
			fields = append(fields, jen.Id(p.Name).Add(e.spell(p.Type)))
		}
	}
	if fields == nil {
		return nil
	}
	return []jen.Code{jen.Var().Id("in").Struct(fields...)}
}

func call(tool *model.Tool) *jen.Statement {
	expression := jen.Id("client").Dot(tool.Method).CallFunc(func(g *jen.Group) {
		for _, p := range tool.Params {
			if p.Context {
				g.Id("ctx")
				continue
			}
			argument := g.Null()
			if p.ByAddress {
				argument.Op("&")
			}
			if argument.Id("in"); !p.Whole {
				argument.Dot(p.Name)
			}
			if p.Spread {
				argument.Op("...")
			}
		}
	})
	if tool.Returns.Unwrap != "" {
		expression.Dot(tool.Returns.Unwrap).Call()
	}
	return expression
}

// run returns the statements that call the method and return one value and an error.
func (e *emitter) run(tool *model.Tool) []jen.Code {
	returns, kept := tool.Returns, tool.Returns.Kept()
	var roles []model.Role
	for _, v := range returns.Values {
		roles = append(roles, v.Role)
	}
	plain := !returns.Named && !slices.ContainsFunc(kept, func(v model.Value) bool { return v.ByAddress })
	switch {
	case slices.Equal(roles, []model.Role{model.Error}):
		return []jen.Code{jen.Return(jen.Nil(), call(tool))}
	case !slices.ContainsFunc(roles, func(role model.Role) bool { return role != model.Dropped }):
		return []jen.Code{call(tool), jen.Return(jen.Nil(), jen.Nil())}
	case plain && slices.Equal(roles, []model.Role{model.Shown, model.Error}):
		return []jen.Code{jen.Return(call(tool))}
	case plain && slices.Equal(roles, []model.Role{model.Shown}):
		return []jen.Code{jen.Return(call(tool), jen.Nil())}
	}

	var before, targets, after []jen.Code
	result, err, assign := jen.Id("out"), jen.Nil(), ":="
	switch {
	case len(kept) == 0:
		result = jen.Nil()
	case !plain:
		result = jen.Op("&").Id("out")
	}
	if returns.Named {
		before, assign = []jen.Code{jen.Var().Id("out").Add(e.resultStruct(kept))}, "="
	}
	for _, v := range returns.Values {
		target := jen.Err()
		switch {
		case v.Role == model.Dropped:
			target = jen.Id("_")
		case v.Role == model.Shown && returns.Named:
			target = jen.Id("out").Dot(v.Field)
		case v.Role == model.Shown:
			target = jen.Id("out")
		case v.Role == model.Error:
			err = jen.Err()
		default:
			after = []jen.Code{jen.If(jen.Err().Op("!=").Nil()).Block(jen.Return(result, jen.Err()))}
		}
		if targets = append(targets, target); returns.Named && v.Role >= model.Error {
			before = append(before, jen.Var().Err().Add(e.spell(v.Type)))
		}
	}
	return slices.Concat(before, []jen.Code{jen.List(targets...).Op(assign).Add(call(tool))}, after, []jen.Code{jen.Return(result, err)})
}

func (e *emitter) resultStruct(values []model.Value) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for _, v := range values {
			tag := v.Name
			if v.Inline {
				tag = ",inline"
			}
			g.Id(v.Field).Add(e.spell(v.Type)).Tag(map[string]string{"json": tag})
		}
	})
}
