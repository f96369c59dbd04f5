package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/packages"
)

// A source is a parsed package, indexed by what leads to each declaration.
type source struct {
	*packages.Package
	files     []*file
	named     map[string]*decl
	methods   map[string][]*decl  // by the receiver's type
	constants map[string][]*decl  // groups, by the type or constant that their values start with
	markers   map[string][]string // the types that have each marker method
	embedders map[string][]string // the structs that embed each type
	aliases   []*decl
	broken    error // the first syntax error
}

type file struct {
	*ast.File
	source  *source
	decls   []*decl
	imports map[string]*packages.Package
	dots    []*packages.Package
}

// A decl is a function, a method, one type, one line of variables, or a group of constants.
type decl struct {
	file *file
	node ast.Decl
}

func (w *Workspace) source(pkg *packages.Package) *source {
	if s := w.parsed[pkg]; s != nil {
		return s
	}
	s := &source{Package: pkg, named: map[string]*decl{}, methods: map[string][]*decl{}, constants: map[string][]*decl{}, markers: map[string][]string{}, embedders: map[string][]string{}}
	w.parsed[pkg] = s

	trees := make([]*ast.File, len(pkg.GoFiles))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range pkg.GoFiles {
		if _, generated := w.listing.Outputs[name]; !generated {
			group.Go(func() (err error) {
				trees[i], err = parseDeclarations(w.fset, name)
				return err
			})
		}
	}
	s.broken = group.Wait()
	for _, tree := range trees {
		if tree != nil {
			s.add(tree)
		}
	}
	return s
}

func parseDeclarations(fset *token.FileSet, name string) (*ast.File, error) {
	tree, err := parser.ParseFile(fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
	if tree == nil {
		return nil, err
	}
	tree.Comments = nil
	for _, node := range tree.Decls {
		if function, ok := node.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return tree, err
}

func (s *source) add(tree *ast.File) {
	f := &file{File: tree, source: s, imports: map[string]*packages.Package{}}
	s.files = append(s.files, f)
	for _, spec := range tree.Imports {
		switch pkg := s.imported(spec); {
		case pkg == nil:
		case spec.Name == nil:
			f.imports[pkg.Name] = pkg
		case spec.Name.Name == ".":
			f.dots = append(f.dots, pkg)
		default:
			f.imports[spec.Name.Name] = pkg
		}
	}
	for _, node := range tree.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			s.addFunction(f.declare(node), node)
		case *ast.GenDecl:
			s.addGeneral(f, node)
		}
	}
}

func (s *source) imported(spec *ast.ImportSpec) *packages.Package {
	path, _ := strconv.Unquote(spec.Path.Value)
	return s.Imports[path]
}

func (f *file) declare(node ast.Decl) *decl {
	d := &decl{f, node}
	f.decls = append(f.decls, d)
	return d
}

func (s *source) addFunction(d *decl, function *ast.FuncDecl) {
	if function.Recv.NumFields() == 0 {
		s.named[function.Name.Name] = d
		return
	}
	receiver := firstName(function.Recv.List[0].Type)
	s.methods[receiver] = append(s.methods[receiver], d)
	if isMarker(function.Name, function.Type) {
		s.markers[function.Name.Name] = append(s.markers[function.Name.Name], receiver)
	}
}

func (s *source) addGeneral(f *file, general *ast.GenDecl) {
	var group *decl
	if general.Tok == token.CONST { // iota counts through the whole group
		group = f.declare(general)
	}
	for _, spec := range general.Specs {
		d := group
		if d == nil && general.Tok != token.IMPORT {
			alone := &ast.GenDecl{Tok: general.Tok, Specs: []ast.Spec{spec}}
			if len(general.Specs) == 1 {
				alone.Doc = general.Doc
			}
			d = f.declare(alone)
		}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.named[spec.Name.Name] = d
			if spec.Assign.IsValid() && spec.Name.IsExported() {
				s.aliases = append(s.aliases, d)
			}
			s.noteEmbedded(spec)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				s.named[name.Name] = d
			}
			if group == nil {
				spec.Values = nil // only a variable's name matters
			} else if typeName := constantType(spec); typeName != "" {
				s.constants[typeName] = append(s.constants[typeName], group)
			}
		}
	}
}

func (s *source) noteEmbedded(spec *ast.TypeSpec) {
	if fields, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range fields.Fields.List {
			if len(field.Names) == 0 {
				inner := firstName(field.Type)
				s.embedders[inner] = append(s.embedders[inner], spec.Name.Name)
			}
		}
	}
}

// constantType reads the T of "A T = 1", "A = T(1)" or "A = T + 1".
func constantType(spec *ast.ValueSpec) string {
	if spec.Type != nil {
		return firstName(spec.Type)
	}
	if len(spec.Values) > 0 {
		return firstName(spec.Values[0])
	}
	return ""
}

func firstName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// isMarker recognises the kind of method that seals an interface.
func isMarker(name *ast.Ident, signature *ast.FuncType) bool {
	return !name.IsExported() && signature.Params.NumFields() == 0
}
