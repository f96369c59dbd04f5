package load

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Ref names a top-level declaration.
type Ref struct{ Package, Name string }

func (r Ref) String() string { return r.Package + "." + r.Name }

// A Request says what must be known of a client.
type Request struct {
	Client Ref
	// Wants picks the methods whose signatures are followed. The others are known by name only.
	Wants func(method string) bool
	// Conventions are the methods whose signatures matter on any other type.
	Conventions []string
	// Companions returns the functions that matter once a type is reached.
	Companions func(Ref) []Ref
}

// A Program is the part of the source that a request reaches.
type Program struct {
	*Workspace
	// SyntaxError is the first one in a package that was read.
	SyntaxError error

	checked  map[string]*types.Package
	docs     map[token.Pos]*ast.CommentGroup
	computed map[token.Pos]bool
}

// Load type-checks what a request reaches.
func (w *Workspace) Load(request Request) *Program {
	r := &reach{Workspace: w, request: request, kept: map[*decl]need{}, used: map[*packages.Package]bool{}}
	home := w.listed[request.Client.Package]
	r.lookUp(home, request.Client.Name, needMethods)
	r.run()
	r.keepAliases()

	p := &Program{Workspace: w, checked: map[string]*types.Package{"unsafe": types.Unsafe}, docs: map[token.Pos]*ast.CommentGroup{}, computed: map[token.Pos]bool{}}
	for pkg := range packages.Postorder(w.roots) {
		if s := w.parsed[pkg]; r.used[pkg] || pkg == home {
			p.SyntaxError = cmp.Or(p.SyntaxError, s.broken)
			p.check(s, r.kept)
		}
	}
	return p
}

func (p *Program) check(s *source, kept map[*decl]need) {
	var files []*ast.File
	for _, f := range s.files {
		imports := &ast.GenDecl{Tok: token.IMPORT}
		decls := []ast.Decl{imports}
		for _, d := range f.decls {
			if kept[d] != 0 {
				decls = append(decls, d.node)
				p.noteComments(d.node)
			}
		}
		for _, spec := range f.Imports {
			if pkg := s.imported(spec); pkg != nil && p.checked[pkg.PkgPath] != nil {
				imports.Specs = append(imports.Specs, spec)
			}
		}
		if len(decls) > 1 {
			files = append(files, &ast.File{Name: f.Name, Package: f.Package, FileStart: f.FileStart, FileEnd: f.FileEnd, Decls: decls})
		}
	}
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}, Importer: importer{p, s}}
	p.checked[s.PkgPath], _ = config.Check(s.PkgPath, p.fset, files, nil)
}

type importer struct {
	*Program
	from *source
}

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.checked[i.from.Imports[path].PkgPath]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("not loaded")
}

func (p *Program) noteComments(root ast.Decl) {
	var outer *ast.CommentGroup
	computed := false
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			p.docs[node.Name.Pos()] = node.Doc
			return
		case *ast.GenDecl:
			outer = node.Doc
		case *ast.TypeSpec:
			p.docs[node.Name.Pos()] = cmp.Or(node.Doc, outer)
		case *ast.ValueSpec:
			if len(node.Values) > 0 { // a line without one repeats the line above
				computed = multiplies(node.Values[0])
			}
			p.computed[node.Names[0].Pos()] = computed
		case *ast.Field:
			p.noteField(node)
		}
	}
}

func (p *Program) noteField(field *ast.Field) {
	doc := cmp.Or(field.Doc, field.Comment)
	if doc == nil {
		return
	}
	for _, name := range field.Names {
		p.docs[name.Pos()] = doc
	}
	if len(field.Names) == 0 { // an embedded field stands at its type's name
		for node := range ast.Preorder(field.Type) {
			if name, ok := node.(*ast.Ident); ok {
				p.docs[name.Pos()] = doc
			}
		}
	}
}

func multiplies(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if binary, ok := node.(*ast.BinaryExpr); ok && (binary.Op == token.SHL || binary.Op == token.MUL || binary.Op == token.OR) {
			return true
		}
	}
	return false
}

// Lookup returns a declaration that was reached, or nil.
func (p *Program) Lookup(ref Ref) types.Object {
	if pkg := p.checked[ref.Package]; pkg != nil {
		return pkg.Scope().Lookup(ref.Name)
	}
	return nil
}

// Packages returns the packages that were reached, by import path.
func (p *Program) Packages() []*types.Package {
	return slices.SortedFunc(maps.Values(p.checked), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) })
}

// Doc returns the comment of a method, a type or a field.
func (p *Program) Doc(object types.Object) string { return p.docs[object.Pos()].Text() }

// Position returns where something is declared.
func (p *Program) Position(object types.Object) token.Position { return p.fset.Position(object.Pos()) }

// Computed reports whether a constant is written with a shift, a product or an or, as flags and units are.
func (p *Program) Computed(constant *types.Const) bool { return p.computed[constant.Pos()] }

// Marks reports whether the comment of any type in a package has a marker such as "+enum".
func (p *Program) Marks(pkg *types.Package, marker string) bool {
	for _, d := range p.parsed[p.listed[pkg.Path()]].named {
		if general, ok := d.node.(*ast.GenDecl); ok && general.Doc != nil {
			for _, line := range general.Doc.List {
				if strings.TrimSpace(strings.TrimPrefix(line.Text, "//")) == marker {
					return true
				}
			}
		}
	}
	return false
}
