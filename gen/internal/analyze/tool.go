package analyze

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/describe"
	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/internal/names"
)

// The runtime has tools of these names.
var reservedNames = []string{"search_tools", "call_tool"}

// tool analyses one allowed method. It returns nil when there is nothing to go on with.
func (a *analyzer) tool(allowed config.Name) *model.Tool {
	name := allowed.Text
	function, _ := method(a.client, name)
	if function == nil {
		if !strings.ContainsAny(name, "*?") { // refused with the config
			a.problemf(allowed, "%s has no method %s%s", spell(deref(a.client)), name, names.Suggest(name, a.methodNames()))
		}
		return nil
	}
	signature, err := a.nameable(function.Type())
	if err != nil {
		a.problems.Add(a.config.At(allowed), fmt.Sprintf("%s cannot be called from package %s: %v", name, a.output.Package, err),
			diag.Place(a.program.Position(function))+": declared here", "wrap the call in a method of your own, or take it out of allowed_methods")
		return nil
	}

	settings := a.config.Method(name)
	_, clientName := a.config.Client.Split()
	description, deprecated := describe.Method(clientName+"."+name, a.program.Doc(function))
	tool := &model.Tool{Pos: a.config.At(allowed), Signature: signature.(*types.Signature), Tool: manifest.Tool{
		Name:         cmp.Or(settings.Name.Text, strings.TrimPrefix(strings.TrimSuffix(a.config.ToolPrefix.Text, "_")+"_"+names.Snake(name), "_")),
		Method:       name,
		Description:  cmp.Or(strings.TrimSpace(settings.Description), description),
		DeferLoading: a.config.DeferLoading.Has(name) && !slices.Contains(config.Texts(a.config.Visible), name),
		ReadOnly:     a.config.ReadOnly.Has(name),
		Sequential:   a.config.Sequential.Has(name),
		Approval:     a.config.Approval.Has(name),
		Deprecated:   deprecated,
		Timeout:      settings.Timeout.Text,
		Tags:         settings.Tags,
		Keywords:     settings.Keywords,
	}}
	a.input(tool)

	e := &editor{analyzer: a, tool: tool, settings: settings, allowed: allowed, owned: map[*model.Shape]bool{tool.Input: true}, pinnedAt: map[*model.Pin][]string{}}
	e.checkName()
	e.configure()
	a.settle(tool.Input)
	e.report()
	e.results(function)
	return tool
}

func (e *editor) checkName() {
	at, name := cmp.Or(e.settings.Name, e.allowed), e.tool.Name
	var fault string
	switch {
	case len(name) > names.MaxLength:
		fault = fmt.Sprintf("is %d characters long, and providers take %d", len(name), names.MaxLength)
	case !names.Portable(name):
		fault = "must be ASCII letters, digits and underscores, with no digit first"
	case slices.Contains(reservedNames, name):
		fault = "belongs to the runtime"
	default:
		return
	}
	e.problems.Add(e.config.At(at), fmt.Sprintf("%s: the tool name %q %s", e.tool.Method, name, fault), e.cure("to give it another", "name: NAME"))
}
