package analyze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/model"
)

// configure applies the config to a tool's arguments.
func (e *editor) configure() {
	for _, name := range e.settings.Required {
		e.must(name, func(_ *model.Shape, f *model.Field, _ string) { f.Required = true })
	}
	for _, name := range e.settings.Optional {
		e.must(name, func(_ *model.Shape, f *model.Field, _ string) { f.Required, f.AlwaysSent = false, false })
	}
	for _, name := range config.Keys(e.settings.Descriptions) {
		e.must(name, func(_ *model.Shape, f *model.Field, _ string) {
			f.Description = strings.TrimSpace(e.settings.Descriptions[name])
		})
	}

	e.pin()
	for _, name := range e.config.HiddenArguments {
		for _, level := range topLevels(e.tool.Input, "") {
			if e.each(join(level, name.Text), e.hide(name)) {
				e.matched[name] = true
			}
		}
	}
	for _, name := range e.settings.HiddenArguments {
		e.must(name, e.hide(name))
	}
	if e.settings.Arguments != nil {
		e.offerOnly(e.settings.Arguments)
	}
	e.checkPins()
	e.guardPathParts()
}

// topLevels returns the paths whose fields count as top-level. A name that is hidden from every
// method stays hidden where a signature happens to make its struct nest.
func topLevels(s *model.Shape, at string) []string {
	levels := []string{at}
	for _, f := range s.Fields {
		if f.Group && strings.Count(at, ".") < 3 { // an embedded pointer can lead back
			levels = append(levels, topLevels(f.Shape.Deref(), join(at, f.Name))...)
		}
	}
	return levels
}

func (e *editor) hide(by config.Name) change {
	return func(_ *model.Shape, f *model.Field, path string) {
		if !f.Open() {
			return
		}
		f.Hidden = true
		cure := e.cure("if its zero value will do", "optional: [%s]", path)
		switch {
		case f.Required:
			e.problems.Add(e.config.At(by), fmt.Sprintf("%s: %s is required, so it must be offered or pinned", e.tool.Method, path), cure)
		case f.AlwaysSent:
			e.problems.Add(e.config.At(by), fmt.Sprintf("%s: %s is always sent, so leaving it out would send its zero value", e.tool.Method, path), cure)
		}
	}
}

// cure spells the config line that gets past a problem.
func (e *editor) cure(when, format string, args ...any) string {
	return fmt.Sprintf("%s, add: methods: {%s: {%s}}", when, e.tool.Method, fmt.Sprintf(format, args...))
}

// offerOnly hides all but the listed paths, the fields that lead to them, and what lies below them.
func (e *editor) offerOnly(list []config.Name) {
	var kept []string
	for _, name := range list {
		e.must(name, func(_ *model.Shape, f *model.Field, path string) {
			kept = append(kept, path)
			exact := !strings.ContainsAny(name.Text, "*?")
			if exact && f.Pin != nil {
				e.problemf(name, "%s: %s is pinned, so the model cannot give it; take it out of arguments", e.tool.Method, path)
			} else if exact && f.Hidden {
				e.problemf(name, "%s: %s is in both arguments and hidden_arguments; keep one", e.tool.Method, path)
			}
		})
	}
	at := e.allowed
	if len(list) > 0 {
		at = list[0]
	}
	var narrow func(parent string)
	narrow = func(parent string) {
		var below []string
		e.each(join(parent, "*"), func(s *model.Shape, f *model.Field, path string) {
			switch {
			case slices.Contains(kept, path):
			case slices.ContainsFunc(kept, func(other string) bool { return strings.HasPrefix(other, path+".") }):
				below = append(below, path)
			default:
				e.hide(at)(s, f, path)
			}
		})
		for _, path := range below {
			narrow(path)
		}
	}
	narrow("")
}
