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
	body := e.declareInput(tool.Params)
	body = append(body, e.objectBody(tool.Input, "in", names.Unexported(tool.Method)+"Arguments")...)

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
	values, canFail := tool.Returns.Values, tool.Returns.Error
	kept := slices.DeleteFunc(slices.Clone(values), func(v model.Value) bool { return v.Dropped })
	switch plain := len(values) == 1 && len(kept) == 1 && !kept[0].ByAddress; {
	case len(values) == 0 && canFail:
		return []jen.Code{jen.Return(jen.Nil(), call(tool))}
	case len(kept) == 0 && !canFail:
		return []jen.Code{call(tool), jen.Return(jen.Nil(), jen.Nil())}
	case plain && canFail:
		return []jen.Code{jen.Return(call(tool))}
	case plain:
		return []jen.Code{jen.Return(call(tool), jen.Nil())}
	}

	var statements, targets []jen.Code
	result, err, assign := jen.Id("out"), jen.Nil(), ":="
	switch {
	case len(kept) == 0:
		result = jen.Nil()
	case len(kept) > 1:
		statements, result, assign = []jen.Code{jen.Var().Id("out").Add(e.resultStruct(kept))}, jen.Op("&").Id("out"), "="
		if canFail {
			statements = append(statements, jen.Var().Err().Error())
		}
	case kept[0].ByAddress:
		result = jen.Op("&").Id("out")
	}
	for _, v := range values {
		switch {
		case v.Dropped:
			targets = append(targets, jen.Id("_"))
		case len(kept) > 1:
			targets = append(targets, jen.Id("out").Dot(v.Field))
		default:
			targets = append(targets, jen.Id("out"))
		}
	}
	if canFail {
		targets, err = append(targets, jen.Err()), jen.Err()
	}
	return append(statements, jen.List(targets...).Op(assign).Add(call(tool)), jen.Return(result, err))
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
