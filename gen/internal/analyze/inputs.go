package analyze

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// input turns a method's parameters into the tool's arguments.
func (a *analyzer) input(tool *model.Tool) {
	var arguments []model.Field
	params := tool.Signature.Params()
	for i := range params.Len() {
		v := params.At(i)
		if is(v.Type(), "context", "Context") {
			tool.Params = append(tool.Params, model.Param{Context: true})
			continue
		}
		variadic := tool.Signature.Variadic() && i == params.Len()-1
		if variadic && a.isOption(v.Type().(*types.Slice).Elem()) {
			continue
		}
		name := parameterName(params, i)
		f := model.Field{Name: name, GoName: name, Pos: a.program.Position(v), Path: []model.Step{{Name: name}}, Shape: a.shape(v.Type())}
		f.Required = !variadic && !a.canBeAbsent(v.Type()) && (f.Shape.Kind != model.Object || slices.ContainsFunc(f.Shape.Fields, isRequired))
		f.Group = f.Shape.Deref().Kind == model.Object
		a.annotate(&f, "")
		arguments = append(arguments, f)
		tool.Params = append(tool.Params, model.Param{Name: name, Type: v.Type(), Spread: variadic})
	}
	tool.Input = &model.Shape{Kind: model.Object, Fields: withTwins(flatten(tool, withTwins(arguments)))}
}

func isRequired(f model.Field) bool { return f.Required }

// isOption recognises the elements of ...func(*Options), ...grpc.CallOption and their like.
func (a *analyzer) isOption(t types.Type) bool {
	if _, isFunc := t.Underlying().(*types.Signature); isFunc {
		return true
	}
	return a.shape(t).Deref().Kind == model.Unfillable
}

// parameterName returns the name in the source, else one made of the type, else of the position.
func parameterName(params *types.Tuple, i int) string {
	usable := func(name string) bool { return names.Portable(name) && name != "_" }
	byType := func(v *types.Var) string {
		if name := typeName(deref(v.Type())); name != nil && name.Pkg() != nil && !usable(v.Name()) {
			return names.Unexported(name.Name())
		}
		return v.Name()
	}
	if name := params.At(i).Name(); usable(name) {
		return name
	}
	name, position, uses := byType(params.At(i)), 0, 0
	for j := range params.Len() {
		if sameName(byType(params.At(j)), name) {
			uses++
		}
		if j <= i && !is(params.At(j).Type(), "context", "Context") {
			position++
		}
	}
	if usable(name) && uses == 1 && token.IsIdentifier(name) {
		return name
	}
	for name = fmt.Sprintf("arg%d", position); slices.ContainsFunc(slices.Collect(params.Variables()), func(v *types.Var) bool { return v.Name() == name }); {
		name += "_"
	}
	return name
}

// flatten puts the fields of the one struct parameter beside the other arguments, if no names clash.
func flatten(tool *model.Tool, arguments []model.Field) []model.Field {
	isStruct := func(f model.Field) bool { return f.Shape.Deref().Kind == model.Object }
	i := slices.IndexFunc(arguments, isStruct)
	if i < 0 || slices.ContainsFunc(arguments[i+1:], isStruct) {
		return arguments
	}
	outer, others := arguments[i], slices.Concat(arguments[:i], arguments[i+1:])
	fields := slices.Clone(outer.Shape.Deref().Fields)
	for j, inner := range fields {
		if slices.ContainsFunc(others, func(other model.Field) bool { return sameName(other.Name, inner.Name) }) {
			if inner.Shape.Block == nil || !inner.Shape.Block.Intended {
				return arguments
			}
			fields[j].Shape = nil
		}
		if len(others) > 0 {
			fields[j].Path = slices.Concat(outer.Path, inner.Path)
		}
	}
	fields = slices.DeleteFunc(fields, func(f model.Field) bool { return f.Shape == nil })

	param := &tool.Params[slices.IndexFunc(tool.Params, func(p model.Param) bool { return p.Name == outer.Name })]
	param.Whole, param.ByAddress, param.Type = len(others) == 0, outer.Shape.Kind == model.Pointer, outer.Shape.Deref().Type
	return slices.Concat(arguments[:i], fields, arguments[i+1:])
}
