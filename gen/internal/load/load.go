// Package load turns a client's source into types and comments, without compiling it.
//
// An SDK imports far more than its signatures mention, so the loader lists the packages, parses
// only those that the wanted methods lead to, and type-checks only the declarations they reach.
package load

import (
	"context"
	"fmt"
	"go/ast"
	"go/build"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Listing says which packages to find.
type Listing struct {
	// Dir is where the go command runs, which decides the module.
	Dir       string
	BuildTags []string
	// Patterns are import paths and absolute folders.
	Patterns []string
	// Optional are patterns that may match nothing.
	Optional []string
	// Outputs maps each generated Go file to its package's name. Their old content is never read.
	Outputs map[string]string
}

// A Workspace holds listed packages. Each is parsed at most once, however many clients lead to it.
type Workspace struct {
	listing Listing
	fset    *token.FileSet
	roots   []*packages.Package
	listed  map[string]*packages.Package
	parsed  map[*packages.Package]*source
}

// List asks the go command where the packages and their imports are.
func List(ctx context.Context, listing Listing) (*Workspace, error) {
	config := &packages.Config{
		Context: ctx,
		Dir:     listing.Dir,
		Mode:    packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Overlay: map[string][]byte{},
	}
	if len(listing.BuildTags) > 0 {
		config.BuildFlags = append(config.BuildFlags, "-tags="+strings.Join(listing.BuildTags, ","))
	}
	// -mod=mod would let go list rewrite go.mod. Only the go command knows what go env -w has set.
	if flags, _ := exec.CommandContext(ctx, "go", "env", "GOFLAGS").Output(); strings.Contains(string(flags), "-mod=mod") {
		config.BuildFlags = append(config.BuildFlags, "-mod=readonly")
	}
	for file, name := range listing.Outputs {
		config.Overlay[file] = []byte("package " + name + "\n")
	}
	roots, err := packages.Load(config, slices.Concat(listing.Patterns, listing.Optional)...)
	if err != nil {
		return nil, listing.failure(err)
	}
	w := &Workspace{listing: listing, fset: token.NewFileSet(), roots: roots, listed: map[string]*packages.Package{}, parsed: map[*packages.Package]*source{}}
	for pkg := range packages.Postorder(roots) {
		w.listed[pkg.PkgPath] = pkg
	}
	return w, nil
}

// failure names the cure for a package that only a dependency requires. The go command advises
// go mod tidy, which adds nothing as long as no file imports the package.
func (l Listing) failure(err error) error {
	imports := slices.Compact(slices.Sorted(slices.Values(l.Patterns)))
	imports = slices.DeleteFunc(imports, filepath.IsAbs)
	if len(imports) == 0 || !strings.Contains(err.Error(), "updates to go.mod needed") {
		return fmt.Errorf("cannot list packages: %w", err)
	}
	return fmt.Errorf("go.mod is incomplete\n\tif it lacks the client, run: go get %s\n\totherwise run: go mod tidy", strings.Join(imports, " "))
}

// Pattern returns how the go command should be asked for a package that is written in dir as an
// import path, a relative folder, or "" for dir itself.
func Pattern(dir, written string) string {
	if written == "" || build.IsLocalImport(written) {
		return filepath.Join(dir, written)
	}
	return written
}

// ImportPath returns the import path of the package that a pattern listed.
func (w *Workspace) ImportPath(pattern string) (string, error) {
	pkg := w.listed[pattern]
	if filepath.IsAbs(pattern) {
		folder, err := os.Stat(pattern)
		if err != nil {
			return "", fmt.Errorf("there is no folder %s", pattern)
		}
		for _, root := range w.roots {
			if other, err := os.Stat(root.Dir); err == nil && os.SameFile(folder, other) {
				pkg = root
			}
		}
	}
	switch {
	case pkg != nil && len(pkg.GoFiles) > 0:
		return pkg.PkgPath, nil
	case pkg != nil && len(pkg.IgnoredFiles) > 0:
		return "", fmt.Errorf("build constraints exclude every file of %s; name its tags in build_tags", pkg.PkgPath)
	case filepath.IsAbs(pattern):
		return "", fmt.Errorf("%s holds no Go package of this module%s", pattern, because(pkg))
	}
	return "", fmt.Errorf("cannot find package %s%s\n\tif the name is right, run: go get %[1]s", pattern, because(pkg))
}

func because(pkg *packages.Package) string {
	if pkg == nil || len(pkg.Errors) == 0 {
		return ""
	}
	reason, _, _ := strings.Cut(pkg.Errors[0].Msg, "; to add")
	return ": " + reason
}

// Imports reports whether one package is another or imports it directly.
func (w *Workspace) Imports(importer, imported string) bool {
	return importer == imported || w.listed[importer].Imports[imported] != nil
}

// Declared lists a package's top-level names.
func (w *Workspace) Declared(path string) []string {
	return slices.Sorted(maps.Keys(w.source(w.listed[path]).named))
}

// IsValue reports whether a top-level name is a variable's or a constant's.
func (w *Workspace) IsValue(ref Ref) bool {
	general, ok := w.source(w.listed[ref.Package]).named[ref.Name].node.(*ast.GenDecl)
	return ok && general.Tok != token.TYPE
}

// Module returns the path of the module that holds a package, and whether that is the user's own.
func (w *Workspace) Module(path string) (module string, own bool) {
	if m := w.listed[path].Module; m != nil {
		return m.Path, m.Main
	}
	return "std", false
}

// HasExcludedFiles reports whether build constraints keep some of a package's files out.
func (w *Workspace) HasExcludedFiles(path string) bool { return len(w.listed[path].IgnoredFiles) > 0 }

// Name returns a package's name.
func (w *Workspace) Name(path string) string { return w.listed[path].Name }

// Methods lists the methods that are declared on a type.
func (w *Workspace) Methods(of Ref) []string {
	var list []string
	for _, method := range w.source(w.listed[of.Package]).methods[of.Name] {
		list = append(list, method.node.(*ast.FuncDecl).Name.Name)
	}
	return list
}
