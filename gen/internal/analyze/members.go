package analyze

import (
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// resultParts returns the top level of a tool's result.
func (e *editor) resultParts() []part {
	var parts []part
	for _, value := range e.tool.Returns.Kept() {
		if !e.tool.Returns.Named || value.Inline {
			value.Name = ""
		}
		parts = append(parts, part{name: value.Name, goName: value.Field, t: value.Type})
	}
	return parts
}

// named replaces each part that has no name by the members inside it. Without throughLists it stops at lists and maps.
func (a *analyzer) named(parts []part, throughLists bool) []part {
	var members []part
	seen := map[types.Type]bool{}
	for ; len(parts) > 0; parts = parts[1:] {
		switch p := parts[0]; {
		case p.name != "":
			members = append(members, p)
		case !seen[p.t] && (throughLists || !p.repeated):
			seen[p.t] = true
			parts = slices.Concat(parts, a.shownInside(p.t))
		}
	}
	return members
}

// resultFields checks the paths to keep, and spells them as the result does.
func (e *editor) resultFields() {
	for _, name := range e.settings.ResultFields {
		parts, path := e.resultParts(), ""
		for segment := range strings.SplitSeq(name.Text, ".") {
			members := e.named(parts, true)
			i := slices.IndexFunc(members, func(p part) bool { return sameName(segment, p.name) || sameName(segment, p.goName) })
			if i < 0 {
				var beside []string
				for _, p := range members {
					beside = append(beside, join(path, p.name))
				}
				e.problemf(name, "the result of %s has no member %s%s", e.tool.Method, name, names.Suggest(join(path, segment), beside))
				break
			}
			parts, path = []part{{t: members[i].t}}, join(path, members[i].name)
		}
		e.tool.Result.Fields = append(e.tool.Result.Fields, path)
	}
}

// sensitiveResults adds the names, at any depth of the result, that the config marks sensitive.
func (e *editor) sensitiveResults() {
	if len(e.config.Sensitive) == 0 {
		return
	}
	seen := map[string]bool{}
	for parts := e.resultParts(); len(parts) > 0; parts = parts[1:] {
		p := parts[0]
		if p.name != "" {
			e.memberNames[p.name] = true
			if e.isSensitive(p.name, p.goName) {
				e.tool.Sensitive = append(e.tool.Sensitive, p.name)
			}
		}
		if key := p.t.String(); !seen[key] {
			seen[key] = true
			parts = append(parts, e.shownInside(p.t)...)
		}
	}
}

// shareSensitive gives every tool every sensitive name: a map or an any can hold one that no type shows.
func (a *analyzer) shareSensitive(tools []*model.Tool) {
	var all []string
	for _, tool := range tools {
		all = append(all, tool.Sensitive...)
	}
	for _, name := range config.Texts(a.config.Sensitive) {
		if !strings.ContainsAny(name, "*?") && !slices.ContainsFunc(all, func(other string) bool { return sameName(name, other) }) {
			all = append(all, name)
		}
	}
	all = slices.Compact(slices.Sorted(slices.Values(all)))
	for _, tool := range tools {
		tool.Sensitive = all
	}
}
