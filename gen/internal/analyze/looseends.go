package analyze

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/model"
)

// More loose ends than this would bury the rest of a report.
const mostLooseEnds = 10

// looseEnds finds the places where the model could still give what a pin is meant to fix.
type looseEnds struct {
	*editor
	pin *model.Pin
	// barren holds the shapes below which the pin's name does not occur. The others are walked once
	// for each path to them, since unpinned may exempt one path and not the next.
	barren    map[*model.Shape]bool
	marked    []*model.Shape // barren, in order
	enclosing []*model.Shape
	found     int
}

func (e *editor) reportLooseEnds(pin *model.Pin) bool {
	search := looseEnds{editor: e, pin: pin, barren: map[*model.Shape]bool{}}
	search.walk(e.tool.Input, "")
	return search.found > 0
}

// walk reports whether the pin's name occurs below a shape, exempt or not.
func (l *looseEnds) walk(s *model.Shape, at string) (occurs bool) {
	if l.found >= mostLooseEnds || l.barren[s] || slices.Contains(l.enclosing, s) {
		return false
	}
	l.enclosing = append(l.enclosing, s)
	before := len(l.marked)
	defer func() { l.leave(s, occurs, before) }()
	if s.Elem != nil {
		occurs = l.walk(s.Elem, at)
	}
	for _, f := range s.Fields {
		switch path := join(at, f.Name); {
		case !f.Open():
		case l.isLoose(f):
			if occurs = true; !l.exempt(path) {
				l.report(f, at, path)
			}
		case l.leadsToName(f.Shape) && l.exempt(path):
			occurs = true
		default:
			occurs = l.walk(f.Shape, path) || occurs
		}
	}
	return occurs
}

func (l *looseEnds) leave(s *model.Shape, occurs bool, markedBefore int) {
	l.enclosing = l.enclosing[:len(l.enclosing)-1]
	if !occurs {
		l.barren[s], l.marked = true, append(l.marked, s)
		return
	}
	// A shape below may have seemed barren only because its way to the name led back through s.
	for _, inner := range l.marked[markedBefore:] {
		delete(l.barren, inner)
	}
	l.marked = l.marked[:markedBefore]
}

func (l *looseEnds) isLoose(f model.Field) bool {
	return f.Open() && f.Shape.Kind != model.Unfillable && matchesName(l.pin.Name, f.Name, f.GoName)
}

// leadsToName keeps an exemption from counting as used where there is nothing to exempt.
func (l *looseEnds) leadsToName(s *model.Shape) bool {
	return len(l.settings.Unpinned) > 0 && !l.barren[s] &&
		slices.ContainsFunc(reachable(s, nil), func(inner *model.Shape) bool { return slices.ContainsFunc(inner.Fields, l.isLoose) })
}

func (l *looseEnds) report(f model.Field, at, path string) {
	l.found++
	parent, outer := l.enclosing[len(l.enclosing)-1], l.enclosing[:len(l.enclosing)-1]
	cure := l.cure("if it means the same", "pins: {%s: %s}", path, l.pin.Name)
	switch {
	case slices.ContainsFunc(outer, func(s *model.Shape) bool { return s.Kind == model.JSON }):
		cure = "it is read by an UnmarshalJSON method; to pin it, give its struct fields: true under types"
	case parent.Kind == model.Union:
		cure = l.cure("a union's member cannot be pinned; to withhold it", "hidden_arguments: [%s]", path)
	case slices.ContainsFunc(outer, func(s *model.Shape) bool { return s.Type != nil && types.Identical(s.Type, parent.Type) }):
		cure = l.cure("its type holds itself, so no path pins every level; to end it here", "hidden_arguments: [%s]", at)
	}
	l.problems.Add(l.config.At(l.allowed), fmt.Sprintf("%s: %s is pinned, but the model could still give %s", l.tool.Method, l.pin.Name, path),
		diag.Place(f.Pos)+": declared here", cure, l.cure("if it means something else", "unpinned: [%s]", path))
}
