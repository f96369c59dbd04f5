package sdks_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// addRecorder appends a fake client to a generated file, whose imports it needs. The fake hands
// each call's parameters, by name, to a function.
func addRecorder(t *testing.T, dir string) {
	path := filepath.Join(dir, "toolset_gen.go")
	source := read(t, path)
	file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
	check(t, err)
	text := func(node ast.Node) []byte { return source[node.Pos()-file.FileStart : node.End()-file.FileStart] }

	fake := bytes.NewBufferString("\ntype Recorder func(names []string, values ...any)\n\nfunc Manifest() []byte { return toolsJSON }\n")
	for node := range ast.Preorder(file) {
		spec, ok := node.(*ast.TypeSpec)
		if !ok || spec.Name.Name != "Client" {
			continue
		}
		for _, method := range spec.Type.(*ast.InterfaceType).Methods.List {
			signature := method.Type.(*ast.FuncType)
			var params, names, values, results []string
			for i, param := range signature.Params.List {
				params, values = append(params, fmt.Sprintf("p%d %s", i, text(param.Type))), append(values, fmt.Sprintf("p%d", i))
				if names = append(names, ""); len(param.Names) > 0 {
					names[i] = param.Names[0].Name
				}
			}
			if signature.Results != nil {
				for _, result := range signature.Results.List {
					results = append(results, "_ "+string(text(result.Type)))
				}
			}
			fmt.Fprintf(fake, "\nfunc (r Recorder) %s(%s) (%s) { r(%#v, %s); return }\n",
				method.Names[0], strings.Join(params, ", "), strings.Join(results, ", "), names, strings.Join(values, ", "))
		}
	}
	check(t, os.WriteFile(path, append(source, fake.Bytes()...), 0o666))
}
