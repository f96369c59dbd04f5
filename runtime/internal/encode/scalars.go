package encode

import (
	"encoding"
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
)

func (s *state) scalar(v reflect.Value, _ Selection) {
	start := len(s.buf)
	switch {
	case v.Kind() == reflect.String:
		s.text(v.String())
		return
	case v.Kind() == reflect.Bool:
		s.buf = strconv.AppendBool(s.buf, v.Bool())
		return
	case v.CanInt():
		s.buf = strconv.AppendInt(s.buf, v.Int(), 10)
	case v.CanUint():
		s.buf = strconv.AppendUint(s.buf, v.Uint(), 10)
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		s.buf = jsontext.AppendFloat(s.buf, v.Float(), v.Type().Bits())
	default: // NaN, an infinity, a complex number
		s.quoted(fmt.Sprint(v))
		return
	}
	s.maskNumber(start)
}

// maskNumber replaces the number just written if it holds a secret, such as a PIN.
func (s *state) maskNumber(start int) {
	if s.Secrets.Margin() == 0 {
		return
	}
	if number := string(s.buf[start:]); s.Secrets.Apply(number) != number {
		s.buf = s.buf[:start]
		s.quoted(marker.Masked)
	}
}

// shortText is never cut, so that a paging cursor is whole wherever it comes.
const shortText = 4 << 10

// text writes a string from the result. Go strings can hold any bytes; JSON's cannot.
func (s *state) text(text string) {
	var rest string
	kept := len(marker.Head(text, max(s.room(len(s.buf)), shortText)))
	if kept < len(text) {
		rest = marker.More(len(text)-kept, "bytes")
		text = text[:min(len(text), kept+s.Secrets.Margin())]
	}
	if text = s.Secrets.ApplyHead(text, kept); utf8.ValidString(text) {
		s.quoted(text + rest)
		return
	}
	s.raw(`{"base64":`)
	s.quoted(base64.StdEncoding.EncodeToString([]byte(text)) + rest)
	s.raw("}")
}

func (s *state) quoted(text string) {
	s.buf, _ = jsontext.AppendQuote(s.buf, text) // fails only to say that it replaced invalid UTF-8
}

func (s *state) time(v reflect.Value, _ Selection) {
	value, _ := reflect.TypeAssert[time.Time](v)
	s.raw(`"`)
	s.buf = value.AppendFormat(s.buf, time.RFC3339Nano)
	s.raw(`"`)
}

func (s *state) stringer(v reflect.Value, _ Selection) { s.text(as[fmt.Stringer](v).String()) }

func (s *state) errorText(v reflect.Value, _ Selection) {
	err, ok := reflect.TypeAssert[error](v)
	if !ok {
		err = as[error](v)
	}
	s.text(fmt.Sprint(err)) // which copes with a nil pointer
}

func (s *state) marshalText(v reflect.Value, _ Selection) {
	text, err := as[encoding.TextMarshaler](v).MarshalText()
	if err != nil {
		s.cannotShow(err)
		return
	}
	s.text(string(text))
}

func (s *state) cannotShow(err error) {
	s.cut("cannot be shown: " + s.Secrets.Apply(err.Error()))
}
