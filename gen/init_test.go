package gen_test

import (
	"os"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/modtest"
)

func beforeInit(t *testing.T, methods ...string) (*modtest.Module, gen.InitConfig) {
	t.Helper()
	m := modtest.New(t, shop)
	if err := os.Remove(m.Path("tools/hookgen.yaml")); err != nil {
		t.Fatal(err)
	}
	return m, gen.InitConfig{Config: gen.Config{Client: "../store.Client", AllowedMethods: methods, Dir: m.Path("tools")}}
}

func mustInit(t *testing.T, c gen.InitConfig) *gen.Start {
	t.Helper()
	start, err := gen.Init(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return start
}

func TestInitSpellsOutThePatterns(t *testing.T) {
	m, c := beforeInit(t, "*")
	m.Write("store/more.go", "package store\n\nfunc (*Client) Null() {}\n\n// Deprecated: use Null.\nfunc (*Client) ID() {}\nfunc (*Client) Id() {}\n")
	before := m.Snapshot()
	start := mustInit(t, c)
	m.WantChanged(before, append(generatedFiles, "tools/hookgen.yaml", "tools/hookgen.go")...)

	const want = `allowed_methods:
  - GetItem
  - ID  # deprecated
  - "Null"
  - PutItem
  # Id is left out: its tool would be called id, like that of ID
  # Watch is left out: needs changed, which no JSON can fill: func(store.Item) is a function

# Guessed from the names alone. Confirm each: every other tool counts as writing.
# read_only:
#   - GetItem
`
	if got := m.Read("tools/hookgen.yaml"); !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
	if len(start.Warnings) != 2 || !strings.Contains(start.Text(), "Wrote 4 tools") || !strings.Contains(start.Text(), "go get github.com/hookgen/hookgen/runtime") {
		t.Errorf("got %q and:\n%s", start.Warnings, start.Text())
	}
	if strings.Contains(m.Read("tools/tools.json"), "read_only") || mustCheck(t, toolsOf(m)).Changed() {
		t.Error("a guess took effect, or the new file generates something else")
	}

	replaceIn(t, m, "tools/hookgen.yaml", "# read_only:\n#   - GetItem", "read_only:\n  - GetItem")
	for _, key := range []string{"defer_loading", "pinned_arguments", "hidden_arguments", "tool_prefix"} {
		replaceIn(t, m, "tools/hookgen.yaml", "# "+key+":", key+":")
	}
	if summary := mustGenerate(t, toolsOf(m)).Summary(); !strings.Contains(summary, "read_only was false and is true") {
		t.Errorf("without the comment marks:\n%s", summary)
	}
}

func TestInitWritesTheLineThatWorks(t *testing.T) {
	t.Setenv("GOWORK", "")
	for want, setUp := range map[string]func(*modtest.Module){
		"//go:generate hookgen\n": (*modtest.Module).RequireHookgen,
		"//go:generate go tool hookgen\n": func(m *modtest.Module) {
			m.Go("work", "init", ".", modtest.Checkout()) // whose go.mod has the tool line
		},
	} {
		m, c := beforeInit(t, "Get*")
		setUp(m)
		if start := mustInit(t, c); strings.Contains(start.Text(), "go get") {
			t.Errorf("got:\n%s", start.Text())
		}
		if got := m.Read("tools/hookgen.go"); got != "package tools\n\n"+want {
			t.Errorf("got:\n%s\nwant %s", got, want)
		}
	}
}

func TestInitKeepsALineThatIsThere(t *testing.T) {
	m, c := beforeInit(t, "Get*")
	m.Write("tools/doc.go", "package shop\n\n//go:generate go tool hookgen\n")
	before := m.Snapshot()
	mustInit(t, c)
	m.WantChanged(before, append(generatedFiles, "tools/hookgen.yaml")...)
}

func TestFailedInitLeavesNothing(t *testing.T) {
	for _, test := range []struct{ methods, file, content, want string }{
		{"Get*", "hookgen.yaml", "", "hookgen.yaml exists"},
		{"Get*", "hookgen.go", "package tools\n", "hookgen.go exists"},
		{"Get*", "tools.json", `{"format": 1}`, "tools.json exists"},
		{"Get*", "TOOLS.md", "Ours.", "did not write this file"},
		{"Get*", "cmd/mcp/main.go", "package main\n", "main.go exists"},
		{"Get*", "cmd", "a file, which only writing finds to be in the way", "main.go"},
		{"Get*", "main.go", "package main\n", "package main"},
		{"Get*", "doc.go", "package tools\n//go:generate hookgen -client X\n", "doc.go:2: this line already runs hookgen"},
		{"Get* Lsit*", "notes.txt", "", "no method of Client matches Lsit*"},
		{"Get* Watch", "notes.txt", "", "Watch cannot be a tool"},
		{"W*", "notes.txt", "", "none of these methods can be a tool"},
		{"", "notes.txt", "", "name the methods"},
	} {
		t.Run(test.want, func(t *testing.T) {
			m, c := beforeInit(t, strings.Fields(test.methods)...)
			c.MCP = true
			m.Write("tools/"+test.file, test.content)
			before := m.Snapshot()
			_, err := gen.Init(t.Context(), c)
			wantErrorWith(t, err, test.want)
			m.WantChanged(before)
		})
	}
}

func TestInitWritesAServerThatCompiles(t *testing.T) {
	m, c := beforeInit(t, "Get*")
	m.Write("tools/mine.go", "package tools\n\nfunc New() {}\n")
	c.MCP = true
	if start := mustInit(t, c); !strings.Contains(start.Text(), "adapters/mcpserver") {
		t.Errorf("got:\n%s", start.Text())
	}
	if main := m.Read("tools/cmd/mcp/main.go"); !strings.Contains(main, `"example.com/app/tools"`) || !strings.Contains(main, ".NewToolset(") {
		t.Errorf("got:\n%s", main)
	}
	if testing.Short() {
		t.Skip("compiles the MCP SDK")
	}
	t.Setenv("GOWORK", "")
	m.Go("work", "init", ".", modtest.Checkout(), modtest.Checkout()+"/adapters")
	m.Go("build", "./tools/...")
}
