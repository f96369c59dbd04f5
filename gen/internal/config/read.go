package config

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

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
	defer file.Close() //nolint:errcheck // only read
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
		return nil, diag.List{syntaxProblem(path, err)}
	}
	form := formCheck{file: f}
	if form.root(root); form.spoiled || len(form.problems) > diag.MostShown {
		return nil, form.problems
	}
	if err := root.Decode(f); err != nil {
		return nil, append(form.problems, syntaxProblem(path, err))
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

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)$`)

// The YAML library names the symptom; these name the usual cause.
var causes = []struct {
	symptom *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`UTF-8|Unicode|control characters`), "save the file as UTF-8"},
	{regexp.MustCompile(`cannot start any token|tab character`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`unknown anchor|alphabetic or numeric`), `put a name that starts with * in quotes, as in "*MD5"`},
	{regexp.MustCompile(`mapping values are not allowed`), `check the indentation, and put text that holds ": " in quotes`},
}

func syntaxProblem(path string, err error) diag.Problem {
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	problem := diag.Problem{Pos: token.Position{Filename: path, Line: line}, Message: parts[2]}
	for _, c := range causes {
		if c.symptom.MatchString(problem.Message) {
			problem.Message += "; " + c.cause
		}
	}
	return problem
}
