package analyze

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// visible reports whether the generated package may use a declaration or a field.
func (a *analyzer) visible(object types.Object) bool {
	pkg := object.Pkg()
	if pkg == nil || pkg.Path() == a.output.ImportPath {
		return true
	}
	if field, ok := object.(*types.Var); ok && field.IsField() {
		return object.Exported()
	}
	return object.Exported() && a.importable(pkg)
}

func (a *analyzer) importable(pkg *types.Package) bool {
	path := "/" + pkg.Path() + "/"
	if i := strings.LastIndex(path, "/internal/"); i >= 0 {
		return i > 0 && strings.HasPrefix("/"+a.output.ImportPath+"/", path[:i+1])
	}
	return pkg.Name() != "main"
}

// nameable returns an identical type that the generated package can spell.
func (a *analyzer) nameable(t types.Type) (types.Type, error) {
	var failed error
	inner := func(t types.Type) types.Type {
		spelled, err := a.nameable(t)
		if failed == nil {
			failed = err
		}
		return spelled
	}
	tuple := func(variables *types.Tuple) *types.Tuple {
		var spelled []*types.Var
		for v := range variables.Variables() {
			spelled = append(spelled, types.NewParam(v.Pos(), v.Pkg(), v.Name(), inner(v.Type())))
		}
		return types.NewTuple(spelled...)
	}

	spelled := t
	switch t := t.(type) {
	case *types.Alias, *types.Named:
		return a.nameableByName(t)
	case *types.Basic:
		if t.Kind() == types.Invalid {
			failed = errors.New("a type does not resolve; it comes from cgo, or its package does not compile")
		}
	case *types.Pointer:
		spelled = types.NewPointer(inner(t.Elem()))
	case *types.Slice:
		spelled = types.NewSlice(inner(t.Elem()))
	case *types.Array:
		spelled = types.NewArray(inner(t.Elem()), t.Len())
	case *types.Map:
		spelled = types.NewMap(inner(t.Key()), inner(t.Elem()))
	case *types.Chan:
		spelled = types.NewChan(t.Dir(), inner(t.Elem()))
	case *types.Signature:
		spelled = types.NewSignatureType(nil, nil, nil, tuple(t.Params()), tuple(t.Results()), t.Variadic())
	case *types.Struct:
		var fields []*types.Var
		var tags []string
		for field := range t.Fields() {
			if !a.visible(field) {
				return t, fmt.Errorf("a struct with no name has the unexported field %s", field.Name())
			}
			tags = append(tags, t.Tag(len(fields)))
			fields = append(fields, types.NewField(field.Pos(), field.Pkg(), field.Name(), inner(field.Type()), field.Embedded()))
		}
		spelled = types.NewStruct(fields, tags)
	case *types.Interface:
		for function := range t.Methods() {
			if inner(function.Type()); !function.Exported() && function.Pkg().Path() != a.output.ImportPath {
				return t, fmt.Errorf("an interface with no name has the unexported method %s", function.Name())
			}
		}
	default:
		failed = fmt.Errorf("%s is a type parameter", spell(t))
	}
	return spelled, failed
}

func (a *analyzer) nameableByName(t types.Type) (types.Type, error) {
	name := typeName(t)
	err := a.whyUnnameable(name)
	for argument := range t.(interface{ TypeArgs() *types.TypeList }).TypeArgs().Types() {
		if spelled, argumentErr := a.nameable(argument); argumentErr != nil || spelled.String() != argument.String() {
			err = fmt.Errorf("%s has a type argument that is not public", spell(t))
		}
	}
	if t.Underlying() == types.Typ[types.Invalid] {
		return t, fmt.Errorf("%s does not resolve; it comes from cgo, or its package does not compile", name.Name())
	}
	if err == nil {
		return t, nil
	}
	for _, alias := range a.aliases {
		if types.Identical(alias, t) {
			return alias, nil
		}
	}
	if alias, ok := t.(*types.Alias); ok {
		return a.nameable(alias.Rhs())
	}
	return t, err
}

func (a *analyzer) whyUnnameable(name *types.TypeName) error {
	switch {
	case a.visible(name) && slices.Contains(model.Locals, name.Name()):
		return fmt.Errorf("generated code has a variable called %s, like the type; rename the type", name.Name())
	case a.visible(name):
		return nil
	case !name.Exported():
		return fmt.Errorf("%s is unexported", spell(name.Type()))
	}
	return fmt.Errorf("%s is in %s, which cannot be imported from here", name.Name(), name.Pkg().Path())
}

// noteAliases remembers the public names that a package gives to other packages' types.
func (a *analyzer) noteAliases(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if alias, ok := pkg.Scope().Lookup(name).Type().(*types.Alias); ok && a.visible(alias.Obj()) && alias.TypeParams().Len() == 0 {
			a.aliases = append(a.aliases, alias)
		}
	}
}

// api picks the exported names. One that the user's package has already gives way to a longer one.
func (a *analyzer) api() model.API {
	pick := func(usual, longer string) string {
		if _, taken := a.output.Declared[usual]; !taken {
			return usual
		}
		if pos, taken := a.output.Declared[longer]; taken {
			a.problems.Addf(pos, "the package declares both %s and %s, and generated code needs one of these names; rename one, or move hookgen.yaml to a folder of its own", usual, longer)
		}
		return longer
	}
	predeclared := []string{"any", "byte", "error", "nil", "string"}
	if len(a.pins) > 0 {
		predeclared = append(predeclared, "len", "new")
	}
	for _, name := range predeclared {
		if pos, taken := a.output.Declared[name]; taken {
			a.problems.Addf(pos, "the package declares %s, and generated code needs Go's own; rename it, or move hookgen.yaml to a folder of its own", name)
		}
	}
	api := model.API{New: pick("New", "NewToolset"), NewPerCall: pick("NewPerCall", "NewToolsetPerCall"), Client: pick("Client", "ToolsetClient")}
	if len(a.pins) > 0 {
		api.Pinned = pick("Pinned", "ToolsetPinned")
	}
	return api
}
