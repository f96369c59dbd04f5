package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/adapters/examples/internal/demos3"
	"github.com/hookgen/hookgen/adapters/internal/mcpclients"
)

// Under the name s3mcp, the test program is the command.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "s3mcp" {
		main()
		return
	}
	m.Run()
}

func program(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s3mcp")
	self, err := os.Executable()
	if err == nil {
		err = os.Symlink(self, path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// start returns a function that makes a call and checks its result.
func start(t *testing.T, environment []string, flags ...string) func(name, arguments, want string) {
	command := exec.Command(program(t), flags...)
	command.Env = append(environment, "HOME="+t.TempDir(), "AWS_EC2_METADATA_DISABLED=true")
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := client.Close(); err != nil {
			t.Errorf("the server did not exit cleanly: %v", err)
		}
	})
	return func(name, arguments, want string) {
		t.Helper()
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(got, want) {
			t.Errorf("%s %s:\n got %.400s\nwant %s", name, arguments, got, want)
		}
	}
}

const (
	put = `{"name":"s3_put_object","arguments":{"Key":"note.txt","BodyText":"hello"}}`
	get = `{"name":"s3_get_object","arguments":{"Key":"note.txt"}}`
)

func TestWithoutFlags(t *testing.T) {
	call := start(t, nil)
	call("search_tools", `{"query":"put object"}`, `"name":"s3_put_object"`)
	call("call_read_tool", put, "nothing was run")
	call("call_tool", put, "ETag")
	call("call_read_tool", get, `"BodyText":"hello"`)
}

func TestOwnS3(t *testing.T) {
	client, stop, err := demos3.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	environment := []string{"AWS_ENDPOINT_URL=" + *client.Options().BaseEndpoint, "AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy"}
	reading := start(t, environment, "-bucket", demos3.Bucket)
	reading("call_tool", put, "there is no tool")
	start(t, environment, "-bucket", demos3.Bucket, "-write")("call_tool", put, "ETag")
	reading("call_tool", get, `"BodyText":"hello"`)
}

func TestInspectorOverStdio(t *testing.T) {
	mcpclients.Need(t)
	for _, era := range []string{"legacy", "modern"} {
		for want, arguments := range map[string][]string{
			"call_read_tool": {"--method", "tools/list", "--strict"},
			"s3_put_object":  {"--method", "tools/call", "--tool-name", "search_tools", "--tool-arg", "query=put object"},
			"south,1430": {"--method", "tools/call", "--tool-name", "call_read_tool", "--tool-args-json",
				`{"name":"s3_get_object","arguments":{"Key":"reports/2026-09.csv"}}`},
		} {
			if got := mcpclients.Inspect(t, program(t), append(arguments, "--protocol-era", era)...).Raw; !strings.Contains(got, want) {
				t.Errorf("%s %q:\n got %.400s\nwant %s", era, arguments, got, want)
			}
		}
	}
}
