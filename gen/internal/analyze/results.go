package analyze

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

// handleMethods mark a value that must be used over time rather than read once.
var handleMethods = []string{"Close", "CloseSend", "Commit", "Exec", "GetStream", "Next", "Recv", "Send", "Stop", "Write"}

// results decides what of a method's results the model sees.
func (e *editor) results(function *types.Func) {
	returns := &e.tool.Returns
	results := e.tool.Signature.Results()
	if results.Len() == 1 {
		if inner := e.unwrapped(results.At(0).Type()); inner != nil {
			returns.Unwrap, results = "Result", inner
		}
	}
	for v := range results.Variables() {
		value := model.Value{Name: resultName(v, returns.Values), Type: v.Type(), ByAddress: len(e.variantsOf(v.Type())) > 0}
		value.Field = names.Exported(value.Name)
		returns.Values = append(returns.Values, value)
	}
	markError(returns.Values)
	alone := len(returns.Kept()) == 1
	for i := range returns.Values {
		if returns.Values[i].Role == model.Shown {
			e.result(&returns.Values[i], alone, function)
		}
	}
	// A value is masked by its name, so a sensitive one keeps that even alone.
	kept := returns.Kept()
	returns.Named = len(kept) > 1 || len(kept) == 1 && e.isSensitive(kept[0].Name, kept[0].Field)
	e.paging()
	e.resultFields()
	e.sensitiveResults()
}

// markError finds the last result of type error, or else the last of a type that is one.
func markError(values []model.Value) {
	for i, v := range slices.Backward(values) {
		if isError(v.Type) {
			values[i].Role = model.Error
			return
		}
	}
	for i, v := range slices.Backward(values) {
		if text, _ := method(v.Type, "Error"); text != nil && outline(text) == "Error()(string)" && emptiness(v.Type) == model.EmptyNil {
			values[i].Role = model.TypedError
			return
		}
	}
}

// unwrapped returns the results of a wrapper's Result method, such as go-redis's commands have.
func (a *analyzer) unwrapped(t types.Type) *types.Tuple {
	result, _ := method(t, "Result")
	if result == nil || result.Signature().Params().Len() > 0 || !isPointer(t) && isPointer(result.Signature().Recv().Type()) {
		return nil
	}
	spelled, err := a.nameable(result.Type())
	results := spelled.(*types.Signature).Results()
	if results.Len() < 2 || !isError(results.At(results.Len()-1).Type()) || err != nil && results.Len() > 2 {
		return nil
	}
	return results
}

func (e *editor) result(value *model.Value, alone bool, function *types.Func) {
	row, _ := e.known(deref(value.Type))
	switch {
	case row != nil && alone && row.alone != nil:
		e.showAlone(value.Type, row.alone)
	case e.envelopeCursors(value.Type) != nil && !alone && e.pages():
		value.Inline = true
	case row != nil && row.omit, e.envelopeCursors(value.Type) != nil:
		value.Role = model.Dropped
		return
	default:
		if what := e.whyUnshowable(value.Type); what != "" {
			notes := []string{diag.Place(e.program.Position(function)) + ": declared here"}
			if name := typeName(deref(value.Type)); name != nil && name.Pkg() != nil {
				notes = append(notes,
					fmt.Sprintf("to show what one of its methods returns, and close nothing, add: types: {%s: {to: METHOD}}", refOf(name)),
					fmt.Sprintf("to drop it unread and unclosed, add: types: {%s: {omit: true}}", refOf(name)))
			}
			notes = append(notes, "or wrap the call in a method of your own that returns plain data")
			e.problems.Add(e.config.At(e.allowed), fmt.Sprintf("%s returns %s, which is %s", e.tool.Method, spell(value.Type), what), notes...)
		}
	}
	e.collectViews(value.Type)
}

// whyUnshowable names what a result is when showing it would tell the model nothing, or leak it.
func (a *analyzer) whyUnshowable(t types.Type) string {
	has := func(methods ...string) bool {
		return slices.ContainsFunc(methods, func(name string) bool { return hasMethod(t, name) })
	}
	if row, _ := a.known(deref(t)); row != nil || readsBytes(t) || a.iteratesAll(t) {
		return ""
	}
	switch inner := deref(t).Underlying().(type) {
	case *types.Signature:
		if !isIterator(inner) {
			return "a function"
		}
	case *types.Chan:
		if inner.Dir() == types.SendOnly {
			return "a channel to send on"
		}
	case *types.Interface:
		if has(handleMethods...) {
			return "a handle or a stream"
		}
	case *types.Struct:
		switch {
		case has("GetStream"):
			return "an event stream"
		case has("Close"), a.isOpaque(deref(t)) && has(handleMethods...):
			return "a handle or a stream"
		case a.isOpaque(deref(t)) && !has("MarshalJSON", "MarshalText", "String", "Error"):
			if _, wraps := a.wrappingOf(deref(t)); !wraps {
				return "a struct with no exported fields"
			}
		}
	}
	return ""
}

func isIterator(signature *types.Signature) bool {
	if signature.Params().Len() != 1 || signature.Results().Len() > 0 {
		return false
	}
	yield, ok := signature.Params().At(0).Type().Underlying().(*types.Signature)
	return ok && yield.Params().Len() > 0 && yield.Results().Len() == 1 && isBasic(yield.Results().At(0).Type(), types.IsBoolean)
}

// iteratesAll recognises a pager whose All method gives a Go iterator.
func (a *analyzer) iteratesAll(t types.Type) bool {
	all, _ := method(t, "All")
	if all == nil || all.Signature().Params().Len() > 0 || all.Signature().Results().Len() != 1 {
		return false
	}
	sequence, ok := all.Signature().Results().At(0).Type().Underlying().(*types.Signature)
	return ok && isIterator(sequence) && (hasMethod(t, "Next") || structOf(deref(t)) != nil && a.isOpaque(deref(t)))
}

// resultName returns the name in the source, else one made of the type.
func resultName(v *types.Var, earlier []model.Value) string {
	base := v.Name()
	if !names.Portable(base) || strings.HasPrefix(base, "_") {
		base = nameByType(v.Type())
	}
	name := base
	for i := 2; slices.ContainsFunc(earlier, func(other model.Value) bool { return sameName(other.Name, name) }); i++ {
		name = fmt.Sprint(base, i)
	}
	return name
}

func nameByType(t types.Type) string {
	if name := typeName(deref(t)); name != nil && names.Portable(name.Name()) && name.Name() != "any" {
		return names.Unexported(name.Name())
	}
	if list, ok := t.(*types.Slice); ok && !isByte(list.Elem()) {
		return "items"
	}
	if isBasic(t, types.IsBoolean) {
		return "ok"
	}
	return "result"
}
