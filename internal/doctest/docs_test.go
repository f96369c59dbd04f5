// Package doctest_test keeps the manual true: its Go is compiled somewhere, and its links lead somewhere.
package doctest_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../..")

func pages(t *testing.T) map[string]string {
	names, _ := fs.Glob(repository, "docs/*.md")
	texts := map[string]string{}
	for _, name := range append(names, "README.md") {
		data, err := fs.ReadFile(repository, name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	return texts
}

// squeezed returns the lines of a text, each between line breaks and with its spacing evened out.
func squeezed(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			b.WriteString("\n" + strings.Join(words, " "))
		}
	}
	return b.String() + "\n"
}

func compiledSources(t *testing.T) []string {
	var sources []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.ContainsAny(entry.Name()[:1], "._") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		data, err := fs.ReadFile(repository, name)
		sources = append(sources, squeezed(string(data)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// isExcerpt reports whether source holds the block's lines in order. A line "// ..." skips any number.
func isExcerpt(block, source string) bool {
	for part := range strings.SplitSeq(block, "// ...\n") {
		part = squeezed(part)
		_, rest, found := strings.Cut(source, part)
		if !found {
			return false
		}
		source = "\n" + rest
	}
	return true
}

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

func TestGoInTheDocsIsCompiled(t *testing.T) {
	sources, blocks := compiledSources(t), 0
	for name, text := range pages(t) {
		for _, match := range goBlock.FindAllStringSubmatch(text, -1) {
			if blocks++; !slices.ContainsFunc(sources, func(source string) bool { return isExcerpt(match[1], source) }) {
				t.Errorf("%s: no Go file holds this:\n%s", name, match[1])
			}
		}
	}
	if blocks == 0 {
		t.Error("the docs have no Go")
	}
}

var (
	code    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notSlug = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	for name, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			data, _ := fs.ReadFile(repository, target)
			if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(data), -1), func(h []string) bool {
				return strings.ReplaceAll(notSlug.ReplaceAllString(strings.ToLower(strings.TrimSpace(h[1])), ""), " ", "-") == anchor
			}) {
				t.Errorf("%s: %s has no heading %s", name, target, anchor)
			}
		}
	}
}
