package analyze

import (
	"go/types"
	"regexp"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// Paging goes by convention. These match folded names.
var (
	pageSizeName = regexp.MustCompile(`^(limit|count|first|pagesize|perpage|max(results|items|keys|records|uploads|parts|buckets|count|entries|rows))$`)
	rangeName    = regexp.MustCompile(`^(range|offset)$`)
)

func (a *analyzer) isCursor(name string) bool {
	found := names.IsCursor(name)
	for _, cursor := range a.config.Cursors {
		if matchesName(cursor.Text, name) {
			found, a.matched[cursor] = true, true
		}
	}
	return found
}

// envelopeCursors returns the cursors of a struct that adds them to transport plumbing, as go-github's Response does.
func (a *analyzer) envelopeCursors(t types.Type) []*types.Var {
	fields := structOf(deref(t))
	if fields == nil {
		return nil
	}
	var cursors []*types.Var
	embedsPlumbing := false
	for field := range fields.Fields() {
		if field.Embedded() {
			row, _ := a.known(deref(field.Type()))
			embedsPlumbing = embedsPlumbing || row != nil && row.omit
		} else if field.Exported() && embedsPlumbing && a.isCursor(field.Name()) {
			cursors = append(cursors, field)
		}
	}
	return cursors
}

// pages reports whether a method returns a list or takes arguments for paging.
func (e *editor) pages() bool {
	_, isList := e.tool.Returns.Values[0].Type.Underlying().(*types.Slice)
	return isList || e.argument(func(f *model.Field) bool {
		return sameName(f.Name, "page") || e.isCursor(f.Name) || pageSizeName.MatchString(names.Fold(f.Name))
	}) != ""
}

// argument returns the path of the first offered argument that fits, at the top level or just below.
func (e *editor) argument(fits func(*model.Field) bool) string {
	below := ""
	for f := range e.tool.Input.Offered() {
		if fits(f) {
			return f.Name
		}
		for inner := range f.Shape.Deref().Offered() {
			if below == "" && fits(inner) {
				below = join(f.Name, inner.Name)
			}
		}
	}
	return below
}

// paging tells the runtime what to advise when a result must be cut.
func (e *editor) paging() {
	hints := &e.tool.Result
	top := e.named(e.resultParts(), false)
	hints.Cursors = e.cursorsAmong(top, "")
	for _, p := range top {
		if len(hints.Cursors) == 0 { // as in Kubernetes's metadata.continue
			hints.Cursors = e.cursorsAmong(e.named([]part{{t: p.t}}, false), p.name)
		}
	}
	hints.PageSize = e.argument(func(f *model.Field) bool {
		return f.Shape.Deref().Kind == model.Int && pageSizeName.MatchString(names.Fold(f.Name))
	})
	hints.Range = e.argument(func(f *model.Field) bool { return rangeName.MatchString(names.Fold(f.Name)) })
}

func (e *editor) cursorsAmong(members []part, at string) []string {
	var paths []string
	for _, p := range members {
		// Beside NextMarker, Marker only echoes the request.
		echoes := slices.ContainsFunc(members, func(other part) bool { return sameName(other.name, "next"+p.name) })
		if e.isCursor(p.name) && !echoes {
			paths = append(paths, join(at, p.name))
		}
	}
	return paths
}
