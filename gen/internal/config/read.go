package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/hookgen/hookgen/gen/internal/diag"
)

// DefaultName is the file that hookgen looks for.
const DefaultName = "hookgen.yaml"

const maxBytes = 1 << 20

// Read reads a file. With a problem that spoils only a part, it returns the rest too, so that later
// stages can add theirs to the same report.
func Read(path string, moreTags []string) (*File, diag.List) {
	data, err := readAtMost(path, maxBytes+1)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no %s; start one with: hookgen init CLIENT -methods 'Get*,List*'", path)
	}
	if err != nil {
		return nil, diag.List{{Message: err.Error()}}
	}
	return Parse(path, data, moreTags)
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Parse is [Read] for content at hand.
func Parse(path string, data []byte, moreTags []string) (*File, diag.List) {
	f := &File{Path: path}
	root, err := document(data)
	if err == nil {
		f.Dir, err = filepath.Abs(filepath.Dir(path))
	}
	if err != nil {
		return nil, diag.List{syntaxProblem(path, data, err)}
	}
	form := formCheck{file: f}
	if form.root(root); form.spoiled || len(form.problems) > diag.MostShown {
		return nil, form.problems
	}
	if err := root.Decode(f); err != nil {
		return nil, append(form.problems, syntaxProblem(path, data, err))
	}
	f.AddBuildTags(moreTags)
	f, problems := f.Validated()
	return f, append(form.problems, problems...)
}

func document(data []byte) (*yaml.Node, error) {
	if len(data) > maxBytes {
		return nil, errors.New("the file is over the limit of 1 MiB")
	}
	var first, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	switch err := decoder.Decode(&first); {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty; it needs client and allowed_methods")
	case err != nil:
		return nil, err
	}
	switch err := decoder.Decode(&second); {
	case err == nil && second.Content[0].Tag != "!!null":
		return nil, fmt.Errorf("line %d: a second YAML document starts here; give each toolset its own folder and file", second.Line)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	}
	return first.Content[0], nil
}
