package encode

import (
	"reflect"
	"strings"
)

// A View says how to show one type, where only its source tells.
type View struct {
	rule   rule
	of     reflect.Type
	show   func(reflect.Value) any
	member string
	fields []string
}

type rule int

const (
	ruleAs rule = iota
	ruleMember
	ruleOnly
)

// As shows a value of type of, or of a type that implements it, as what show returns.
func As(of reflect.Type, show func(reflect.Value) any) View {
	return View{rule: ruleAs, of: of, show: show}
}

// Member shows a union's member as an object with that one name.
func Member(of reflect.Type, name string, show func(reflect.Value) any) View {
	return View{rule: ruleMember, of: of, show: show, member: name}
}

// Only shows, of a struct that is a field of another, just the named fields that are not zero.
func Only(of reflect.Type, fields []string) View {
	return View{rule: ruleOnly, of: of, fields: fields}
}

func (e *Encoder) view(wanted rule, t reflect.Type) *View {
	for i, view := range e.views {
		if view.rule == wanted && (view.of == t || view.of.Kind() == reflect.Interface && t.Implements(view.of)) {
			return &e.views[i]
		}
	}
	return nil
}

// A Selection names the members to keep, and within each what to keep of it. Nil keeps everything.
type Selection map[string]Selection

// Select turns dotted paths into a selection.
func Select(paths []string) Selection {
	if len(paths) == 0 {
		return nil
	}
	whole, parts := Selection{}, map[string][]string{}
	for _, path := range paths {
		if name, rest, nested := strings.Cut(path, "."); nested {
			parts[name] = append(parts[name], rest)
		} else {
			whole[name] = nil
		}
	}
	for name, rests := range parts {
		if _, kept := whole[name]; !kept {
			whole[name] = Select(rests)
		}
	}
	return whole
}
