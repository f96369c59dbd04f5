// Package upgrade upgrades real SDKs, and holds hookgen's report against their source.
package upgrade

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/modtest"
)

type change struct {
	Tool, Argument, Kind, Detail string
	Breaking, Widens             bool
}

type upgrade struct {
	module, from, to string
	// folders hold the client and the types of its arguments.
	folders []string
	// breaking lists every change that breaks a call.
	breaking []string
	// beyondSyntax lists the true changes that a plain reading of the source cannot show.
	beyondSyntax []string
}

func TestRedis(t *testing.T) {
	u := upgrade{module: "github.com/redis/go-redis/v9", from: "v9.18.0", to: "v9.24.0", folders: []string{"."}}
	for _, method := range []string{"TSDecrBy", "TSIncrBy"} {
		// The parameter timestamp is now called value. It no longer clashes with the Timestamp
		// of the options, so these move up to the top level.
		u.breaking = append(u.breaking, method+" timestamp removed", method+" value added",
			method+"WithArgs timestamp removed", method+"WithArgs value added", method+"WithArgs options removed")
		u.beyondSyntax = append(u.beyondSyntax, method+"WithArgs options removed")
		for field := range strings.FieldsSeq("Timestamp Retention ChunkSize Uncompressed DuplicatePolicy Labels IgnoreMaxTimeDiff IgnoreMaxValDiff") {
			u.beyondSyntax = append(u.beyondSyntax, method+"WithArgs "+field+" added")
		}
	}
	u.run(t)
}

func TestDynamoDB(t *testing.T) {
	upgrade{module: "github.com/aws/aws-sdk-go-v2/service/dynamodb", from: "v1.34.5", to: "v1.74.1", folders: []string{".", "types"}}.run(t)
}

func (u upgrade) run(t *testing.T) {
	if testing.Short() {
		t.Skip("downloads two versions of " + u.module)
	}
	m := modtest.New(t, "-- doc.go --\npackage tools\n")
	before := u.install(t, m, u.from)
	if _, err := gen.Init(t.Context(), gen.InitConfig{Config: gen.Config{Client: u.module + ".Client", AllowedMethods: []string{"*"}, Dir: m.Dir}}); err != nil {
		t.Fatal(err)
	}
	after := u.install(t, m, u.to)
	report, err := gen.Generate(t.Context(), gen.Config{Dir: m.Dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Log(report.Summary())

	methods := methodsByTool(t, m)
	want := slices.Clone(u.beyondSyntax)
	for method := range maps.Values(methods) {
		want = append(want, differences(method, before.arguments(method), after.arguments(method))...)
	}
	var got, breaking []string
	for _, c := range changesOf(t, report) {
		method := methods[c.Tool]
		line := method + " " + after.withoutStructParameter(method, c.Argument) + " " + c.Kind
		if c.Breaking {
			breaking = append(breaking, line)
		}
		if c.Kind == "added" && !c.Widens {
			t.Errorf("%s is not marked as widening", line)
		}
		if c.Kind != "description" {
			got = append(got, line)
		}
	}
	if len(want) < 50 {
		t.Errorf("the source shows only %d changes", len(want))
	}
	wantSame(t, "changes", got, want)
	wantSame(t, "breaking changes", breaking, u.breaking)
}

func (u upgrade) install(t *testing.T, m *modtest.Module, version string) *source {
	t.Helper()
	if output, err := m.TryGo("get", u.module+"@"+version); err != nil {
		t.Skipf("%s@%s cannot be had: %v\n%s", u.module, version, err, output)
	}
	return readSource(t, strings.TrimSpace(m.Go("list", "-m", "-f={{.Dir}}", u.module)), u.folders)
}

func methodsByTool(t *testing.T, m *modtest.Module) map[string]string {
	var manifest struct {
		Tools []struct{ Name, Method string }
	}
	if err := json.Unmarshal([]byte(m.Read("tools.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	methods := map[string]string{}
	for _, tool := range manifest.Tools {
		methods[tool.Name] = tool.Method
	}
	return methods
}

func changesOf(t *testing.T, report *gen.Report) []change {
	var printed struct{ Toolsets []struct{ Changes []change } }
	if err := json.Unmarshal([]byte(report.JSON()), &printed); err != nil || len(printed.Toolsets) != 1 {
		t.Fatalf("%v:\n%s", err, report.JSON())
	}
	return printed.Toolsets[0].Changes
}

func wantSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("%s: reported, but not in the source: %s", what, line)
		}
	}
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("%s: in the source, but not reported: %s", what, line)
		}
	}
}
