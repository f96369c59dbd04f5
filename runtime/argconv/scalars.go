package argconv

import (
	"bytes"
	"strconv"
)

// String reads a string. A number gives its digits as written.
func String[T ~string](d *Decoder, v *T) {
	kind, text := d.scalar()
	if kind != '"' && kind != '0' {
		d.expected(`a string, such as "text"`)
		return
	}
	*v = T(text)
	d.checkText(string(*v))
	d.writeString(string(*v))
}

// Bool reads true or false, also from a string.
func Bool[T ~bool](d *Decoder, v *T) {
	_, text, given := d.word()
	if !given {
		return
	}
	value := bytes.EqualFold(text, []byte("true"))
	if !value && !bytes.EqualFold(text, []byte("false")) {
		d.expected("true or false")
		return
	}
	*v = T(value)
	if d.options.Record {
		d.record = strconv.AppendBool(d.record, value)
	}
}
