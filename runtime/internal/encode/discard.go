package encode

import (
	"io"
	"reflect"
)

// discard closes the streams in a value that is not shown.
func (s *state) discard(v reflect.Value) { s.closeStreams(v, map[visit]bool{}, 0) }

func mayHoldStream(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if t.Kind() == reflect.Interface || t.Implements(reflect.TypeFor[io.Reader]()) {
		return true
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return mayHoldStream(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if (field.IsExported() || field.Anonymous) && mayHoldStream(field.Type, seen) {
				return true
			}
		}
	}
	return false
}

func (s *state) closeStreams(v reflect.Value, seen map[visit]bool, depth int) {
	if !v.IsValid() || isUnset(v) || depth > maxDepth {
		return
	}
	p := s.planFor(v.Type())
	if !p.mayStream() {
		return
	}
	if p.stream {
		if closer, ok := v.Interface().(io.Closer); ok && s.claim(closer) {
			_ = closer.Close()
		}
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		here := visitOf(v)
		if seen[here] {
			return
		}
		seen[here] = true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		s.closeStreams(v.Elem(), seen, depth+1)
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range v.Seq2() {
			s.closeStreams(item, seen, depth+1)
		}
	case reflect.Struct:
		for _, f := range p.fields {
			if value, err := v.FieldByIndexErr(f.index); err == nil && f.only == nil {
				s.closeStreams(value, seen, depth+1)
			}
		}
	}
}

// claim reports whether it falls to the caller to close a stream: one can appear twice in a result.
func (s *state) claim(closer io.Closer) bool {
	if !reflect.ValueOf(closer).Comparable() {
		return true
	}
	if s.closed[closer] {
		return false
	}
	if s.closed == nil {
		s.closed = map[any]bool{}
	}
	s.closed[closer] = true
	return true
}
