package encode

import (
	"encoding"
	"encoding/json"
	"io/fs"
	"reflect"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
)

type field struct {
	names.Field
	index    []int
	plan     func() *plan // late, because types refer to themselves
	offset   uintptr
	nilable  bool // a direct member that is unset when the pointer it starts with is nil
	omitZero bool
	folded   string
	noTwin   bool    // another member has its twin's name
	ifNil    string  // what a nil shows as, where the converter would miss the member
	only     []field // for transport plumbing, the part worth showing
}

// fieldsOf lists a struct's members. An embedded struct lends its fields unless one of their names
// is taken, in which case it stays a member itself and nothing is lost.
func (e *Encoder) fieldsOf(t reflect.Type, enclosing []reflect.Type) []field {
	var own []field
	lent := map[int][]field{}
	taken := map[string]int{}
	for sf := range t.Fields() {
		f := field{Field: names.OfField(sf.Name, sf.Tag, sf.Anonymous), index: sf.Index, plan: e.lazyPlan(sf.Type)}
		f.offset, f.nilable = sf.Offset, isUnset(reflect.Zero(sf.Type))
		inner := sf.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		f.Inline = f.Inline && inner.Kind() == reflect.Struct && !hasOwnForm(inner) && !slices.Contains(enclosing, inner)
		if f.Skip || !sf.IsExported() && !f.Inline || isOpaqueFunc(sf.Type) {
			continue
		}
		if view := e.view(ruleOnly, inner); view != nil {
			if f.only = e.only(inner, view.fields); f.only == nil {
				continue
			}
		}
		if f.JSON && !f.OmitEmpty {
			if f.ifNil = emptyOf(sf.Type); f.ifNil != "" {
				f.nilable = false
			}
		}
		switch {
		case !f.Inline:
			f.Name = names.Distinct(f.Name, sf.Name, func(name string) bool {
				return slices.ContainsFunc(own, func(other field) bool { return !other.Inline && other.Name == name })
			})
			taken[f.Name]++
		case f.only != nil:
			lent[len(own)] = f.only
		default:
			lent[len(own)] = e.fieldsOf(inner, append(enclosing, t))
		}
		for _, member := range lent[len(own)] {
			taken[member.Name]++
		}
		own = append(own, f)
	}

	var fields []field
	for i, f := range own {
		clashes := slices.ContainsFunc(lent[i], func(member field) bool { return taken[member.Name] > 1 })
		if !f.Inline || clashes {
			fields = append(fields, f)
			continue
		}
		for _, member := range lent[i] {
			member.index, member.nilable = slices.Concat(f.index, member.index), false
			fields = append(fields, member)
		}
	}
	for i := range fields {
		fields[i].folded = names.Fold(fields[i].Name)
	}
	for i, f := range fields {
		fields[i].noTwin = slices.ContainsFunc(fields, func(other field) bool { return other.folded == f.folded+"text" })
	}
	return fields
}

// hasOwnForm reports a struct that has no fields to lend, because a marshaller speaks for it.
func hasOwnForm(t reflect.Type) bool {
	return has[encoding.TextMarshaler](t) ||
		has[json.Marshaler](t) && t.Kind() == reflect.Struct && !slices.ContainsFunc(slices.Collect(t.Fields()), reflect.StructField.IsExported)
}

func emptyOf(t reflect.Type) string {
	switch {
	case has[json.Marshaler](t) || has[encoding.TextMarshaler](t):
	case t.Kind() == reflect.Map:
		return "{}"
	case t.Kind() == reflect.Slice && isBytes(t):
		return `""`
	case t.Kind() == reflect.Slice:
		return "[]"
	}
	return ""
}

func (e *Encoder) only(t reflect.Type, goNames []string) []field {
	var fields []field
	for _, name := range goNames {
		if sf, ok := t.FieldByName(name); ok {
			fields = append(fields, field{Field: names.OfField(name, sf.Tag, false), index: sf.Index, plan: e.lazyPlan(sf.Type), omitZero: true})
		}
	}
	return fields
}

func (e *Encoder) lazyPlan(t reflect.Type) func() *plan {
	return sync.OnceValue(func() *plan { return e.planFor(t) })
}

func (s *state) object(v reflect.Value, fields []field, keep Selection) {
	var address unsafe.Pointer
	if v.CanAddr() {
		address = v.Addr().UnsafePointer()
	}
	s.raw("{")
	for i := range fields {
		f := &fields[i]
		if f.isNilIn(address) {
			continue
		}
		value, err := v.FieldByIndexErr(f.index)
		if err != nil || isUnset(value) && f.ifNil == "" || f.isEmpty(value) {
			continue
		}
		within, kept := keep[f.Name]
		switch p := f.plan(); {
		case keep != nil && !kept:
			s.discard(value)
		case slices.Contains(s.sensitive, f.folded):
			s.discard(value)
			s.name(f.Name)
			s.quoted(marker.Masked)
		case f.ifNil != "" && value.IsNil():
			s.name(f.Name)
			s.raw(f.ifNil)
		case p.hasTwin && !f.noTwin:
			s.twin(f.Name, value, p)
		case f.only != nil:
			s.name(f.Name)
			s.object(reflect.Indirect(value), f.only, within)
		default:
			before := len(s.buf)
			s.name(f.Name)
			start := len(s.buf)
			if s.planned(value, p, within); string(s.buf[start:]) == "null" { // from a view or a marshaller
				s.buf = s.buf[:before]
			}
		}
	}
	s.raw("}")
}

// fileInfo shows what file systems and their clients keep in unexported fields.
func (s *state) fileInfo(v reflect.Value, keep Selection) {
	info := as[fs.FileInfo](v)
	s.value(reflect.ValueOf(struct {
		Name    string
		Size    int64
		Mode    string
		ModTime time.Time
		IsDir   bool
	}{info.Name(), info.Size(), info.Mode().String(), info.ModTime(), info.IsDir()}), keep)
}

// name starts a member whose name needs no escapes.
func (s *state) name(name string) {
	s.comma()
	s.raw(`"`)
	s.raw(name)
	s.raw(`":`)
}

// isNilIn is a quick look into the struct at address, if it has one. An SDK leaves most of an
// output's dozens of members nil, and asking reflect about each takes a sixth of a whole call.
func (f *field) isNilIn(address unsafe.Pointer) bool {
	return f.nilable && address != nil && *(*unsafe.Pointer)(unsafe.Add(address, f.offset)) == nil
}

// isUnset reports a nil, or an enum with no value.
func isUnset(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func:
		return v.IsNil()
	case reflect.String:
		return v.Len() == 0 && v.Type() != reflect.TypeFor[string]()
	}
	return false
}

// isEmpty reports a value whose absence means the same. Zero and false are never that: they are answers.
func (f *field) isEmpty(v reflect.Value) bool {
	return (f.omitZero || f.OmitEmpty && (v.Kind() == reflect.String || v.Kind() == reflect.Struct)) && v.IsZero()
}

func isOpaqueFunc(t reflect.Type) bool {
	return t.Kind() == reflect.Func && !t.CanSeq() && !t.CanSeq2() || t.Kind() == reflect.UnsafePointer
}
