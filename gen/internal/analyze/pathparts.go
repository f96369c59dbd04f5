package analyze

import (
	"slices"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// A pinned name and a free string often meet in one URL, as a bucket and a key do, and a key of
// "../other/key" would then leave the pin. No signature shows which strings go there, so all beside
// a pinned string count, unless the config lists them.
func (e *editor) guardPathParts() {
	fields := e.tool.Input.Fields
	if e.config.PathArguments != nil || !slices.ContainsFunc(fields, func(f model.Field) bool { return f.Pin != nil && f.Pin.Empty == model.EmptyString }) {
		return
	}
	for i := range fields {
		fields[i].Shape = e.asPathPart(fields[i].Shape)
	}
}

func (a *analyzer) guardListedPathPart(f *model.Field) {
	for _, pattern := range a.config.PathArguments {
		if matchesName(pattern.Text, f.Name, f.GoName) && a.asPathPart(f.Shape) != f.Shape {
			f.Shape, a.matched[pattern] = a.asPathPart(f.Shape), true
		}
	}
}

// asPathPart returns the guarded twin of a string, or of a pointer to or list of strings, and any other shape as it is.
func (a *analyzer) asPathPart(s *model.Shape) *model.Shape {
	if twin, known := a.pathParts[s]; known {
		return twin
	}
	a.pathParts[s] = s
	twin := *s
	switch {
	case s.Kind == model.String:
		twin.Kind = model.PathPart
	case (s.Kind == model.Pointer || s.Kind == model.List) && s.Elem != nil && a.asPathPart(s.Elem) != s.Elem:
		twin.Elem = a.asPathPart(s.Elem)
	default:
		return s
	}
	a.pathParts[s] = &twin
	return &twin
}
