package adapters_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hookgen/hookgen/templates"
)

const root = "github.com/hookgen/hookgen"

// A module outside the checkout gets the committed root and adapters from git, builds every adapter, and
// serves a toolset of its own with the main that `hookgen init -mcp` writes.
func TestInstallFromGit(t *testing.T) {
	if os.Getenv("HOOKGEN_TEST_INSTALL") == "" || testing.Short() {
		t.Skip("uses git and the module proxy; needs HOOKGEN_TEST_INSTALL=1, and no -short")
	}
	m := module{t, t.TempDir()}
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GOWORK": "off", "GOFLAGS": "-mod=mod", "GOPRIVATE": root,
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.file://" + checkout + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + root,
	} {
		t.Setenv(name, value)
	}
	commit := "@" + strings.TrimSpace(m.run("git", "-C", checkout, "rev-parse", "HEAD"))
	m.run("go", "mod", "init", "example.com/shop")
	m.run("go", "get", root+commit, root+"/adapters"+commit)
	m.run("go", "build", "-o", "hookgen", root+"/cmd/hookgen")
	for _, adapter := range []string{"anthropictools", "bedrocktools", "einotools", "geminitools", "mcpserver", "openaitools", "otelhook"} {
		m.run("go", "build", root+"/adapters/"+adapter)
	}

	m.write("shop.go", `package shop
		type Shop struct{}
		// Greet greets a guest.
		func (Shop) Greet(branch, guest string) string { return branch + " welcomes " + guest }`)
	const config = "client: example.com/shop.Shop\ntool_prefix: shop\nallowed_methods: [Greet]\n"
	m.checkServer(config, "", "return toolset.Shop{}, nil", `{"branch":"north","guest":"you"}`)
	m.checkServer(config+"pinned_arguments: [branch]\n", "Pinned", `return toolset.Shop{}, toolset.Pinned{Branch: "north"}, nil`, `{"guest":"you"}`)
}

type module struct {
	t      *testing.T
	folder string
}

func (m module) checkServer(config, pinned, filledIn, arguments string) {
	m.write("hookgen.yaml", config)
	m.run(filepath.Join(m.folder, "hookgen"))
	var main bytes.Buffer
	data := map[string]string{"ToolsetImport": "example.com/shop", "ToolsetPackage": "shop", "Name": "shop", "New": "New", "Client": "Client", "Pinned": pinned}
	if err := templates.Render(&main, "mcp_main.go.tmpl", data); err != nil {
		m.t.Fatal(err)
	}
	build := func(source string) *exec.Cmd {
		m.write("cmd/mcp/main.go", source)
		m.run("go", "build", "-o", "server", "./cmd/mcp")
		return exec.Command(filepath.Join(m.folder, "server"))
	}
	if output, err := build(main.String()).CombinedOutput(); err == nil || !strings.Contains(string(output), "fill in the function connect") {
		m.t.Errorf("as written, the server says %q, %v", output, err)
	}

	server := build(regexp.MustCompile(`return nil, .*fill in.*`).ReplaceAllString(main.String(), filledIn))
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(m.t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		m.t.Fatal(err)
	}
	defer client.Close()
	result, err := client.CallTool(m.t.Context(), &mcp.CallToolParams{Name: "shop_greet", Arguments: json.RawMessage(arguments)})
	if got, _ := json.Marshal(result); !bytes.Contains(got, []byte("north welcomes you")) {
		m.t.Errorf("got %s, %v", got, err)
	}
}

func (m module) run(program string, arguments ...string) string {
	m.t.Helper()
	command := exec.CommandContext(m.t.Context(), program, arguments...)
	command.Dir = m.folder
	output, err := command.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func (m module) write(name, content string) {
	m.t.Helper()
	path := filepath.Join(m.folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		m.t.Fatal(err)
	}
}
