package main

import (
	"context"
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/internal/modtest"
)

const shop = `
-- store/store.go --
package store

type Client struct{}

// GetItem returns an item. It is quick.
func (*Client) GetItem(name string) (string, error) { return "item " + name, nil }

// PutItem stores an item.
func (*Client) PutItem(name string) error { return nil }

func (*Client) Watch(changed func()) {}
-- tools/doc.go --
package tools
`

const shopConfig = "client: ../store.Client\nallowed_methods: [GetItem]\n"

// hookgen runs a command line, and checks its status and that patterns match what it prints.
func hookgen(t *testing.T, line string, status int, stdout, stderr string) string {
	t.Helper()
	var out, errs strings.Builder
	got := run(t.Context(), strings.Fields(line), &out, &errs)
	if got != status || !regexp.MustCompile(stdout).MatchString(out.String()) || !regexp.MustCompile(stderr).MatchString(errs.String()) {
		t.Errorf("hookgen %s: status %d, stdout:\n%s\nstderr:\n%s\nwant %d, %q and %q", line, got, &out, &errs, status, stdout, stderr)
	}
	return out.String()
}

const silent = `^$`

func TestWrongUsage(t *testing.T) {
	m := modtest.New(t, shop)
	t.Chdir(m.Dir)
	before := m.Snapshot()
	for line, want := range map[string]string{
		"chek":                               "did you mean check",
		"help chek":                          "did you mean check",
		"-verbose":                           "not defined: -verbose",
		"-config":                            "needs an argument",
		"-config a.yaml check":               "the command comes first",
		"-client a.B":                        "needs -allowed-methods",
		"-client a.B -allowed-methods A, B":  `unexpected argument "B"`,
		"-allowed-methods Get":               "need -client",
		"-tool-prefix s3":                    "need -client",
		"-client a.B -config a.yaml":         "give it or -config",
		"check ./... -config a.yaml":         "only one of them",
		"check -json -markdown":              "not both",
		"list":                               "list needs a client",
		"init a.B":                           "(?s)init needs -methods.*hookgen init -h",
		"init a.B -methods Get* -config a.b": "not defined: -config",
		"version 2":                          "unexpected argument",
	} {
		hookgen(t, line, 2, silent, want)
	}
	m.WantChanged(before)
}

func TestHelp(t *testing.T) {
	overview := hookgen(t, "-h", 0, "(?s)Examples:.*-allowed-methods", silent)
	hookgen(t, "help", 0, regexp.QuoteMeta(overview), silent)
	for _, c := range commands() {
		page := hookgen(t, c.name+" --help", 0, "Usage:", silent)
		if !strings.Contains(overview, c.name) || hookgen(t, "help "+c.name, 0, "", silent) != page {
			t.Errorf("help does not lead to %s", c.name)
		}
		for _, example := range regexp.MustCompile(`(?m)^  (?://go:generate go tool )?hookgen([^>\n]*)`).FindAllStringSubmatch(page[max(strings.Index(page, "Example"), 0):], -1) {
			if err := new(invocation).parse(strings.Fields(example[1])); err != nil {
				t.Errorf("%s: %v", example[0], err)
			}
		}
	}
}

func TestVersionAndSchema(t *testing.T) {
	hookgen(t, "version", 0, `^hookgen \S+ go\S+`, silent)
	hookgen(t, "schema", 0, `"allowed_methods"`, silent)
}

func TestGenerateAndCheck(t *testing.T) {
	m := modtest.New(t, shop)
	t.Chdir(m.Path("tools"))
	hookgen(t, "", 1, silent, "there is no hookgen.yaml; start one with: hookgen init")
	m.Write("tools/hookgen.yaml", shopConfig)
	hookgen(t, "check", 1, "not generated yet", "go generate")
	hookgen(t, "", 0, silent, silent)
	hookgen(t, "check", 0, silent, silent)
	hookgen(t, "check -json", 0, `"changed": false`, silent)

	m.Write("store/store.go", strings.Replace(m.Read("store/store.go"), "GetItem(name", "GetItem(shelf, name", 1))
	before := m.Snapshot()
	report := hookgen(t, "check", 1, "BREAKS WIDENS get_item shelf: added: string, required", "out of date")
	hookgen(t, "check -markdown", 1, `\| \*\*breaks\*\*`, "out of date")
	hookgen(t, "check -json", 1, `"breaking": true`, "out of date")
	m.WantChanged(before)
	hookgen(t, "generate", 0, "^"+regexp.QuoteMeta(report)+"$", silent)

	t.Chdir(m.Dir)
	m.Write("tools/other.yaml", shopConfig+"schema_budget: 1\n")
	hookgen(t, "-config tools/other.yaml", 0, silent, `^tools.other.yaml:2:19: warning: GetItem`)
	hookgen(t, "cost -config tools/other.yaml", 0, `(?s)get_item +\d+  always.*all deferred.*does not pay`, silent)
}

