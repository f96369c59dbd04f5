package analyze

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

func (a *analyzer) declarePins() {
	for _, name := range a.config.PinnedArguments {
		field := names.Exported(name.Text)
		switch {
		case !names.Portable(name.Text) || !token.IsExported(field):
			a.problemf(name, "pinned_arguments takes plain names, and %q is none; a path goes under methods: {METHOD: {pins: {PATH: NAME}}}", name)
		case a.pinNamed(name.Text) != nil:
			a.problemf(name, "%s is pinned twice; keep one", name)
		default:
			a.pins = append(a.pins, &model.Pin{Name: name.Text, Field: field})
		}
	}
}

func (a *analyzer) pinNamed(name string) *model.Pin {
	if i := slices.IndexFunc(a.pins, func(pin *model.Pin) bool { return sameName(pin.Name, name) }); i >= 0 {
		return a.pins[i]
	}
	return nil
}

// pin sets each pin at the top level, and at the paths that the method's settings add.
func (e *editor) pin() {
	for _, pin := range e.pins {
		e.each(pin.Name, func(parent *model.Shape, f *model.Field, path string) {
			if !e.exempt(path) {
				e.pinField(pin, e.allowed)(parent, f, path)
			}
		})
	}
	for _, paths := range []struct {
		pins map[config.Name]config.Name
		set  func(*model.Pin, config.Name) change
	}{{e.settings.Pins, e.pinField}, {e.settings.PinnedKeys, e.pinKey}} {
		for _, path := range config.Keys(paths.pins) {
			name := paths.pins[path]
			if pin := e.pinNamed(name.Text); pin != nil {
				e.must(path, paths.set(pin, path))
			} else {
				e.problemf(name, "%s is not in pinned_arguments%s", name, names.Suggest(name.Text, config.Texts(e.config.PinnedArguments)))
			}
		}
	}
}

func (e *editor) pinField(pin *model.Pin, at config.Name) change {
	return func(parent *model.Shape, f *model.Field, path string) {
		t := f.Shape.Type
		if isBasic(deref(t), types.IsConstType) {
			t = deref(t)
		}
		if _, err := e.nameable(t); err != nil || f.Unreachable || parent.Kind == model.Union {
			e.problemf(at, "%s: %s cannot be pinned, because it is a member of a union or is not public", e.tool.Method, path)
			return
		}
		f.Pin, pin.Sensitive = pin, pin.Sensitive || f.Sensitive && isBasic(t, types.IsString)
		e.notePin(pin, t, at, path)
	}
}

func (e *editor) pinKey(pin *model.Pin, at config.Name) change {
	return func(_ *model.Shape, f *model.Field, path string) {
		if f.Shape.Kind != model.Map || f.Shape.Nameless {
			e.problemf(at, "%s: %s is no map, so it has no key to pin; use pins instead", e.tool.Method, path)
			return
		}
		f.Shape = e.own(f.Shape)
		f.Shape.Kind, f.Shape.Pin, f.Shape.Note = model.PinnedKey, pin, ""
		if _, described := e.settings.Descriptions[at]; !described { // the SDK's comment speaks of a map
			f.Description = fmt.Sprintf("The entry for the %s that the program sets.", pin.Name)
		}
		e.notePin(pin, f.Shape.Key.Type, at, path)
	}
}

// notePin records a pinned path, and finds the type that serves it and every earlier one.
func (e *editor) notePin(pin *model.Pin, t types.Type, at config.Name, path string) {
	e.tool.Pinned = append(e.tool.Pinned, path)
	e.pinnedAt[pin] = append(e.pinnedAt[pin], path)
	switch {
	case pin.Type == nil || types.Identical(pin.Type, t):
		pin.Type, pin.Empty = t, emptiness(t)
	case isBasic(t, types.IsConstType) && types.Identical(pin.Type.Underlying(), t.Underlying()):
		pin.Type = t.Underlying()
	default:
		e.problemf(at, "%s: %s has type %s, but pin %s has type %s elsewhere; give it a pin of its own under pins", e.tool.Method, path, spell(t), pin.Name, spell(pin.Type))
	}
}

