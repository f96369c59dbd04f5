// Package mcpclients runs the official MCP clients, which .ci/node.sh installs, for tests.
package mcpclients

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"
)

// Need skips a test that cannot have the clients.
func Need(t *testing.T) {
	t.Helper()
	if os.Getenv("HOOKGEN_TEST_NODE") == "" || testing.Short() {
		t.Skip("needs HOOKGEN_TEST_NODE and HOOKGEN_TEST_NODE_MODULES (see .ci/node.sh), and no -short")
	}
}

// Inspect runs the Inspector's CLI on a URL or a program, and returns the server's result.
func Inspect(t *testing.T, target string, arguments ...string) gjson.Result {
	t.Helper()
	output, err := run(t, "mcp-inspector", slices.Concat([]string{"--cli", target, "--format", "json", "--connect-timeout", "0"}, arguments))
	result := gjson.Get(output, "result")
	if !result.Exists() || err != nil && !result.Get("isError").Bool() { // it fails on a tool's error too
		t.Fatalf("inspector %q: %v\n%s", arguments, err, output)
	}
	return result
}

// A Check is one finding of the conformance suite.
type Check struct{ ID, Status, ErrorMessage string }

// Conform runs one scenario of the conformance suite on a server.
func Conform(t *testing.T, url, revision, scenario string) []Check {
	t.Helper()
	folder := t.TempDir()
	// The exit status says only what the checks say too.
	output, _ := run(t, "conformance", []string{"server", "--url", url, "--spec-version", revision, "--scenario", scenario, "-o", folder})
	reports, _ := filepath.Glob(filepath.Join(folder, "*", "checks.json"))
	if len(reports) != 1 {
		t.Fatalf("found %d reports:\n%s", len(reports), output)
	}
	var checks []Check
	report, err := os.ReadFile(reports[0])
	if err == nil {
		err = json.Unmarshal(report, &checks)
	}
	if err != nil {
		t.Fatal(err)
	}
	return checks
}

func run(t *testing.T, program string, arguments []string) (string, error) {
	node, script := os.Getenv("HOOKGEN_TEST_NODE"), filepath.Join(os.Getenv("HOOKGEN_TEST_NODE_MODULES"), ".bin", program)
	command := exec.CommandContext(t.Context(), node, append([]string{script}, arguments...)...)
	command.Dir = t.TempDir()
	command.Env = []string{"HOME=" + command.Dir, "PATH=" + filepath.Dir(node), "NO_COLOR=1"} // none of the user's settings
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	return stdout.String() + stderr.String(), err
}
