package gen_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/schematest"
)

var updateCases = flag.Bool("update-cases", false, "rewrite what the files in testdata/cases expect")

// A scenario is one file of testdata/cases, whose README says what it holds.
type scenario struct {
	name, path, dir string
	archive         *txtar.Archive
}

func (s scenario) file(name string) *txtar.File {
	if i := slices.IndexFunc(s.archive.Files, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
		return &s.archive.Files[i]
	}
	return nil
}

func (s scenario) expect(t *testing.T, name, got string) {
	t.Helper()
	got = strings.ReplaceAll(got, s.dir+string(filepath.Separator), "")
	want := s.file(name)
	switch {
	case want == nil && got == "", want != nil && string(want.Data) == got:
	case *updateCases && want != nil:
		want.Data = []byte(got)
		if err := os.WriteFile(s.path, txtar.Format(s.archive), 0o666); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s differs from %s; -update-cases accepts this:\n%s", name, s.path, got)
	}
}

func TestCases(t *testing.T) {
	module, scenarios := unpackScenarios(t)
	var runnable []scenario
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			if generateScenario(t, s) {
				runnable = append(runnable, s)
			}
		})
	}
	if len(runnable) == 0 {
		return
	}

	player := buildPlayer(t, module, runnable)
	for _, s := range runnable {
		t.Run(s.name+"/calls", func(t *testing.T) {
			command := exec.CommandContext(t.Context(), player, s.name)
			command.Stdin, command.Stderr = bytes.NewReader(s.file("want/calls").Data), os.Stderr
			transcript, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			s.expect(t, "want/calls", string(transcript))
		})
	}
}

func generateScenario(t *testing.T, s scenario) bool {
	report, err := gen.Generate(t.Context(), gen.Config{File: filepath.Join(s.dir, "hookgen.yaml")})
	if err != nil {
		s.expect(t, "want/errors", err.Error()+"\n")
		return false
	}
	if s.file("want/calls") == nil {
		t.Fatal("generation succeeded, but the case has no want/calls")
	}
	s.expect(t, "want/warnings", strings.Join(append(report.Warnings, ""), "\n"))
	for _, name := range []string{"toolset_gen.go", "tools.json", "TOOLS.md"} {
		data, err := os.ReadFile(filepath.Join(s.dir, name))
		if err == nil && name == "tools.json" {
			err = schematest.Check(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		if s.file("want/"+name) != nil {
			s.expect(t, "want/"+name, string(data))
		}
	}
	return true
}

// unpackScenarios makes one module of all cases, so that one build serves them all.
func unpackScenarios(t *testing.T) (module string, scenarios []scenario) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	if module, err = filepath.EvalSymlinks(t.TempDir()); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOWORK", filepath.Join(module, "go.work"))
	writeScenarioFile(t, filepath.Join(module, "go.work"), fmt.Appendf(nil, "go 1.26.0\n\nuse .\nuse %q\n", root))
	writeScenarioFile(t, filepath.Join(module, "go.mod"), []byte("module example.com\n\ngo 1.26.0\n"))

	paths, _ := filepath.Glob("../testdata/cases/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		s := scenario{name: name, path: path, dir: filepath.Join(module, name)}
		if s.archive, err = txtar.ParseFile(path); err != nil {
			t.Fatal(err)
		}
		for _, file := range s.archive.Files {
			if !strings.HasPrefix(file.Name, "want/") {
				writeScenarioFile(t, filepath.Join(s.dir, file.Name), file.Data)
			}
		}
		scenarios = append(scenarios, s)
	}
	return module, scenarios
}

func buildPlayer(t *testing.T, module string, scenarios []scenario) string {
	source, err := os.ReadFile("../testdata/cases/player/main.go")
	if err != nil {
		t.Fatal(err)
	}
	writeScenarioFile(t, filepath.Join(module, "main.go"), source)
	vet := []string{"vet", "."}
	for _, s := range scenarios {
		vet = append(vet, "./"+s.name)
		registration := fmt.Appendf(nil, "package main\n\nimport tools \"example.com/%s\"\n\nfunc init() { toolsets[%[1]q] = tools.Toolset }\n", s.name)
		writeScenarioFile(t, filepath.Join(module, s.name+"_case.go"), registration)
	}
	player := filepath.Join(module, "player.exe")
	for _, arguments := range [][]string{{"build", "-o", player, "."}, vet} {
		command := exec.CommandContext(t.Context(), "go", arguments...)
		command.Dir = module
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", arguments[0], err, output)
		}
	}
	return player
}

func writeScenarioFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}
