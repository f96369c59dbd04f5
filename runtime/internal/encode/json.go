package encode

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/runtime/internal/mask"
)

func (s *state) marshalJSON(v reflect.Value, keep Selection) {
	var raw []byte
	var err error
	if number, ok := reflect.TypeAssert[json.Number](v); ok {
		raw = []byte(number)
	} else if raw, err = as[json.Marshaler](v).MarshalJSON(); err != nil {
		s.cannotShow(err)
		return
	}
	lenient := jsontext.AllowDuplicateNames(true)
	if !jsontext.Value(raw).IsValid(lenient) {
		s.text(string(raw))
		return
	}
	s.copyJSON(jsontext.NewDecoder(bytes.NewBuffer(raw), lenient), keep)
}

// MaskJSON masks the secrets in valid JSON, which stays valid.
func MaskJSON(raw []byte, secrets *mask.Secrets) []byte {
	if len(raw) == 0 || secrets.Margin() == 0 {
		return raw
	}
	s := state{Options: Options{Secrets: secrets, Limit: math.MaxInt - slack}}
	s.copyJSON(jsontext.NewDecoder(bytes.NewBuffer(raw), jsontext.AllowDuplicateNames(true)), nil)
	return s.buf
}

// Mask masks the secrets in a result's content. If that is JSON, it stays valid.
func Mask(content string, secrets *mask.Secrets) string {
	masked := secrets.Apply(content)
	if masked == content || !jsontext.Value(content).IsValid(jsontext.AllowDuplicateNames(true)) {
		return masked
	}
	return string(MaskJSON([]byte(content), secrets))
}

// copyJSON rewrites one valid value token by token, so that masks and selections reach into it.
func (s *state) copyJSON(in *jsontext.Decoder, keep Selection) {
	token, _ := in.ReadToken()
	switch token.Kind() {
	case '"':
		s.text(token.String())
	case '[':
		s.raw("[")
		for in.PeekKind() != ']' {
			s.comma()
			s.copyJSON(in, keep)
		}
		_, _ = in.ReadToken()
		s.raw("]")
	case '{':
		s.raw("{")
		for in.PeekKind() != '}' {
			s.copyMember(in, keep)
		}
		_, _ = in.ReadToken()
		s.raw("}")
	case '0':
		start := len(s.buf)
		s.raw(token.String())
		s.maskNumber(start)
	default:
		s.raw(token.String())
	}
}

func (s *state) copyMember(in *jsontext.Decoder, keep Selection) {
	token, _ := in.ReadToken()
	name := token.String()
	within, kept := keep[name]
	if keep != nil && !kept {
		_ = in.SkipValue()
		return
	}
	s.comma()
	s.quoted(s.Secrets.Apply(name))
	s.raw(":")
	if s.isSensitiveKey(name) {
		_ = in.SkipValue()
		s.quoted(marker.Masked)
	} else {
		s.copyJSON(in, within)
	}
}
