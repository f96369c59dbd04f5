package analyze

import (
	"go/types"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// collectViews notes, for every type that a result can hold, what reflection will not see.
func (a *analyzer) collectViews(t types.Type) {
	key := t.String()
	if a.viewed[key] || a.depth > maxTypeDepth {
		return
	}
	a.viewed[key] = true
	a.depth++
	defer func() { a.depth-- }()
	for _, view := range a.viewsOf(t) {
		if spelled, err := a.nameable(view.Type); err == nil {
			view.Type = spelled
			a.addView(view)
		}
	}
	for _, inner := range a.shownInside(t) {
		a.collectViews(inner.t)
	}
}

func (a *analyzer) addView(view model.View) {
	if !slices.ContainsFunc(a.views, func(other model.View) bool { return other.Kind == view.Kind && types.Identical(other.Type, view.Type) }) {
		a.views = append(a.views, view)
	}
}

func (a *analyzer) viewsOf(t types.Type) []model.View {
	if isPointer(t) {
		return nil
	}
	if row, _ := a.known(t); row != nil && row.omit {
		return []model.View{{Kind: model.ViewOnly, Type: t}}
	} else if row != nil && row.kind != model.Unfillable {
		return nil
	}
	if view, ok := a.methodView(t); ok {
		return []model.View{view}
	}
	if cursors := a.envelopeCursors(t); cursors != nil {
		return []model.View{{Kind: model.ViewOnly, Type: t, Fields: cursors}}
	}
	if named := a.namedIntegers(t); named != nil {
		return []model.View{{Kind: model.ViewNames, Type: t, Constants: named}}
	}
	switch w, wraps := a.wrappingOf(t); {
	case w.nullable:
		return []model.View{{Kind: model.ViewNullable, Type: t, Name: w.field}}
	case w.field != "":
		return []model.View{{Kind: model.ViewField, Type: t, Name: w.field}}
	case wraps:
		return []model.View{{Kind: model.ViewConverted, Type: t, To: w.value}}
	}
	var members []model.View
	for _, v := range a.variantsOf(t) {
		view := model.View{Kind: model.ViewMember, Type: v.dynamicType(), Member: v.name}
		if v.value != nil {
			view.Name = v.value.Name()
		}
		if members = append(members, view); !v.byAddress { // its pointer is a member too
			view.Type = types.NewPointer(view.Type)
			members = append(members, view)
		}
	}
	return members
}

// methodView shows a type by a method: the one its row names, a pager's All, or the String that mirrors an UnmarshalText.
func (a *analyzer) methodView(t types.Type) (model.View, bool) {
	row, _ := a.known(t)
	if row == nil || row.to == "" {
		switch {
		case a.iteratesAll(t):
			row = &known{to: "All"}
		case a.decodesItself(t, "UnmarshalText") && !hasMethod(t, "MarshalText") && !hasMethod(t, "MarshalJSON") && hasMethod(t, "String") && !isBasic(t, types.IsString):
			row = &known{to: "String"}
		default:
			return model.View{}, false
		}
	}
	to, _ := method(t, row.to)
	if to == nil {
		a.problemf(row.at, "to must name a method, and %s has no %s%s", spell(t), row.to, names.Suggest(row.to, a.program.Methods(refOf(typeName(t)))))
		return model.View{}, false
	}
	view := model.View{Kind: model.ViewMethod, Type: t, Name: row.to, Member: row.label}
	if isPointer(to.Signature().Recv().Type()) {
		view.Type = types.NewPointer(t)
	}
	results := to.Signature().Results()
	switch canFail := results.Len() == 2 && isError(results.At(1).Type()); {
	case to.Signature().Params().Len() > 0 || results.Len() != 1 && !canFail:
		a.problemf(row.at, "to must be a method without arguments that returns one value, with or without an error; %s is %s", row.to, spell(to.Type()))
		return model.View{}, false
	case row.toJSON:
		view.Kind = model.ViewJSONMethod
	case canFail:
		view.Kind = model.ViewTryMethod
	}
	return view, true
}

func (a *analyzer) showAlone(t types.Type, goNames []string) {
	view := model.View{Kind: model.ViewFields, Type: t}
	for field := range structOf(deref(t)).Fields() {
		if slices.Contains(goNames, field.Name()) {
			view.Fields = append(view.Fields, field)
		}
	}
	a.addView(view)
}

// A part is something that a result shows inside a value: a named member, or with no name its content.
type part struct {
	name, goName string
	t            types.Type
	// repeated marks the items of a list, a map or a stream.
	repeated bool
}

// shownInside mirrors how the runtime's encoder takes a value apart.
func (a *analyzer) shownInside(t types.Type) []part {
	if isPointer(t) {
		return []part{{t: deref(t)}}
	}
	if view, ok := a.methodView(t); ok {
		to, _ := method(t, view.Name)
		return []part{{name: view.Member, t: to.Signature().Results().At(0).Type()}}
	}
	if row, _ := a.known(t); row != nil && (row.omit || row.kind != model.Unfillable) {
		return nil
	}
	if w, wraps := a.wrappingOf(t); wraps {
		return []part{{t: w.value}}
	}

	var parts []part
	switch inner := t.Underlying().(type) {
	case *types.Signature:
		if isIterator(inner) {
			for item := range inner.Params().At(0).Type().Underlying().(*types.Signature).Params().Variables() {
				parts = append(parts, part{t: item.Type(), repeated: true})
			}
		}
	case *types.Interface:
		for _, v := range a.variantsOf(t) {
			parts = append(parts, part{name: v.name, goName: v.name, t: v.valueType()})
		}
	case *types.Struct:
		cursors := a.envelopeCursors(t)
		for _, m := range a.membersOf(t, nil) {
			if !m.Skip && (cursors == nil || slices.Contains(cursors, m.variable)) {
				parts = append(parts, part{name: m.Name, goName: m.variable.Name(), t: m.variable.Type()})
			}
		}
	case interface{ Elem() types.Type }:
		parts = append(parts, part{t: inner.Elem(), repeated: true})
	}
	return parts
}
