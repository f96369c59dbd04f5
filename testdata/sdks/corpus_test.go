package sdks_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/schematest"
	"github.com/hookgen/hookgen/testdata/sdks/internal/corpus"
)

// TestCorpus generates every client into _generated, and then runs the tests in calls, which import the output.
func TestCorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles large SDKs")
	}
	for _, client := range corpus.Clients {
		t.Run(client.Name, func(t *testing.T) {
			dir := filepath.Join("_generated", client.Name)
			check(t, os.RemoveAll(dir))
			config, methods := client.Configure(t, dir)
			checkShare(t, client.Name, methods)
			_, err := gen.Generate(t.Context(), config)
			check(t, err)
			check(t, schematest.Check(read(t, filepath.Join(dir, "tools.json"))))
			addRecorder(t, dir)
		})
	}
	if t.Failed() {
		return
	}

	// Reading the inner tests makes a cached result depend on them.
	sources, _ := filepath.Glob("calls/*.go")
	for _, source := range sources {
		read(t, source)
	}
	command := exec.CommandContext(t.Context(), "go", "test", "-tags=corpus", "-count=1", "-v", "./calls")
	command.Env = append(os.Environ(), "HOOKGEN_TEST_DATA="+os.Getenv("HOOKGEN_TEST_DATA"))
	output, err := command.CombinedOutput()
	t.Logf("%s", output)
	check(t, err)
}

func checkShare(t *testing.T, client string, methods []gen.Method) {
	var generated, refusals []string
	for _, method := range methods {
		if method.Refusal == "" {
			generated = append(generated, method.Name)
		} else {
			refusals = append(refusals, fmt.Sprintf("%s %s", method.Name, method.Refusal))
		}
	}
	share := 100 * float64(len(generated)) / float64(len(methods))
	t.Logf("%d of %d methods (%.1f%%)\n%s", len(generated), len(methods), share, strings.Join(refusals, "\n"))

	switch client {
	case "issues", "repositories", "pulls":
		if share < 97 {
			t.Error("under 97%")
		}
	case "redis":
		if share < 90 {
			t.Error("under 90%")
		}
	case "pods", "deployments":
		for _, method := range []string{"Get", "List", "Create", "Update", "Patch", "Delete"} {
			if !slices.Contains(generated, method) {
				t.Errorf("%s is refused", method)
			}
		}
	default:
		for _, refusal := range refusals {
			if !strings.Contains(refusal, "stream") {
				t.Errorf("only streams may be refused: %s", refusal)
			}
		}
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
