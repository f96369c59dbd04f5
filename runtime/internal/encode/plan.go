package encode

import (
	"encoding"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"sync"
	"time"
)

// A plan is what reflection tells about a type, worked out once.
type plan struct {
	write   writer
	hasTwin bool  // bytes or a stream, which a field shows as text where it can
	stream  bool  // an io.Reader
	member  *View // how to show it inside a union
	fields  []field
	// mayStream says whether a value could hold a stream, which spares a search of most results.
	mayStream func() bool
}

type writer func(s *state, v reflect.Value, keep Selection)

func (e *Encoder) planFor(t reflect.Type) *plan {
	if known, ok := e.plans.Load(t); ok {
		return known.(*plan)
	}
	p := &plan{member: e.view(ruleMember, t)}
	p.mayStream = sync.OnceValue(func() bool { return mayHoldStream(t, map[reflect.Type]bool{}) })
	if p.write = e.ownForm(t); p.write == nil {
		e.planByKind(p, t)
	}
	e.plans.Store(t, p)
	return p
}

// ownForm returns the writer for a type that is not shown by its structure, or nil.
func (e *Encoder) ownForm(t reflect.Type) writer {
	if view := e.view(ruleAs, t); view != nil {
		return func(s *state, v reflect.Value, keep Selection) { s.value(reflect.ValueOf(view.show(v)), keep) }
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		return (*state).time
	case t == reflect.TypeFor[time.Duration]():
		return (*state).stringer
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface:
		return nil // decided by what it points to
	case has[json.Marshaler](t) && !embedsMarshaler(t), t == reflect.TypeFor[json.Number]():
		return (*state).marshalJSON
	case has[encoding.TextMarshaler](t) && !embedsMarshaler(t):
		return (*state).marshalText
	}
	return nil
}

func (e *Encoder) planByKind(p *plan, t reflect.Type) {
	if t.Implements(reflect.TypeFor[io.Reader]()) {
		p.write, p.hasTwin, p.stream = (*state).base64, true, true
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		elem := e.lazyPlan(t.Elem())
		p.write = func(s *state, v reflect.Value, keep Selection) { s.pointer(v, elem(), keep) }
		p.hasTwin = t.Elem().Kind() == reflect.Slice && isBytes(t.Elem()) && e.planFor(t.Elem()).hasTwin
	case reflect.Interface:
		p.write = (*state).dynamic
		if t == reflect.TypeFor[error]() { // its text says more than its fields
			p.write = (*state).errorText
		}
	case reflect.Struct:
		p.fields = e.fieldsOf(t, nil)
		switch {
		case len(p.fields) == 0 && has[error](t):
			p.write = (*state).errorText
		case len(p.fields) == 0 && has[fs.FileInfo](t):
			p.write = (*state).fileInfo
		case len(p.fields) == 0 && has[fmt.Stringer](t):
			p.write = (*state).stringer
		default:
			p.write = func(s *state, v reflect.Value, keep Selection) { s.object(v, p.fields, keep) }
		}
	case reflect.Slice, reflect.Array:
		p.write = (*state).list
		if isBytes(t) {
			p.write, p.hasTwin = (*state).base64, t.Kind() == reflect.Slice
		}
	case reflect.Map:
		p.write = (*state).entries
	case reflect.Chan:
		p.write = (*state).channel
	case reflect.Func:
		p.write = (*state).iterator
	default:
		p.write = (*state).scalar
	}
}

func isBytes(t reflect.Type) bool { return t.Elem() == reflect.TypeFor[byte]() }

func has[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// embedsMarshaler reports whether a struct with fields of its own would lose them to a marshaller
// that it only inherits, as one that embeds time.Time does.
func embedsMarshaler(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() < 2 {
		return false
	}
	for field := range t.Fields() {
		if field.Anonymous && hasOwnForm(field.Type) {
			return true
		}
	}
	return false
}

// as returns v as an I, which v's type or its pointer implements.
func as[I any](v reflect.Value) I {
	if !v.CanAddr() {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		v = copied
	}
	return v.Addr().Interface().(I)
}
