package gen_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/modtest"
)

func TestUpgradeThatChangesNoToolChangesNoByte(t *testing.T) {
	m := modtest.New(t, shop)
	mustGenerate(t, toolsOf(m))
	before := m.Snapshot()
	replaceIn(t, m, "store/store.go", "type Client struct{}", "// Client is new.\ntype Client struct{ pool int }\n\nfunc (*Client) DropShelf(shelf string) {}")
	replaceIn(t, m, "store/store.go", "\tName   string\n", "\tName   string\n\tcached bool\n")
	if report := mustGenerate(t, toolsOf(m)); report.Changed() || report.Summary() != "" || report.Markdown() != "The generated tools are up to date.\n" {
		t.Errorf("got %q", report.Markdown())
	}
	m.WantChanged(before, "store/store.go")
}

func TestFieldAndMethodGoAway(t *testing.T) {
	m := modtest.New(t, shop)
	t.Chdir(m.Dir)
	c := gen.Config{File: "tools/hookgen.yaml"}
	mustGenerate(t, c)
	replaceIn(t, m, "store/store.go", "GetItem", "FetchItem")
	replaceIn(t, m, "store/store.go", "Labels map[string]string", "Public bool")

	// The config names both, so it stops generation until someone has looked.
	_, err := gen.Check(t.Context(), c)
	wantErrorWith(t, err, "hookgen.yaml:2:19: store.Client has no method GetItem; did you mean PutItem?", "hookgen.yaml:9:54: PutItem has no argument Labels; did you mean Shelf?")

	replaceIn(t, m, "tools/hookgen.yaml", "GetItem, ", "")
	replaceIn(t, m, "tools/hookgen.yaml", ", Labels: Any labels.", "")
	before := m.Snapshot()
	report := mustCheck(t, c)
	m.WantChanged(before)

	const text = `tools in tools: 3 changes, 2 breaking, 1 widening, TOKENS tokens
  BREAKS        get_item: removed
  BREAKS        put_item Labels: removed
         WIDENS put_item Public: added: boolean
`
	const markdown = `### Toolset tools in tools

3 changes: 2 breaking, 1 widening. All definitions together: TOKENS tokens.

| Review | Tool | Argument | Change |
|---|---|---|---|
| **breaks** | get\_item |  | removed |
| **breaks** | put\_item | Labels | removed |
| **widens** | put\_item | Public | added: boolean |

**breaks**: a call that worked may now be refused. **widens**: the model can now do or set more.

`
	const json = `{"changed":true,"toolsets":[{"name":"tools","dir":"tools","files":["tools.json","toolset_gen.go","TOOLS.md"],"first":false,"changes":[` +
		`{"tool":"get_item","kind":"removed","breaking":true,"widens":false},` +
		`{"tool":"put_item","argument":"Labels","kind":"removed","breaking":true,"widens":false},` +
		`{"tool":"put_item","argument":"Public","kind":"added","detail":"boolean","breaking":false,"widens":true}],"token_difference":TOKENS}]}`

	// The difference must be that of the costs, which are counted another way.
	difference := strconv.Itoa(costsOf(t, c).First.AllSent - costsOf(t, toolsOf(modtest.New(t, shop))).First.AllSent)
	for _, format := range []struct{ got, want string }{
		{report.Text(), text},
		{report.Markdown(), markdown},
		{strings.Join(strings.Fields(report.JSON()), ""), json},
		{mustGenerate(t, c).Summary(), text},
	} {
		if want := strings.Replace(format.want, "TOKENS", difference, 1); format.got != want {
			t.Errorf("got:\n%s\nwant:\n%s", format.got, want)
		}
	}
	if mustCheck(t, c).Changed() {
		t.Error("drift remains after generating")
	}
}

func TestAllowListIsNotWidenedByAnUpgrade(t *testing.T) {
	m := modtest.New(t, shop+"    arguments: [Name, Size, Labels]\n")
	mustGenerate(t, toolsOf(m))
	tools := m.Read("tools/tools.json")
	replaceIn(t, m, "store/store.go", "\tName   string\n", "\tName   string\n\tPublic bool\n")
	if summary := mustGenerate(t, toolsOf(m)).Summary(); summary != "" || m.Read("tools/tools.json") != tools {
		t.Errorf("the tools changed:\n%s", summary)
	}
}

func TestTextOfTheSDKStaysTextInReports(t *testing.T) {
	m := modtest.New(t, shop)
	mustGenerate(t, toolsOf(m))
	replaceIn(t, m, "store/store.go", `Large Size = "large"`, `Large Size = "large"; Odd Size = "a|b\n# <i>@team\x1b[2J"`)
	report := mustCheck(t, toolsOf(m))
	if want := `| Size | values added: a\|b \# &lt;i&gt;&#64;team \[2J |`; !strings.Contains(report.Markdown(), want) {
		t.Errorf("got:\n%s\nwant a row with: %s", report.Markdown(), want)
	}
	if want := "Size: values added: a|b # <i>@team [2J\n"; !strings.HasSuffix(report.Text(), want) {
		t.Errorf("got %q", report.Text())
	}
}
