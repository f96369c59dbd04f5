package upgrade

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A source is an SDK read by its syntax alone, with none of the generator's code.
type source struct {
	methods   map[string]*ast.FuncDecl
	types     map[string]ast.Expr
	constants map[string][]string // by type
}

func readSource(t *testing.T, root string, folders []string) *source {
	s := &source{methods: map[string]*ast.FuncDecl{}, types: map[string]ast.Expr{}, constants: map[string][]string{}}
	for _, folder := range folders {
		files, _ := filepath.Glob(filepath.Join(root, folder, "*.go"))
		for _, name := range files {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			ast.Inspect(file, s.note)
		}
	}
	return s
}

func (s *source) note(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv != nil && slices.Contains([]string{"Client", "baseClient", "cmdable"}, baseName(node.Recv.List[0].Type)) {
			s.methods[node.Name.Name] = node
		}
		return false
	case *ast.TypeSpec:
		s.types[node.Name.Name] = node.Type
	case *ast.GenDecl:
		typeName := ""
		for _, spec := range node.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok && node.Tok == token.CONST {
				if value.Type != nil {
					typeName = baseName(value.Type)
				} else if value.Values != nil {
					typeName = leadingName(value.Values[0])
				}
				if token.IsExported(typeName) {
					s.constants[typeName] = append(s.constants[typeName], value.Names[0].Name)
				}
			}
		}
	}
	return true
}

// leadingName finds the T of T(1) and of T(iota) + 1.
func leadingName(expr ast.Expr) string {
	name, _, _ := strings.Cut(types.ExprString(expr), "(")
	return name
}

// baseName finds the T of *T, []T, map[K]T and pkg.T.
func baseName(expr ast.Expr) string {
	text := types.ExprString(expr)
	if strings.Contains(text, "func(") {
		return ""
	}
	return text[strings.LastIndexAny(text, "*].")+1:]
}

type argument struct {
	typ, doc string
	values   []string
}

// arguments maps the path of each argument of a method to its declaration. The name of a struct
// parameter is no part of a path, and the method itself has the path "".
func (s *source) arguments(method string) map[string]argument {
	function := s.methods[method]
	if function == nil {
		return nil
	}
	all := map[string]argument{"": {doc: function.Doc.Text()}}
	for _, parameter := range function.Type.Params.List {
		for _, name := range parameter.Names {
			if s.isStruct(parameter) {
				s.addMembers(all, "", baseName(parameter.Type), nil)
			} else if baseName(parameter.Type) != "" {
				s.add(all, name.Name, parameter, nil)
			}
		}
	}
	return all
}

func (s *source) isStruct(parameter *ast.Field) bool {
	_, ok := s.types[baseName(parameter.Type)].(*ast.StructType)
	return ok
}

func (s *source) withoutStructParameter(method, path string) string {
	for _, parameter := range s.methods[method].Type.Params.List {
		if s.isStruct(parameter) {
			path = strings.TrimPrefix(path, parameter.Names[0].Name+".")
		}
	}
	return path
}

func (s *source) add(all map[string]argument, path string, field *ast.Field, enclosing []string) {
	base := baseName(field.Type)
	all[path] = argument{strings.ReplaceAll(types.ExprString(field.Type), "interface{}", "any"), field.Doc.Text(), s.constants[base]}
	if !slices.Contains(enclosing, base) {
		s.addMembers(all, path+".", base, append(enclosing, base))
	}
}

func (s *source) addMembers(all map[string]argument, prefix, typeName string, enclosing []string) {
	switch declared := s.types[typeName].(type) {
	case *ast.StructType:
		for _, field := range declared.Fields.List {
			for _, name := range field.Names {
				if name.IsExported() {
					s.add(all, prefix+name.Name, field, enclosing)
				}
			}
		}
	case *ast.InterfaceType: // a Smithy union
		for name, member := range s.types {
			if short, ok := strings.CutPrefix(name, typeName+"Member"); ok {
				s.add(all, prefix+short, member.(*ast.StructType).Fields.List[0], enclosing)
			}
		}
	}
}

// differences lists changes as "method path kind".
func differences(method string, before, after map[string]argument) []string {
	var lines []string
	note := func(when bool, path, kind string) {
		if when {
			lines = append(lines, method+" "+path+" "+kind)
		}
	}
	for path := range before {
		_, remains := after[path]
		note(!remains, path, "removed")
	}
	for path, is := range after {
		was, existed := before[path]
		if note(!existed, path, "added"); !existed {
			continue
		}
		gains := func(was, is argument, words string) bool {
			return strings.Contains(is.doc, words) && !strings.Contains(was.doc, words)
		}
		exceeds := func(one, other argument) bool {
			return slices.ContainsFunc(one.values, func(value string) bool { return !slices.Contains(other.values, value) })
		}
		note(was.typ != is.typ, path, "retyped")
		note(gains(was, is, "Deprecated:"), path, "deprecated")
		note(gains(was, is, "This member is required."), path, "required")
		note(gains(is, was, "This member is required."), path, "optional")
		note(exceeds(is, was), path, "enum_added")
		note(exceeds(was, is), path, "enum_removed")
	}
	return lines
}
