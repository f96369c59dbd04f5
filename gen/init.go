package gen

import (
	"context"
	"errors"
	"fmt"
	"go/format"
	"go/token"
	"os"
	"os/exec"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/analyze"
	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/load"
	"github.com/hookgen/hookgen/internal/directive"
)

const (
	directiveFile = "hookgen.go"
	serverFile    = "cmd/mcp/main.go"

	commandPackage = "github.com/hookgen/hookgen/cmd/hookgen"
	runtimePackage = "github.com/hookgen/hookgen/runtime"
	serverPackage  = "github.com/hookgen/hookgen/adapters/mcpserver"
)

// An InitConfig says how to start a toolset. It needs Client and AllowedMethods, which may hold
// patterns such as Get*.
type InitConfig struct {
	Config
	// MCP asks for an MCP server too, in cmd/mcp/main.go.
	MCP bool
}

// A Start says what [Init] has done.
type Start struct {
	// Warnings name the methods that were left out, and whatever else is worth a look.
	Warnings []string

	summary startSummary
}

type startSummary struct {
	Files   []string
	Tools   int
	Missing []string // packages that the new files import and the module lacks
	// NoCommand says that the go:generate line will not find hookgen.
	NoCommand bool
	MCP       bool
}

// Text names the new files and the next steps.
func (s *Start) Text() string { return render("init.txt.tmpl", s.summary) }

// Init writes a first hookgen.yaml and a go:generate line, and generates. It overwrites nothing,
// and leaves nothing behind when it fails.
func Init(ctx context.Context, c InitConfig) (*Start, error) {
	if len(c.AllowedMethods) == 0 {
		return nil, errors.New("name the methods to allow, or patterns such as Get*")
	}
	s := &starter{job: &job{Config: c.Config}, Start: Start{summary: startSummary{MCP: c.MCP}}}
	imports := []string{runtimePackage}
	if c.MCP {
		imports = append(imports, serverPackage)
	}
	// The pattern "tool" lists hookgen's command just if go.mod names it as a tool.
	workspace, candidates, err := s.survey(ctx, append(imports, "tool")...)
	if err != nil {
		return nil, err
	}
	s.workspace = workspace
	s.summary.Missing = slices.DeleteFunc(imports, s.has)

	if err := s.addToolset(candidates); err != nil {
		return nil, err
	}
	if err := errors.Join(s.addDirective(), s.addServer(), ctx.Err()); err != nil {
		return nil, err
	}
	if err := s.create(s.summary.Files); err != nil {
		return nil, err
	}
	s.Warnings = append(s.Warnings, s.warnings.Strings()...)
	return &s.Start, nil
}

// A starter makes every new file in memory before any is written.
type starter struct {
	*job
	Start
	workspace *load.Workspace
}

func (s *starter) has(pkg string) bool {
	_, err := s.workspace.ImportPath(pkg)
	return err == nil
}

func (s *starter) add(name string, content []byte) error {
	s.files[name], s.summary.Files = content, append(s.summary.Files, name)
	if _, err := os.Lstat(s.path(name)); err != nil {
		return nil
	}
	if name == config.DefaultName {
		return fmt.Errorf("%s exists, and init overwrites nothing; edit it and run go generate, or start in another folder", name)
	}
	return fmt.Errorf("%s exists, and init overwrites nothing; remove it, or start in another folder", name)
}

func (s *starter) addToolset(candidates []analyze.Candidate) error {
	starter := s.choose(candidates)
	if len(s.problems) > 0 {
		return s.problems
	}
	text := []byte(render("hookgen.yaml.tmpl", starter))
	s.files = map[string][]byte{}
	if err := s.add(config.DefaultName, text); err != nil {
		return err
	}
	// Generating from the new file's text shows that go generate will give the same.
	if s.file, s.problems = config.Parse(s.path(config.DefaultName), text, nil); len(s.problems) == 0 {
		s.generate(s.workspace)
	}
	failures := []error{s.problems.Err()}
	for _, name := range outputs {
		if len(s.problems) == 0 {
			failures = append(failures, s.add(name, s.files[name]))
		}
	}
	s.files[config.DefaultName], s.summary.Tools = text, len(starter.Methods)
	return errors.Join(failures...)
}

type starterConfig struct {
	Package, Client, ToolPrefix string
	BuildTags                   []string
	Methods, Reading, LeftOut   []Method
}

// choose leaves out what a pattern matched and can be no tool. A method that was named has to be one.
func (s *starter) choose(candidates []analyze.Candidate) starterConfig {
	starter := starterConfig{Package: s.output.Package, Client: s.Client, ToolPrefix: s.ToolPrefix, BuildTags: config.Texts(s.file.BuildTags)}
	byTool := map[string]string{}
	for _, candidate := range candidates {
		method := describeCandidate(candidate)
		if other := byTool[method.Tool]; method.Refusal == "" && other != "" {
			method.Refusal = fmt.Sprintf("its tool would be called %s, like that of %s", method.Tool, other)
		}
		switch {
		case method.Refusal == "":
			byTool[method.Tool], starter.Methods = method.Name, append(starter.Methods, method)
			if method.Reads {
				starter.Reading = append(starter.Reading, method)
			}
		case slices.Contains(s.AllowedMethods, method.Name):
			s.problems.Addf(token.Position{}, "%s cannot be a tool as it is: %s", method.Name, method.Refusal)
		default:
			starter.LeftOut = append(starter.LeftOut, method)
			s.Warnings = append(s.Warnings, fmt.Sprintf("warning: %s is left out: %s", method.Name, method.Refusal))
		}
	}
	if len(starter.Methods) == 0 && len(s.problems) == 0 {
		s.problems.Add(token.Position{}, "none of these methods can be a tool", s.Warnings...)
	}
	return starter
}

func (s *starter) addDirective() error {
	lines, err := directive.In(s.file.Dir)
	switch {
	case err != nil:
		return err
	case len(lines) > 0 && len(lines[0].Args) > 0:
		return fmt.Errorf("%s: this line already runs hookgen, with settings of its own; remove it, or start in another folder", lines[0].Place)
	case len(lines) > 0:
		return nil
	}
	command := "go tool hookgen"
	if !s.has(commandPackage) {
		_, err := exec.LookPath("hookgen")
		command, s.summary.NoCommand = "hookgen", err != nil
	}
	return s.add(directiveFile, fmt.Appendf(nil, "package %s\n\n//go:generate %s\n", s.output.Package, command))
}

func (s *starter) addServer() error {
	if !s.summary.MCP {
		return nil
	}
	if s.set.Package == "main" {
		return errors.New("the server could not import tools that are in package main; run init -mcp in a folder of their own")
	}
	api := s.set.API
	source, err := format.Source([]byte(render("mcp_main.go.tmpl", struct{ ToolsetImport, ToolsetPackage, Name, New, Client, Pinned string }{
		s.set.ImportPath, s.set.Package, s.set.Name, api.New, api.Client, api.Pinned,
	})))
	return errors.Join(err, s.add(serverFile, source))
}
