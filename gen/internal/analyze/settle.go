package analyze

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/model"
)

// openInside yields the shapes directly inside s that the config leaves to the model.
func openInside(s *model.Shape) iter.Seq[*model.Shape] {
	return func(yield func(*model.Shape) bool) {
		if s.Elem != nil && !yield(s.Elem) {
			return
		}
		for i := range s.Fields {
			if s.Fields[i].Open() && !yield(s.Fields[i].Shape) {
				return
			}
		}
	}
}

// reachable lists the shapes from root on, inner ones first, that are not in seen, and adds them to it.
func reachable(root *model.Shape, seen map[*model.Shape]bool) []*model.Shape {
	if seen == nil {
		seen = map[*model.Shape]bool{}
	}
	var list []*model.Shape
	var visit func(*model.Shape)
	visit = func(s *model.Shape) {
		if !seen[s] {
			seen[s] = true
			for inner := range openInside(s) {
				visit(inner)
			}
			list = append(list, s)
		}
	}
	visit(root)
	return list
}

// settle spreads each block outwards until it meets an optional field. Cycles need more than one round.
func (a *analyzer) settle(root *model.Shape) {
	shapes := slices.DeleteFunc(reachable(root, a.settled), func(s *model.Shape) bool { return s == root })
	for changed := true; changed; {
		changed = false
		for _, s := range shapes {
			if s.Block == nil {
				s.Block = inherited(s)
				changed = changed || s.Block != nil
			}
		}
	}
}

func inherited(s *model.Shape) *model.Block {
	if s.Elem != nil && s.Kind != model.JSON {
		return s.Elem.Block
	}
	var optional *model.Block
	useful := false
	for _, f := range s.Fields {
		switch {
		case f.Hidden:
		case f.Pin != nil || f.Shape.Block == nil:
			useful = true
		case f.Required:
			return blockAt(f)
		case !f.Shape.Block.Intended:
			optional = cmp.Or(optional, blockAt(f))
		}
	}
	switch {
	case useful:
		return nil
	case optional == nil && s.Kind == model.Union:
		return &model.Block{Reason: "none of its members is offered", Intended: true}
	}
	return optional
}

func blockAt(f model.Field) *model.Block {
	block := *f.Shape.Block
	block.Path = slices.Concat([]string{f.Name}, block.Path)
	if !block.Pos.IsValid() {
		block.Pos = f.Pos
	}
	return &block
}

// report refuses a tool that needs what no JSON can fill, and notes what is left out or loosely typed.
func (e *editor) report() {
	for _, f := range e.tool.Input.Fields {
		if f.Open() && f.Shape.Block != nil && (f.Required || e.needsParameter(f)) {
			e.refuse(f)
		}
	}
	seen := map[*model.Shape]bool{}
	var walk func(s *model.Shape, at string)
	walk = func(s *model.Shape, at string) {
		if seen[s] {
			return
		}
		seen[s] = true
		if s.Kind == model.JSON {
			e.warnOfAnyJSON(s, at)
		} else if s.Elem != nil {
			walk(s.Elem, at)
		}
		for _, f := range s.Fields {
			switch {
			case !f.Open():
			case f.Shape.Block != nil && !f.Required:
				e.leaveOut(f, join(at, f.Name))
			case f.Shape.Block == nil:
				if f.Sensitive {
					e.tool.Sensitive = append(e.tool.Sensitive, f.Name)
				}
				walk(f.Shape, join(at, f.Name))
			}
		}
	}
	walk(e.tool.Input, "")
}

// needsParameter reports a parameter that the config has not made optional. That it is a pointer,
// as *os.File is, does not show that nil will do.
func (e *editor) needsParameter(f model.Field) bool {
	return len(f.Path) == 1 && slices.ContainsFunc(e.tool.Params, func(p model.Param) bool { return p.Name == f.Path[0].Name && !p.Whole && !p.Spread }) &&
		!slices.ContainsFunc(e.settings.Optional, func(name config.Name) bool { return matchesName(name.Text, f.Name) })
}

func (e *editor) refuse(f model.Field) {
	block := blockAt(f)
	path := strings.Join(block.Path, ".")
	notes := []string{
		diag.Place(block.Pos) + ": declared here",
		e.cure("if its zero value will do", "optional: [%s], hidden_arguments: [%[1]s]", path),
	}
	if len(block.Path) == 1 {
		notes = append(notes, fmt.Sprintf("to have the program set it, add: pinned_arguments: [%s]", path))
	}
	if block.Culprit != nil && block.Culprit.Pkg() != nil {
		notes = append(notes, fmt.Sprintf("to make it with a function of one argument, add: types: {%s: {from: FUNCTION}}", refOf(block.Culprit)))
	}
	e.problems.Add(e.config.At(e.allowed), fmt.Sprintf("%s needs %s, which no JSON can fill: %s", e.tool.Method, path, block.Reason), notes...)
}

func (e *editor) leaveOut(f model.Field, path string) {
	block := f.Shape.Block
	reason := block.Reason
	if len(block.Path) > 0 {
		reason = fmt.Sprintf("in %s, %s", strings.Join(block.Path, "."), reason)
	}
	e.tool.LeftOut = append(e.tool.LeftOut, model.LeftOut{Path: path, Reason: reason})
	if !block.Intended {
		cure := "hidden_arguments: [%s]"
		if f.AlwaysSent {
			cure = "optional: [%s], hidden_arguments: [%[1]s]"
		}
		e.warnings.Add(e.config.At(e.allowed), fmt.Sprintf("warning: %s: %s is left out: %s", e.tool.Method, path, reason),
			e.cure("to accept this", cure, path))
	}
}

func (e *editor) warnOfAnyJSON(s *model.Shape, path string) {
	if s.JSONTypes != nil || e.warned[s] {
		return
	}
	e.warned[s] = true
	name := refOf(typeName(s.Type))
	notes := []string{fmt.Sprintf("to say what it takes, add: types: {%s: {json: [object], description: TEXT}}", name)}
	if s.Elem != nil && s.Elem.Kind == model.Object {
		notes = append(notes, fmt.Sprintf("to fill its fields instead, add: types: {%s: {fields: true}}", name))
	}
	e.warnings.Add(e.config.At(e.allowed), fmt.Sprintf("warning: %s: %s takes any JSON, because %s has its own UnmarshalJSON", e.tool.Method, path, spell(s.Type)), notes...)
}
