package load

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A need says how much of a type must be known.
type need uint8

const (
	needName    need = 1 << iota // enough to spell it
	needMembers                  // its exported fields, constants, union members and conventional methods
	needMethods                  // the client's wanted methods
)

// A reach gathers the declarations that a request leads to. What it leaves out shows up as type
// errors in places that nobody looks at.
type reach struct {
	*Workspace
	request Request
	kept    map[*decl]need
	used    map[*packages.Package]bool
	queue   []step
}

type step struct {
	decl *decl
	need need
}

func (r *reach) lookUp(pkg *packages.Package, name string, n need) bool {
	if pkg == nil || pkg.PkgPath == "unsafe" {
		return false
	}
	d := r.source(pkg).named[name]
	if d != nil {
		r.keep(d, n)
	}
	return d != nil
}

func (r *reach) keep(d *decl, n need) {
	if r.kept[d]&n == 0 {
		r.kept[d] |= n
		r.used[d.file.source.Package] = true
		r.queue = append(r.queue, step{d, n})
	}
}

func (r *reach) run() {
	for len(r.queue) > 0 {
		next := r.queue[0]
		r.queue = r.queue[1:]
		switch node := next.decl.node.(type) {
		case *ast.FuncDecl:
			if next.need == needMembers {
				r.signature(next.decl.file, node.Type)
			}
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				if typeSpec, ok := spec.(*ast.TypeSpec); ok {
					r.typeSpec(next.decl.file, typeSpec, next.need)
				} else if node.Tok == token.CONST {
					r.follow(next.decl.file, spec, needName)
				}
			}
		}
	}
}

// keepAliases keeps the public names that reached packages give to the types of internal ones.
func (r *reach) keepAliases() {
	for _, pkg := range slices.Collect(maps.Keys(r.used)) {
		for _, alias := range r.source(pkg).aliases {
			target := alias.file.imports[firstName(alias.node.(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type)]
			if r.used[target] && strings.Contains(target.PkgPath+"/", "/internal/") {
				r.keep(alias, needName)
			}
		}
	}
	r.run()
}

func (r *reach) typeSpec(f *file, spec *ast.TypeSpec, n need) {
	if spec.TypeParams != nil {
		r.follow(f, spec.TypeParams, needName)
	}
	if _, isStruct := spec.Type.(*ast.StructType); n == needName && (isStruct || isPlainInterface(spec.Type)) && !spec.Assign.IsValid() {
		return // what it holds is not part of its name
	}
	if r.follow(f, spec.Type, n); n == needName {
		return
	}
	name := spec.Name.Name
	for _, method := range f.source.methods[name] {
		// Every method is declared, as it decides which interfaces a type has and which fields it hides.
		if r.wanted(method.node.(*ast.FuncDecl).Name.Name, n) {
			r.keep(method, needMembers)
		} else {
			r.keep(method, needName)
		}
	}
	if n == needMembers {
		r.constants(f.source, name)
		for _, ref := range r.request.Companions(Ref{f.source.PkgPath, name}) {
			r.lookUp(r.listed[ref.Package], ref.Name, needMembers)
		}
	}
}

// isPlainInterface reports an interface that embeds none, and so is no constraint.
func isPlainInterface(expr ast.Expr) bool {
	node, ok := expr.(*ast.InterfaceType)
	return ok && !slices.ContainsFunc(node.Methods.List, func(field *ast.Field) bool { return len(field.Names) == 0 })
}

// constants keeps the groups that take their type from a name, and those that take it from them.
func (r *reach) constants(s *source, from string) {
	for _, group := range s.constants[from] {
		if r.kept[group]&needMembers != 0 {
			continue
		}
		r.keep(group, needMembers)
		for _, spec := range group.node.(*ast.GenDecl).Specs {
			r.constants(s, spec.(*ast.ValueSpec).Names[0].Name)
		}
	}
}

// member keeps a type that has a marker method, and those that get the method by embedding it.
func (r *reach) member(s *source, name string, seen map[string]bool) {
	if !seen[name] {
		seen[name] = true
		r.lookUp(s.Package, name, needMembers)
		for _, outer := range s.embedders[name] {
			r.member(s, outer, seen)
		}
	}
}

func (r *reach) wanted(method string, n need) bool {
	if n == needMethods {
		return ast.IsExported(method) && r.request.Wants(method)
	}
	return slices.Contains(r.request.Conventions, method)
}

func (r *reach) signature(f *file, signature *ast.FuncType) {
	r.follow(f, signature.Params, needMembers)
	if signature.Results != nil {
		r.follow(f, signature.Results, needMembers)
	}
}

// follow keeps what a type expression mentions.
func (r *reach) follow(f *file, root ast.Node, n need) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if !r.lookUp(f.source.Package, node.Name, n) {
				for _, pkg := range f.dots {
					r.lookUp(pkg, node.Name, n)
				}
			}
		case *ast.SelectorExpr:
			r.lookUp(f.imports[firstName(node.X)], node.Sel.Name, n)
		case *ast.Field:
			r.follow(f, node.Type, n)
		case *ast.IndexExpr:
			r.instance(f, node.X, n, node.Index)
		case *ast.IndexListExpr:
			r.instance(f, node.X, n, node.Indices...)
		case *ast.FuncType:
			r.follow(f, node.Params, needName)
			if node.Results != nil {
				r.follow(f, node.Results, needName)
			}
		case *ast.StructType:
			r.structType(f, node, n)
		case *ast.InterfaceType:
			r.interfaceType(f, node, n)
		default:
			return true
		}
		return false
	})
}

func (r *reach) instance(f *file, generic ast.Expr, n need, arguments ...ast.Expr) {
	r.follow(f, generic, n)
	for _, argument := range arguments {
		r.follow(f, argument, min(n, needMembers))
	}
}

func (r *reach) structType(f *file, node *ast.StructType, n need) {
	for _, field := range node.Fields.List {
		embedded := len(field.Names) == 0
		if embedded || n == needName || n == needMembers && slices.ContainsFunc(field.Names, (*ast.Ident).IsExported) {
			r.follow(f, field.Type, n)
		}
	}
}

func (r *reach) interfaceType(f *file, node *ast.InterfaceType, n need) {
	for _, field := range node.Methods.List {
		signature, isMethod := field.Type.(*ast.FuncType)
		switch {
		case !isMethod || len(field.Names) == 0:
			r.follow(f, field.Type, n)
		case n == needName:
			r.follow(f, signature, n)
		case r.wanted(field.Names[0].Name, n):
			r.signature(f, signature)
		case n == needMembers && isMarker(field.Names[0], signature):
			for _, member := range f.source.markers[field.Names[0].Name] {
				r.member(f.source, member, map[string]bool{})
			}
		}
	}
}
