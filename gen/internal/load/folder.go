package load

import (
	"go/ast"
	"go/build"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// A Folder is what the user has written where the output goes.
type Folder struct {
	// Package is "" when the folder has no Go file of the user's.
	Package string
	// Declared holds the package's top-level names, of its tests and under any build tag too.
	Declared map[string]token.Position
}

// ReadFolder reads every Go file beside the output. They need not compile: many call what is not generated yet.
func ReadFolder(output string, buildTags []string) (Folder, error) {
	dir := filepath.Dir(output)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Folder{}, err
	}
	target := build.Default
	target.BuildTags, target.CgoEnabled = buildTags, true

	folder := Folder{Declared: map[string]token.Position{}}
	fset := token.NewFileSet()
	var trees []*ast.File
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || name == filepath.Base(output) {
			continue
		}
		tree, _ := parseDeclarations(fset, filepath.Join(dir, name))
		if tree == nil {
			continue
		}
		trees = append(trees, tree)
		if built, _ := target.MatchFile(dir, name); built && folder.Package == "" {
			folder.Package = strings.TrimSuffix(tree.Name.Name, "_test")
		}
	}
	for _, tree := range trees {
		if tree.Name.Name == folder.Package {
			for _, name := range topLevelNames(tree) {
				folder.Declared[name.Name] = fset.Position(name.Pos())
			}
		}
	}
	return folder, nil
}

func topLevelNames(tree *ast.File) []*ast.Ident {
	var names []*ast.Ident
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if node.Recv == nil {
				names = append(names, node.Name)
			}
		case *ast.TypeSpec:
			names = append(names, node.Name)
		case *ast.ValueSpec:
			names = append(names, node.Names...)
		}
		return false
	})
	return names
}
