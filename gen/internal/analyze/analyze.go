// Package analyze turns a client's types and a config into the model. Every decision is made here, once.
package analyze

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/load"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// Output is the package that the code is generated into.
type Output struct {
	load.Folder
	ImportPath string
}

type analyzer struct {
	config  *config.File
	output  Output
	program *load.Program
	client  types.Type
	home    *types.Package
	table   []known
	aliases []*types.Alias

	problems, warnings diag.List
	// matched holds the names in the config that were found somewhere.
	matched map[config.Name]bool
	// memberNames holds what a name that was not found might mean.
	memberNames map[string]bool

	pins []*model.Pin
	// lacking holds a problem for each method that does not have a pin.
	lacking map[*model.Pin]diag.List

	shapes          map[string]*model.Shape
	pathParts       map[*model.Shape]*model.Shape
	settled, warned map[*model.Shape]bool
	depth           int
	constants       map[*types.Package]map[*types.TypeName][]*types.Const
	variants        map[string][]variant

	views  []model.View
	viewed map[string]bool
}

func newAnalyzer(file *config.File, output Output) *analyzer {
	return &analyzer{
		config: file, output: output,
		matched: map[config.Name]bool{}, memberNames: map[string]bool{}, lacking: map[*model.Pin]diag.List{},
		shapes: map[string]*model.Shape{}, settled: map[*model.Shape]bool{}, warned: map[*model.Shape]bool{},
		constants: map[*types.Package]map[*types.TypeName][]*types.Const{}, variants: map[string][]variant{},
		viewed: map[string]bool{}, pathParts: map[*model.Shape]*model.Shape{},
	}
}

func (a *analyzer) problemf(at config.Name, format string, args ...any) {
	a.problems.Addf(a.config.At(at), format, args...)
}

// Toolset builds the model. It is of no use when there are problems.
func Toolset(workspace *load.Workspace, file *config.File, output Output) (set *model.Toolset, warnings, problems diag.List) {
	a := newAnalyzer(file, output)
	allowed := config.Texts(file.AllowedMethods)
	if !a.loadClient(workspace, func(method string) bool { return slices.Contains(allowed, method) }) {
		return nil, nil, a.problems
	}
	a.declarePins()
	set = &model.Toolset{
		Package: output.Package, ImportPath: output.ImportPath, BuildTags: config.Texts(file.BuildTags), Taken: output.Declared, API: a.api(),
		Name: cmp.Or(strings.TrimSuffix(file.ToolPrefix.Text, "_"), output.Package), Summary: strings.TrimSpace(file.Summary), Pins: a.pins, Misses: a.misses(),
	}
	if client, err := a.nameable(a.client); err == nil {
		set.Client = client
	}
	if module, own := workspace.Module(a.home.Path()); !own {
		set.Credit = module
	}
	byName := map[string]*model.Tool{}
	for _, name := range file.AllowedMethods {
		tool := a.tool(name)
		if tool == nil {
			continue
		}
		if other := byName[tool.Name]; other != nil && other.Method != tool.Method {
			a.problems.Add(tool.Pos, fmt.Sprintf("%s and %s would both be called %s", other.Method, tool.Method, tool.Name),
				fmt.Sprintf("to rename one, add: methods: {%s: {name: NAME}}", tool.Method))
		}
		byName[tool.Name] = tool
		set.Tools = append(set.Tools, tool)
	}
	set.Views = a.views
	a.shareSensitive(set.Tools)
	if len(set.Tools) > 0 {
		a.checkMatched(set.Tools)
	}
	if len(a.problems) > 0 && a.program.SyntaxError != nil {
		a.problems.Addf(a.config.At(config.Name{}), "the client's source has a syntax error, which may be the cause: %v", a.program.SyntaxError)
	}
	return set, a.warnings, a.problems
}

// A Candidate is a method of the client, with the tool it would be or the reason why it can be none.
type Candidate struct {
	Method  string
	Tool    *model.Tool
	Refusal string
}

// Survey tries every method of the client by itself.
func Survey(workspace *load.Workspace, file *config.File, output Output) ([]Candidate, error) {
	a := newAnalyzer(file, output)
	if !a.loadClient(workspace, func(string) bool { return true }) {
		return nil, a.problems
	}
	var candidates []Candidate
	for _, name := range a.methodNames() {
		a.problems = nil
		candidate := Candidate{Method: name, Tool: a.tool(config.Name{Text: name})}
		if len(a.problems) > 0 {
			candidate.Tool, candidate.Refusal = nil, strings.TrimLeft(strings.TrimPrefix(a.problems[0].Message, name), ": ")
		}
		candidates = append(candidates, candidate)
	}
	return candidates, nil
}

// checkMatched reports the names in the config that apply to every method and matched in none.
func (a *analyzer) checkMatched(tools []*model.Tool) {
	var paths, typeNames []string
	seen := map[*model.Shape]bool{}
	for _, tool := range tools {
		paths = append(paths, pathsBeside(tool.Input, "")...)
		for _, s := range reachable(tool.Input, seen) {
			for _, f := range s.Fields {
				a.memberNames[f.Name] = true
			}
			if name := typeName(s.Type); name != nil && a.constantsOf(s.Type) != nil {
				typeNames = append(typeNames, name.Name())
			}
		}
	}
	members := slices.Sorted(maps.Keys(a.memberNames))
	for _, list := range []struct {
		names      []config.Name
		what       string
		candidates []string
	}{
		{a.config.HiddenArguments, "an argument", paths},
		{a.config.PathArguments, "a string argument", members},
		{a.config.Sensitive, "an argument or a result member", members},
		{a.config.Cursors, "a result member", members},
		{a.config.OpenEnums, "an enum", typeNames},
		{config.Keys(a.config.Types), "a type", nil},
	} {
		for _, name := range list.names {
			if !a.matched[name] {
				a.problemf(name, "no allowed method has %s called %s%s", list.what, name, names.Suggest(name.Text, list.candidates))
			}
		}
	}
	for _, name := range a.config.PinnedArguments {
		switch pin := a.pinNamed(name.Text); {
		case pin == nil:
		case pin.Type == nil && (len(a.lacking[pin]) == len(tools) || len(a.problems)+len(a.lacking[pin]) == 0):
			a.problems.Add(a.config.At(name), fmt.Sprintf("no allowed method has an argument called %s to pin%s", name, names.Suggest(name.Text, paths)), firstNotes(a.lacking[pin])...)
		default:
			a.problems = append(a.problems, a.lacking[pin]...)
		}
	}
}

func firstNotes(problems diag.List) []string {
	if len(problems) == 0 {
		return nil
	}
	return problems[0].Notes
}
