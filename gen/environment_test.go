package gen_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/modtest"
)

const otherModule = `
-- sdk/go.mod --
module example.com/sdk

go 1.26.0
-- sdk/sdk.go --
package sdk

type Client struct{}

// Ping checks the connection.
func (*Client) Ping(times int) error { return nil }
-- tools/hookgen.yaml --
client: example.com/sdk.Client
allowed_methods: [Ping]
`

func wantPingAndNoOtherChange(t *testing.T, m *modtest.Module, c gen.Config) {
	t.Helper()
	before := m.Snapshot()
	mustGenerate(t, c)
	m.WantChanged(before, generatedFiles...)
	if tools := m.Read("tools/tools.json"); !strings.Contains(tools, "the connection") || !strings.Contains(tools, `"times"`) {
		t.Errorf("tools.json does not describe Ping:\n%s", tools)
	}
}

func TestClientInAnotherModuleOfTheWorkspace(t *testing.T) {
	m := modtest.New(t, otherModule)
	t.Setenv("GOWORK", "")
	m.Go("work", "init", ".", "./sdk")
	wantPingAndNoOtherChange(t, m, toolsOf(m))
}

func TestVendoredClientOffline(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	m := modtest.New(t, otherModule)
	m.Write("app.go", "package app\n\nimport _ \"example.com/sdk\"\n")
	m.Go("mod", "edit", "-require=example.com/sdk@v1.0.0", "-replace=example.com/sdk=./sdk")
	m.Go("mod", "vendor")
	if err := os.RemoveAll(m.Path("sdk")); err != nil {
		t.Fatal(err)
	}
	wantPingAndNoOtherChange(t, m, toolsOf(m))
}

func TestClientBehindABuildTag(t *testing.T) {
	m := modtest.New(t, otherModule)
	m.RequireHookgen()
	m.Go("mod", "edit", "-require=example.com/sdk@v1.0.0", "-replace=example.com/sdk=./sdk")
	m.Write("sdk/sdk.go", "//go:build cloud\n\n"+m.Read("sdk/sdk.go"))
	m.Write("tools/doc.go", "package tools\n")
	_, err := gen.Generate(t.Context(), toolsOf(m))
	wantErrorWith(t, err, "build_tags")

	tagged := toolsOf(m)
	tagged.BuildTags = []string{"cloud"}
	wantPingAndNoOtherChange(t, m, tagged)
	m.Go("vet", "./tools")
	m.Go("vet", "-tags=cloud", "./tools")

	m.Write("tools/hookgen.yaml", m.Read("tools/hookgen.yaml")+"build_tags: [cloud]\n")
	if report := mustCheck(t, toolsOf(m), tagged); report.Changed() {
		t.Errorf("the key and the flag disagree: %s", report.Text())
	}
}

func TestMissingSDKPrintsGoGetAndLeavesGoMod(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	for name, setUp := range map[string]func(t *testing.T, m *modtest.Module){
		"by default": func(*testing.T, *modtest.Module) {},
		"GOFLAGS":    func(t *testing.T, _ *modtest.Module) { t.Setenv("GOFLAGS", "-mod=mod") },
		"go env -w": func(t *testing.T, m *modtest.Module) {
			m.Write("goenv", "GOFLAGS=-mod=mod\n")
			t.Setenv("GOENV", m.Path("goenv"))
			t.Setenv("GOFLAGS", "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := modtest.New(t, otherModule)
			m.Go("mod", "edit", "-replace=example.com/sdk=./sdk") // so that -mod=mod could add it
			setUp(t, m)
			before := m.Snapshot()
			_, err := gen.Generate(t.Context(), toolsOf(m))
			wantErrorWith(t, err, "hookgen.yaml:1:9: ", "run: go get example.com/sdk")
			m.WantChanged(before)
		})
	}
}

func TestSDKThatOnlyADependencyRequiresPrintsGoGet(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	m := modtest.New(t, otherModule)
	m.Write("lib/go.mod", "module example.com/lib\n\ngo 1.26.0\n\nrequire example.com/sdk v1.0.0\n")
	m.Go("mod", "edit", "-require=example.com/lib@v1.0.0", "-replace=example.com/lib=./lib", "-replace=example.com/sdk=./sdk")
	_, err := gen.Generate(t.Context(), toolsOf(m))
	wantErrorWith(t, err, "run: go get example.com/sdk\n")
	m.Write("more/doc.go", "package more\n")
	_, err = gen.Init(t.Context(), gen.InitConfig{Config: gen.Config{Client: "example.com/sdk.Client", AllowedMethods: []string{"Ping"}, Dir: m.Path("more")}})
	wantErrorWith(t, err, "run: go get example.com/sdk\n")

	m.Go("get", "example.com/sdk")
	wantPingAndNoOtherChange(t, m, toolsOf(m))
}

func TestOutsideAModule(t *testing.T) {
	_, err := gen.Generate(t.Context(), gen.Config{Client: "net/http.Client", AllowedMethods: []string{"Get"}, Dir: t.TempDir()})
	wantErrorWith(t, err, "go mod init")
}

func TestCheckListsSharedPackagesOnce(t *testing.T) {
	m := modtest.New(t, shop)
	listings := 0
	first := toolsOf(m)
	first.Progress = func(stage string) { listings += strings.Count(stage, "listing") }
	m.Write("more/doc.go", "package more\n")
	second := gen.Config{Client: "../store.Client", AllowedMethods: []string{"GetItem"}, Dir: m.Path("more"), Progress: first.Progress}
	if text := mustCheck(t, first, second).Text(); listings != 1 || strings.Count(text, "not generated yet") != 2 {
		t.Errorf("%d listings gave:\n%s", listings, text)
	}
}

func TestOldRuntimeFailsToCompileReadably(t *testing.T) {
	m := modtest.New(t, shop)
	m.RequireHookgen()
	mustGenerate(t, toolsOf(m))
	m.Go("build", "./tools")

	// An overlay makes the runtime one that predates this kind of generated code.
	const guard = "SupportsGeneratedCodeVersion"
	source := modtest.Checkout() + "/runtime/generated.go"
	current, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	m.Write("old.txt", strings.ReplaceAll(string(current), guard, "Older"))
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {source: m.Path("old.txt")}})
	if err != nil {
		t.Fatal(err)
	}
	m.Write("overlay.json", string(overlay))

	output, err := m.TryGo("build", "-overlay=overlay.json", "./tools")
	if err == nil || !strings.Contains(output, "undefined: runtime."+guard) {
		t.Errorf("got %v:\n%s", err, output)
	}
}