func emptiness(t types.Type) model.Emptiness {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map:
		return model.EmptyCollection
	case *types.Pointer, *types.Interface, *types.Signature, *types.Chan:
		return model.EmptyNil
	}
	if isBasic(t, types.IsString) {
		return model.EmptyString
	}
	return model.NeverEmpty
}

// exempt reports whether unpinned names a path or one above it.
func (e *editor) exempt(path string) bool {
	segments := strings.Split(path, ".")
	return slices.ContainsFunc(e.settings.Unpinned, func(name config.Name) bool {
		pattern := strings.Split(name.Text, ".")
		matches := len(pattern) <= len(segments) && slices.EqualFunc(pattern, segments[:len(pattern)], func(p, s string) bool { return matchesName(p, s) })
		e.matched[name] = e.matched[name] || matches
		return matches
	})
}

// checkPins makes sure that no pin misses silently.
func (e *editor) checkPins() {
	for _, pin := range e.pins {
		if loose := e.reportLooseEnds(pin); len(e.pinnedAt[pin]) == 0 && !loose && !e.exempt(pin.Name) {
			e.lacking[pin] = append(e.lacking[pin], diag.Problem{
				Pos:     e.config.At(e.allowed),
				Message: fmt.Sprintf("%s has no argument %s, so that pin would not confine it", e.tool.Method, pin.Name),
				Notes: []string{
					e.cure("if it goes by another name", "pins: {PATH: %s}", pin.Name),
					e.cure("if it is the key of a map", "pinned_keys: {PATH: %s}", pin.Name),
					e.cure("to allow the method unconfined", "unpinned: [%s]", pin.Name),
				},
			})
		}
		if e.requireHolders(e.tool.Input, pin) && !slices.ContainsFunc(e.tool.Input.Fields, func(f model.Field) bool { return f.Pin == pin }) {
			pin.Tracked = true
			e.tool.Expects = append(e.tool.Expects, model.Expectation{Pin: pin, Holders: holdersOf(e.pinnedAt[pin])})
		}
	}
	for _, name := range e.settings.Unpinned {
		if !e.matched[name] {
			e.problemf(name, "%s: unpinned names %s, where no pin would apply%s", e.tool.Method, name,
				names.Suggest(name.Text, append(pathsBeside(e.tool.Input, name.Text), config.Texts(e.config.PinnedArguments)...)))
		}
	}
}

func holdersOf(pinned []string) []string {
	var holders []string
	for _, path := range pinned {
		if end := strings.LastIndex(path, "."); end >= 0 {
			path = path[:end]
		}
		holders = append(holders, path)
	}
	return holders
}

// requireHolders makes a model give the objects that carry a pin, where leaving them out would drop it.
// It reports whether s has the pin anywhere.
func (e *editor) requireHolders(s *model.Shape, pin *model.Pin) bool {
	if !e.owned[s] { // pins are only ever set on copies
		return false
	}
	if s.Elem != nil {
		return e.requireHolders(s.Elem, pin) || s.Pin == pin
	}
	direct := slices.ContainsFunc(s.Fields, func(f model.Field) bool { return f.Pin == pin })
	var carriers []*model.Field
	for i := range s.Fields {
		switch f := &s.Fields[i]; {
		case f.Pin != nil || !e.requireHolders(f.Shape, pin):
		case f.Hidden:
			e.problemf(e.allowed, "%s: %s is not offered, so pin %s inside it would never be set; offer it, or drop that path from pins", e.tool.Method, f.Name, pin.Name)
		default:
			carriers = append(carriers, f)
		}
	}
	for _, f := range carriers {
		// Several pointers side by side are alternatives; a struct by value is always sent.
		if s.Kind == model.Object && (f.Shape.Kind == model.Object || len(carriers) == 1 && !direct) {
			f.Required = true
		}
	}
	return direct || len(carriers) > 0
}
