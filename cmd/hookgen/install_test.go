package main

import (
	"os"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/internal/modtest"
)

const caller = `
-- main.go --
package main

import (
	"context"
	"fmt"

	"example.com/app/store"
	"example.com/app/tools"
	"github.com/hookgen/hookgen/runtime"
)

func main() {
	registry, err := runtime.NewRegistry(runtime.Options{}, tools.New(&store.Client{}))
	if err != nil {
		panic(err)
	}
	result, err := registry.NewSession().Call(context.Background(), runtime.Call{ID: "1", Name: "get_item", Arguments: []byte("{\"name\": \"tea\"}")})
	fmt.Println(result.Content, err)
}
`

func TestFromInitToACall(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
	}
	t.Setenv("GOWORK", "")
	for name, install := range map[string]func(*testing.T, *modtest.Module){
		"as a tool": func(_ *testing.T, m *modtest.Module) {
			m.Go("work", "init", ".", modtest.Checkout()) // whose go.mod has the tool line
		},
		"on the PATH": func(t *testing.T, m *modtest.Module) {
			bin := t.TempDir()
			m.Go("build", "-C", modtest.Checkout(), "-o", bin, "./cmd/hookgen")
			t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			m.RequireHookgen()
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := modtest.New(t, shop+caller)
			install(t, m)
			t.Chdir(m.Path("tools"))
			hookgen(t, "init ../store.Client -methods Get*", 0, "Next:\n  - Review", silent)

			m.Write("tools/toolset_gen.go", "")
			if output := m.Go("generate", "./..."); output != "" {
				t.Errorf("a clean run printed %q", output)
			}
			if output := m.Go("run", "."); !strings.HasSuffix(output, "\"item tea\" <nil>\n") {
				t.Errorf("got %q", output)
			}
		})
	}
}
