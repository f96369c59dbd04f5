// Package directive finds the go:generate lines that run hookgen.
package directive

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A Line is one directive.
type Line struct {
	// Place is the file's name and the line's number.
	Place string
	// Args follow the command's name.
	Args []string
}

// In returns the lines in the Go files of one folder.
func In(dir string) ([]Line, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var lines []Line
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".go" || Ignored(name) {
			continue
		}
		source, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		number := 0
		for text := range strings.Lines(string(source)) {
			number++
			if args, ok := parse(text); ok {
				lines = append(lines, Line{fmt.Sprintf("%s:%d", filepath.Join(dir, name), number), args})
			}
		}
	}
	return lines, nil
}

// Ignored reports whether the go command passes over a file or folder of this name.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || name == "testdata" || name == "vendor"
}

var word = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)

// parse splits a line as go generate does.
func parse(line string) (args []string, isHookgen bool) {
	if !strings.HasPrefix(line, "//go:generate") {
		return nil, false
	}
	words := word.FindAllString(line, -1)
	for i, w := range words {
		if text, err := strconv.Unquote(w); err == nil && w[0] == '"' {
			w = text
		}
		words[i] = os.ExpandEnv(w)
	}
	if words[0] != "//go:generate" {
		return nil, false
	}
	// The command is the next word, or what go tool or go run starts.
	words = words[1:]
	if len(words) > 2 && words[0] == "go" && (words[1] == "tool" || words[1] == "run") {
		words = words[2:]
		for len(words) > 0 && strings.HasPrefix(words[0], "-") {
			words = words[1:]
		}
	}
	if len(words) == 0 || !namesHookgen(words[0]) {
		return nil, false
	}
	return words[1:], true
}

func namesHookgen(command string) bool {
	name, _, _ := strings.Cut(path.Base(command), "@")
	return name == "hookgen"
}
