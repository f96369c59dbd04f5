package encode

import (
	"cmp"
	"encoding"
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
)

func (s *state) pointer(v reflect.Value, elem *plan, keep Selection) {
	switch target := v.Elem(); {
	case target.Kind() == reflect.String || target.Kind() < reflect.Array: // holds no reference
		s.planned(target, elem, keep)
	case s.full(len(s.buf)):
		s.discard(v)
		s.cut("over the size limit")
	case s.enter(v):
		s.planned(target, elem, keep)
		s.leave()
	}
}

func (s *state) dynamic(v reflect.Value, keep Selection) {
	p := s.planFor(v.Elem().Type())
	if p.member == nil || v.NumMethod() == 0 || isUnset(v.Elem()) {
		s.planned(v.Elem(), p, keep)
		return
	}
	s.raw("{")
	s.name(p.member.member)
	if s.isSensitiveKey(p.member.member) {
		s.quoted(marker.Masked)
	} else {
		s.value(reflect.ValueOf(p.member.show(v.Elem())), keep[p.member.member])
	}
	s.raw("}")
}

func (s *state) list(v reflect.Value, keep Selection) {
	if v.Kind() == reflect.Slice && v.Len() > 0 {
		if !s.enter(v) {
			return
		}
		defer s.leave()
	}
	p, start := s.planFor(v.Type().Elem()), len(s.buf)
	s.raw("[")
	for i := range v.Len() {
		s.comma()
		if s.full(start) {
			for rest := i; rest < v.Len() && p.mayStream(); rest++ {
				s.discard(v.Index(rest))
			}
			s.quoted(marker.More(v.Len()-i, "items"))
			break
		}
		s.planned(v.Index(i), p, keep)
	}
	s.raw("]")
}

func (s *state) entries(v reflect.Value, keep Selection) {
	if !s.enter(v) {
		return
	}
	defer s.leave()
	type entry struct {
		key   string
		value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		entries = append(entries, entry{s.keyText(key), value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })

	repeats, start := 1, len(s.buf)
	s.raw("{")
	for i, e := range entries {
		s.comma()
		if s.full(start) {
			for _, rest := range entries[i:] {
				s.discard(rest.value)
			}
			s.quoted(marker.More(len(entries)-i, "members"))
			s.raw(":null")
			break
		}
		// Different keys can read alike: 1 and "1", or two that were masked.
		if repeats++; i == 0 || e.key != entries[i-1].key {
			repeats = 1
			s.quoted(e.key)
		} else {
			s.quoted(fmt.Sprintf("%s (%d)", e.key, repeats))
		}
		s.raw(":")
		if s.isSensitiveKey(e.key) {
			s.discard(e.value)
			s.quoted(marker.Masked)
		} else {
			s.value(e.value, keep)
		}
	}
	s.raw("}")
}

// isSensitiveKey goes by any spelling: unlike a field's name, a key cannot be checked against the config.
func (s *state) isSensitiveKey(key string) bool {
	return len(s.sensitive) > 0 && slices.Contains(s.sensitive, names.Fold(key))
}

func (s *state) keyText(key reflect.Value) string {
	var text string
	if key.Kind() == reflect.String {
		text = key.String()
	} else if marshaler, ok := key.Interface().(encoding.TextMarshaler); ok {
		data, _ := marshaler.MarshalText() // a key that fails shows as ""
		text = string(data)
	} else if key.CanInt() {
		text = fmt.Sprint(key.Int()) // not its String method, whose text could not be written back
	} else {
		text = fmt.Sprint(key.Interface())
	}
	if text = s.Secrets.Apply(text); !utf8.ValidString(text) {
		return "base64:" + base64.StdEncoding.EncodeToString([]byte(text))
	}
	return text
}
