package encode

import (
	"io"
	"reflect"
	"slices"
)

// discard closes the streams in a value that is not shown.
func (s *state) discard(v reflect.Value) {
	if v.IsValid() && mayHoldStream(v.Type()) {
		s.closeStreams(v, map[visit]bool{}, 0)
	}
}

func mayHoldStream(t reflect.Type) bool {
	return t.Kind() != reflect.String && t.Kind() >= reflect.Array
}

func (s *state) closeStreams(v reflect.Value, seen map[visit]bool, depth int) {
	if !v.IsValid() || !mayHoldStream(v.Type()) || isUnset(v) || depth > maxDepth {
		return
	}
	p := s.planFor(v.Type())
	if p.stream {
		if closer, ok := v.Interface().(io.Closer); ok && s.claim(closer) {
			_ = closer.Close()
		}
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		here := visit{v.Pointer(), v.Type()}
		if seen[here] || !mayHoldStream(v.Type().Elem()) {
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
	if slices.Contains(s.closed, any(closer)) {
		return false
	}
	s.closed = append(s.closed, closer)
	return true
}
