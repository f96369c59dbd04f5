package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// objectBody returns the statements that fill the struct or union in a variable, after declaring the list of its members.
func (e *emitter) objectBody(s *model.Shape, variable, listName string) []jen.Code {
	var body, cases []jen.Code
	for _, f := range s.Fields {
		if f.Pin != nil {
			body = append(body, e.selected(variable, f.Path).Op("=").Add(e.pinAs(f.Pin, f.Shape.Type)))
			if s.Variant != "" { // not the tool's own arguments
				body = append(body, notePin(f.Pin))
			}
		}
	}
	for f := range s.Offered() {
		to := place{expression: e.selected(variable, f.Path)}
		switch leaf := model.Leaves[f.Shape.Deref().Kind]; {
		case s.Kind == model.Union:
			cases = append(cases, jen.Case(jen.Lit(f.Name)).Block(e.unionMember(s, f)...))
		case f.Twin != "":
			cases = append(cases,
				jen.Case(jen.Lit(f.Name)).Block(e.readWith(leaf.ReaderOrText, f.Shape, to)),
				jen.Case(jen.Lit(f.Twin)).Block(e.readWith(leaf.TextReader, f.Shape, to)))
		default:
			cases = append(cases, jen.Case(jen.Lit(f.Name)).Block(e.read(f.Shape, to)))
		}
	}

	listName = e.unique(listName)
	e.declare("", jen.Var().Id(listName).Op("=").Add(e.memberList(s)))
	method := "Fields"
	if s.Kind == model.Union {
		method = "Union"
	}
	members := jen.Range().Id("d").Dot(method).Call(jen.Op("&").Id(listName))
	if cases == nil {
		return append(body, jen.For(members).Block(jen.Comment("There is nothing to give.")))
	}
	return append(body, jen.For(jen.Id("name").Op(":=").Add(members)).Block(jen.Switch(jen.Id("name")).Block(cases...)))
}

func notePin(pin *model.Pin) *jen.Statement {
	if !pin.Tracked {
		return jen.Null()
	}
	return jen.Id("d").Dot("NotePin").Call(jen.Lit(pin.Name))
}

func (e *emitter) selected(variable string, path []model.Step) *jen.Statement {
	expression := jen.Id(variable)
	for _, step := range path {
		if expression.Dot(step.Name); step.Allocate {
			expression = e.argconv("Embedded").Call(jen.Op("&").Add(expression))
		}
	}
	return expression
}

func (e *emitter) readWith(reader string, s *model.Shape, to place) *jen.Statement {
	if s.Kind == model.Pointer {
		return e.argconv("Pointer").Call(jen.Id("d"), to.address(), e.argconv(reader))
	}
	return e.argconv(reader).Call(jen.Id("d"), to.address())
}

func (e *emitter) unionMember(union *model.Shape, f *model.Field) []jen.Code {
	member := jen.Id("member")
	if f.ByAddress {
		member = jen.Op("&").Id("member")
	}
	if union.Generic {
		member = jen.Any().Call(member).Assert(jen.Id(typeParameter))
	}
	return []jen.Code{
		jen.Var().Id("member").Add(e.spell(f.Member)),
		e.read(f.Shape, place{expression: e.selected("member", f.Path)}),
		jen.Op("*").Id("v").Op("=").Add(member),
	}
}

func (e *emitter) memberList(s *model.Shape) *jen.Statement {
	var required, optional, sensitive, pinned, hidden []string
	var twins []jen.Code
	for _, f := range s.Fields {
		spellings := []string{f.Name}
		if f.Twin != "" {
			spellings = append(spellings, f.Twin)
		}
		switch {
		case f.Pin != nil:
			pinned = append(pinned, spellings...)
			continue
		case f.Hidden || f.Shape.Block != nil:
			hidden = append(hidden, spellings...)
			continue
		case f.Required && s.Kind == model.Object:
			required, optional = append(required, f.Name), append(optional, spellings[1:]...)
		default:
			optional = append(optional, spellings...)
		}
		if f.Twin != "" {
			twins = append(twins, jen.Lit(f.Name).Op(":").Lit(f.Twin))
		}
		if f.Sensitive {
			sensitive = append(sensitive, spellings...)
		}
	}

	var members []jen.Code
	add := func(key string, list []string) {
		if list != nil {
			members = append(members, jen.Id(key).Op(":").Index().String().Values(literals(list)...))
		}
	}
	add("Required", required)
	add("Optional", optional)
	if twins != nil {
		members = append(members, jen.Id("Twins").Op(":").Map(jen.String()).String().Values(twins...))
	}
	add("Sensitive", sensitive)
	add("Pinned", pinned)
	add("Hidden", hidden)
	if len(members) < 2 {
		return e.argconv("Fields").Values(members...)
	}
	return e.argconv("Fields").Add(lines(members...))
}
