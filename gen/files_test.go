package gen_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/modtest"
)

const shop = `
-- store/store.go --
package store

import "context"

type Client struct{}

type Size string

const (
	Small Size = "small"
	Large Size = "large"
)

type Item struct {
	// Shelf says where the item is kept.
	// It is never empty.
	Shelf  string
	Name   string
	Size   Size
	Labels map[string]string
}

// GetItem returns an item,
// by its name.
func (*Client) GetItem(ctx context.Context, shelf, name string) (Item, error) { return Item{Name: name}, nil }

// PutItem stores an item.
func (*Client) PutItem(ctx context.Context, item Item) error { return nil }

func (*Client) Watch(changed func(Item)) {}
-- tools/hookgen.yaml --
client: ../store.Client
allowed_methods: [GetItem, PutItem]
pinned_arguments: [Shelf]
methods:
  PutItem:
    description: |
      Store an item.
      It replaces the old one.
    descriptions: {Name: The name., Size: The size., Labels: Any labels.}
`

var generatedFiles = []string{"tools/TOOLS.md", "tools/tools.json", "tools/toolset_gen.go"}

func toolsOf(m *modtest.Module) gen.Config { return gen.Config{File: m.Path("tools/hookgen.yaml")} }

func mustGenerate(t *testing.T, c gen.Config) *gen.Report {
	t.Helper()
	report, err := gen.Generate(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func mustCheck(t *testing.T, configs ...gen.Config) *gen.Report {
	t.Helper()
	report, err := gen.Check(t.Context(), configs...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantErrorWith(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v; want one with %q", err, part)
		}
	}
}

func replaceIn(t *testing.T, m *modtest.Module, name, old, replacement string) {
	t.Helper()
	if !strings.Contains(m.Read(name), old) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	m.Write(name, strings.ReplaceAll(m.Read(name), old, replacement))
}

func TestSpoiledOutputIsRegenerated(t *testing.T) {
	m := modtest.New(t, shop)
	m.Write("tools/use.go", "package tools\n\nvar shop = New(nil, Pinned{Shelf: \"a\"})\n")
	mustGenerate(t, toolsOf(m))
	good := m.Snapshot()

	for name, spoil := range map[string]func(string) string{
		"empty":    func(string) string { return "" },
		"cut off":  func(text string) string { return text[:len(text)/2] },
		"conflict": func(text string) string { return "<<<<<<< ours\n" + text + "=======\n" + text + ">>>>>>> theirs\n" },
		"outdated": strings.NewReplacer("package tools", "package other", "example.com/app/store", "example.com/gone", "Item", "Thing").Replace,
	} {
		for _, files := range [][]string{generatedFiles[1:2], generatedFiles[2:], generatedFiles} {
			t.Run(name, func(t *testing.T) {
				for _, file := range files {
					m.Write(file, spoil(good[file]))
				}
				if !mustCheck(t, toolsOf(m)).Changed() {
					t.Error("check sees no drift")
				}
				mustGenerate(t, toolsOf(m))
			})
			m.WantChanged(good)
		}
	}
}

func TestClientInTheOutputsPackage(t *testing.T) {
	m := modtest.New(t, shop)
	m.RequireHookgen()
	m.Write("store/use.go", "package store\n\nvar Tools = New(&Client{})\n")
	c := gen.Config{Client: "Client", AllowedMethods: []string{"GetItem", "PutItem"}, Dir: m.Path("store")}
	mustGenerate(t, c)

	replaceIn(t, m, "store/store.go", "shelf, name string", "name string") // the old output no longer compiles
	mustGenerate(t, c)
	m.Go("vet", "./store")
}

func TestFailureLeavesTheOldFiles(t *testing.T) {
	for name, test := range map[string]struct{ file, old, replacement, want string }{
		"config":    {"tools/hookgen.yaml", "[Shelf]", "[Shelf", "hookgen.yaml:"},
		"method":    {"store/store.go", "PutItem", "SaveItem", "has no method PutItem"},
		"signature": {"store/store.go", "item Item)", "item Item, done func())", "no JSON can fill"},
		"syntax":    {"store/store.go", "type Item struct {", "type Item struct {{", "syntax error"},
		"go.mod":    {"go.mod", "module", "nodule", "go.mod"},
	} {
		t.Run(name, func(t *testing.T) {
			m := modtest.New(t, shop)
			mustGenerate(t, toolsOf(m))
			replaceIn(t, m, "store/store.go", "returns an item", "finds an item")
			replaceIn(t, m, test.file, test.old, test.replacement)
			before := m.Snapshot()
			_, err := gen.Generate(t.Context(), toolsOf(m))
			wantErrorWith(t, err, test.want)
			m.WantChanged(before)
		})
	}
}

func TestCancellingAtAnyStageWritesNothing(t *testing.T) {
	m := modtest.New(t, shop)
	before := m.Snapshot()
	for _, stage := range []string{"listing", "reading", "writing"} {
		ctx, cancel := context.WithCancel(t.Context())
		c := toolsOf(m)
		c.Progress = func(now string) {
			if strings.HasPrefix(now, stage) {
				cancel()
			}
		}
		if _, err := gen.Generate(ctx, c); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled while %s: got %v", stage, err)
		}
		cancel()
		m.WantChanged(before)
	}
}

func TestHandWrittenFileIsRefused(t *testing.T) {
	for file, content := range map[string]string{
		"toolset_gen.go": "package tools\n\nfunc mine() {}\n",
		"tools.json":     `{"tools": ["hammer"]}`,
		"TOOLS.md":       "# Our tools\n",
	} {
		m := modtest.New(t, shop)
		m.Write("tools/"+file, content)
		before := m.Snapshot()
		_, err := gen.Generate(t.Context(), toolsOf(m))
		wantErrorWith(t, err, file+":1: hookgen did not write this file")
		m.WantChanged(before)
	}
}

func TestWindowsTextGivesTheSameTools(t *testing.T) {
	clean := modtest.New(t, shop)
	mustGenerate(t, toolsOf(clean))
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

	m := modtest.New(t, shop)
	for _, name := range []string{"store/store.go", "tools/hookgen.yaml"} {
		m.Write(name, windows(m.Read(name)))
	}
	mustGenerate(t, toolsOf(m))
	for _, name := range generatedFiles {
		if m.Read(name) != clean.Read(name) {
			t.Errorf("%s differs:\n%s", name, m.Read(name))
		}
		m.Write(name, windows(m.Read(name)))
	}

	before := m.Snapshot()
	if report := mustGenerate(t, toolsOf(m)); report.Changed() {
		t.Errorf("line ends count as drift: %s", report.Text())
	}
	m.WantChanged(before)
}

func TestTwentyRunsInTwoCheckoutsGiveTheSameBytes(t *testing.T) {
	checkouts := []*modtest.Module{modtest.New(t, shop), modtest.New(t, shop)}
	mustGenerate(t, toolsOf(checkouts[0]))
	want := checkouts[0].Snapshot()
	for run := range 20 {
		m := checkouts[run%2]
		for _, name := range generatedFiles {
			m.Write(name, "")
		}
		mustGenerate(t, toolsOf(m))
		m.WantChanged(want)
	}
}

func TestFileThatIsCurrentIsNotWrittenAgain(t *testing.T) {
	m := modtest.New(t, shop)
	mustGenerate(t, toolsOf(m))
	stat := func() os.FileInfo {
		info, err := os.Stat(m.Path("tools/toolset_gen.go"))
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	before, snapshot := stat(), m.Snapshot()
	replaceIn(t, m, "store/store.go", "returns an item", "finds an item")
	mustGenerate(t, toolsOf(m))
	m.WantChanged(snapshot, "store/store.go", "tools/tools.json", "tools/TOOLS.md")
	if !os.SameFile(before, stat()) {
		t.Error("toolset_gen.go was replaced")
	}
}