func TestOneLineUse(t *testing.T) {
	m := modtest.New(t, shop)
	t.Chdir(m.Path("tools"))
	const flags = "-client ../store.Client -allowed-methods GetItem,PutItem -tool-prefix shop"
	hookgen(t, flags, 0, silent, silent)
	if !strings.Contains(m.Read("tools/tools.json"), `"shop_put_item"`) {
		t.Errorf("got:\n%s", m.Read("tools/tools.json"))
	}
	hookgen(t, "check "+flags, 0, silent, silent)
	hookgen(t, "-client ../store.Client -allowed-methods GetItme", 1, silent, "did you mean GetItem")
}

// At the start of a line, even inside a string, go generate would run it.
const goGenerate = "//go:generate"

func TestCheckFindsEveryToolset(t *testing.T) {
	m := modtest.New(t, shop+`
-- tools/hookgen.yaml --
`+shopConfig+`
-- line/doc.go --
package line

`+goGenerate+` go tool hookgen -client ../store.Client -allowed-methods PutItem
`+goGenerate+` go tool hookgen cost
-- tagged/hookgen.yaml --
`+shopConfig+`
-- z/doc.go --
package z

`+goGenerate+` hookgen -config ../tagged/hookgen.yaml -tags cloud
-- nested/go.mod --
module example.com/nested
-- nested/hookgen.yaml --
client: io.Closer
allowed_methods: [Close]
-- testdata/hookgen.yaml --
broken
-- .hidden/hookgen.yaml --
broken
`)
	t.Chdir(m.Dir)
	hookgen(t, "check ./...", 1, `^line in line: not .*\ntagged in tagged: not .*\nnested in nested: not .*\ntools in tools: not .*\n$`, "out of date")
	hookgen(t, "check tools tools/hookgen.yaml", 1, `^tools in tools: not .*\n$`, "out of date")
	hookgen(t, "check store/...", 1, silent, "found no hookgen.yaml")
	hookgen(t, "check", 1, silent, "found no hookgen.yaml")
	hookgen(t, "check nowhere/...", 1, silent, "nowhere")

	hookgen(t, "-config tools/hookgen.yaml", 0, silent, silent)
	hookgen(t, "-config nested/hookgen.yaml", 0, silent, silent)
	hookgen(t, "-config tagged/hookgen.yaml -tags cloud", 0, silent, silent)
	t.Chdir(m.Path("line"))
	hookgen(t, "-client ../store.Client -allowed-methods PutItem", 0, silent, silent)
	hookgen(t, "check ../...", 0, silent, silent)

	m.Write("line/more.go", "package line\n\n//go:generate hookgen -clinet x\n")
	hookgen(t, "check", 1, silent, "more.go:3: flag provided but not defined")
}

func TestListAndInit(t *testing.T) {
	m := modtest.New(t, shop)
	t.Chdir(m.Path("tools"))
	hookgen(t, "list ../store.Client", 0, `^METHOD   ACCESS   TOKENS  SUMMARY
GetItem  reads\?       \d\d  .*an item\.
PutItem  writes\?      \d\d  .*an item\.
Watch    -             -  cannot be a tool: needs changed.*
$`, silent)
	var methods []struct{ Method, Tool string }
	if err := json.Unmarshal([]byte(hookgen(t, "list -json ../store.Client -methods P*", 0, "", silent)), &methods); err != nil || len(methods) != 1 || methods[0].Tool != "put_item" {
		t.Errorf("got %v, %v", methods, err)
	}

	hookgen(t, "init ../store.Client -methods 'Get*,W*' -tool-prefix shop -tags cloud", 0, "^Wrote 1 tool:", "^warning: Watch is left out")
	hookgen(t, "check", 0, silent, silent)
	hookgen(t, "init ../store.Client -methods *", 1, silent, "overwrites nothing")
}

func TestInterruptedRunSaysSo(t *testing.T) {
	m := modtest.New(t, shop+"-- tools/hookgen.yaml --\n"+shopConfig)
	t.Chdir(m.Path("tools"))
	before := m.Snapshot()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stderr strings.Builder
	if status := run(ctx, nil, io.Discard, &stderr); status != 1 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("got %d and %q", status, &stderr)
	}
	m.WantChanged(before)
}
