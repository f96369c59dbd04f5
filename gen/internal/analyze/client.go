package analyze

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/load"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// Patterns returns the packages that a config names, for the loader to list.
func Patterns(file *config.File) []string {
	qualified := slices.Concat([]config.Name{file.Client}, file.Misses)
	for _, key := range config.Keys(file.Types) {
		qualified = append(qualified, key)
		if from := file.Types[key].From; strings.Contains(from.Text, ".") {
			qualified = append(qualified, from)
		}
	}
	var patterns []string
	for _, name := range qualified {
		pkg, _ := name.Split()
		patterns = append(patterns, load.Pattern(file.Dir, pkg))
	}
	return patterns
}

// resolve finds the declaration that a qualified name in the config means.
func (a *analyzer) resolve(workspace *load.Workspace, name config.Name) (load.Ref, bool) {
	pkg, bare := name.Split()
	importPath, err := workspace.ImportPath(load.Pattern(a.config.Dir, pkg))
	if err != nil {
		a.problemf(name, "%v", err)
		return load.Ref{}, false
	}
	if declared := workspace.Declared(importPath); !slices.Contains(declared, bare) {
		hint := names.Suggest(bare, declared)
		if workspace.HasExcludedFiles(importPath) {
			hint += " If it is behind a build tag, name that in build_tags."
		}
		a.problemf(name, "package %s has no %s%s", importPath, bare, hint)
		return load.Ref{}, false
	}
	return load.Ref{Package: importPath, Name: bare}, true
}

func (a *analyzer) loadClient(workspace *load.Workspace, wants func(method string) bool) bool {
	ref, found := a.resolve(workspace, a.config.Client)
	if a.readTable(workspace); !found {
		return false
	}
	request := load.Request{Client: ref, Wants: wants, Conventions: slices.Clone(conventions), Companions: func(of load.Ref) []load.Ref {
		if row := a.row(of); row != nil && row.from.Name != "" {
			return []load.Ref{row.maker(of)}
		}
		return nil
	}}
	for _, row := range a.table {
		request.Conventions = append(request.Conventions, row.to)
	}
	a.program = workspace.Load(request)

	name, isType := a.program.Lookup(ref).(*types.TypeName)
	if !isType {
		a.problemf(a.config.Client, "%s is no type; client names a struct or an interface", ref)
		return false
	}
	if name.Type().(interface{ TypeParams() *types.TypeParamList }).TypeParams().Len() > 0 {
		a.problemf(a.config.Client, "%s is generic; declare an instance, such as type Users = %[1]s[User], and name that", name.Name())
		return false
	}
	if a.home, a.client = name.Pkg(), name.Type(); !types.IsInterface(a.client) && !isPointer(a.client) {
		a.client = types.NewPointer(a.client)
	}
	for _, pkg := range append([]*types.Package{a.home}, a.program.Packages()...) {
		a.noteAliases(pkg)
	}
	return true
}

// readTable puts the config's types before the built-in ones.
func (a *analyzer) readTable(workspace *load.Workspace) {
	for _, key := range config.Keys(a.config.Types) {
		ref, found := a.resolve(workspace, key)
		if !found {
			a.matched[key] = true // already reported
			continue
		}
		t := a.config.Types[key]
		row := known{name: ref.String(), from: load.Ref{Name: t.From.Text}, to: t.To.Text, json: config.Texts(t.JSON), fields: t.Fields, omit: t.Omit, description: t.Description, at: key}
		if strings.Contains(t.From.Text, ".") {
			row.from, _ = a.resolve(workspace, t.From)
		}
		a.table = append(a.table, row)
	}
	a.table = append(a.table, builtIn...)
}

func (a *analyzer) misses() []model.Ref {
	refs := slices.DeleteFunc(slices.Clone(builtInMisses), func(ref load.Ref) bool { return !a.program.Imports(a.home.Path(), ref.Package) })
	for _, name := range a.config.Misses {
		switch ref, found := a.resolve(a.program.Workspace, name); {
		case !found || slices.Contains(refs, ref):
		case !a.program.IsValue(ref) || !token.IsExported(ref.Name) && ref.Package != a.output.ImportPath:
			a.problemf(name, "misses takes exported error variables, and %s is none", ref.Name)
		default:
			refs = append(refs, ref)
		}
	}
	var misses []model.Ref
	for _, ref := range refs {
		misses = append(misses, model.Ref{Package: types.NewPackage(ref.Package, a.program.Name(ref.Package)), Name: ref.Name})
	}
	return misses
}

func (a *analyzer) methodNames() []string {
	var list []string
	for selection := range types.NewMethodSet(a.client).Methods() {
		if selection.Obj().Exported() {
			list = append(list, selection.Obj().Name())
		}
	}
	return list
}
