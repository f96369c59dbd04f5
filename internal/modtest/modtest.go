// Package modtest makes Go modules outside the checkout, for tests that use hookgen as its users do.
package modtest

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"
)

// A Module is a temporary folder with a go.mod.
type Module struct {
	Dir string
	t   testing.TB
}

// New makes the module example.com/app with the files of a txtar archive.
func New(t testing.TB, archive string) *Module {
	t.Helper()
	m := &Module{Dir: t.TempDir(), t: t}
	m.Write("go.mod", "module example.com/app\n\ngo 1.26.0\n")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		m.Write(file.Name, string(file.Data))
	}
	return m
}

// Checkout returns the folder of hookgen's own module.
func Checkout() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// RequireHookgen makes the checkout's packages available, at the versions that it has downloaded.
func (m *Module) RequireHookgen() {
	m.t.Helper()
	checkout := &Module{Dir: Checkout(), t: m.t}
	m.Write("go.mod", checkout.Read("go.mod"))
	m.Write("go.sum", checkout.Read("go.sum"))
	const hookgen = "github.com/hookgen/hookgen"
	m.Go("mod", "edit", "-module=example.com/app", "-require="+hookgen+"@v0.0.0-00010101000000-000000000000",
		"-replace="+hookgen+"="+checkout.Dir, "-droptool="+hookgen+"/cmd/hookgen")
}

// Path returns where a file of the module is.
func (m *Module) Path(name string) string { return filepath.Join(m.Dir, name) }

// Write writes a file, with its folders.
func (m *Module) Write(name, content string) {
	m.t.Helper()
	m.must(os.MkdirAll(filepath.Dir(m.Path(name)), 0o777))
	m.must(os.WriteFile(m.Path(name), []byte(content), 0o666))
}

// Read returns a file's content.
func (m *Module) Read(name string) string {
	m.t.Helper()
	data, err := os.ReadFile(m.Path(name))
	m.must(err)
	return string(data)
}

// TryGo runs the go command in the module, and returns all that it prints.
func (m *Module) TryGo(args ...string) (string, error) {
	command := exec.CommandContext(m.t.Context(), "go", args...)
	command.Dir = m.Dir
	output, err := command.CombinedOutput()
	return string(output), err
}

// Go is TryGo for a command that must succeed.
func (m *Module) Go(args ...string) string {
	m.t.Helper()
	output, err := m.TryGo(args...)
	if err != nil {
		m.t.Fatalf("go %v: %v\n%s", args, err, output)
	}
	return output
}

// A Snapshot maps the name of each file to its content, and that of each folder to "".
type Snapshot map[string]string

// Snapshot reads the whole module.
func (m *Module) Snapshot() Snapshot {
	m.t.Helper()
	files := Snapshot{}
	m.must(fs.WalkDir(os.DirFS(m.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if files[name] = ""; err == nil && entry.Type().IsRegular() {
			files[name] = m.Read(name)
		}
		return err
	}))
	return files
}

// WantChanged fails the test unless just the named files differ from a snapshot, or are new or gone.
func (m *Module) WantChanged(before Snapshot, want ...string) {
	m.t.Helper()
	changed := m.Snapshot()
	for name, old := range before {
		if now, exists := changed[name]; exists && now == old {
			delete(changed, name)
		} else {
			changed[name] = now
		}
	}
	if got := slices.Sorted(maps.Keys(changed)); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		m.t.Errorf("these files changed: %q; want %q", got, want)
	}
}

func (m *Module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}
