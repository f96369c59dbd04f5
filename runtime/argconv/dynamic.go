package argconv

import (
	"bytes"
	"encoding"
	"encoding/json"
	"strconv"
)

// Any reads any JSON value as nil, a string, a bool, an int64, a uint64, a float64, a []any or a
// map[string]any. T is an empty interface.
func Any[T any](d *Decoder, v *T) {
	var value any
	switch d.peek() {
	case '{':
		var object map[string]any
		Map(d, &object, String, Any)
		value = object
	case '[':
		var items []any
		List(d, &items, Any)
		value = items
	case '"':
		var text string
		String(d, &text)
		value = text
	default:
		value = d.literal()
	}
	*v, _ = value.(T) // nil stays nil
}

func (d *Decoder) literal() any {
	kind, text := d.scalar()
	d.write(text...)
	switch kind {
	case 0:
		d.expected("any JSON value but null")
	case 't', 'f':
		return kind == 't'
	case '0':
		if n, err := strconv.ParseInt(string(text), 10, 64); err == nil {
			return n
		}
		if n, err := strconv.ParseUint(string(text), 10, 64); err == nil {
			return n
		}
		n, err := strconv.ParseFloat(string(text), 64)
		if err != nil {
			d.expected("a number that fits 64 bits")
		}
		return n
	}
	return nil
}

// Raw reads any JSON value and keeps it as compact JSON, with its numbers as written.
func Raw[T ~[]byte](d *Decoder, v *T) { *v = d.capture(Any) }

// RawObject is [Raw] for a value that must be an object.
func RawObject[T ~[]byte](d *Decoder, v *T) {
	*v = d.capture(func(d *Decoder, _ *any) { Map(d, new(map[string]any), String, Any) })
}

// capture returns what read records, or nil if it finds a problem.
func (d *Decoder) capture(read func(*Decoder, *any)) []byte {
	start, recording, problems := len(d.record), d.options.Record, len(d.problems)
	d.options.Record = true
	read(d, new(any))
	captured := bytes.Clone(d.record[start:])
	if d.options.Record = recording; !recording {
		d.record = d.record[:start]
	}
	if len(d.problems) > problems || d.halted {
		return nil
	}
	return captured
}

// UnmarshalJSON gives any JSON value to the type's own method.
func UnmarshalJSON[P json.Unmarshaler](d *Decoder, v P) {
	if raw := d.capture(Any); raw != nil {
		d.try(func() error { return v.UnmarshalJSON(raw) })
	}
}

// UnmarshalText gives a string to the type's own method.
func UnmarshalText[P encoding.TextUnmarshaler](d *Decoder, v P) {
	var text string
	problems, optional := len(d.problems), d.optional
	String(d, &text)
	if d.blank = optional && string(d.last) == `""`; !d.blank && len(d.problems) == problems {
		d.try(func() error { return v.UnmarshalText([]byte(text)) })
	}
}

// Via reads a wire value and makes a T of it.
func Via[T, W any](d *Decoder, v *T, read func(*Decoder, *W), from func(W) T) {
	TryVia(d, v, read, func(wire W) (T, error) { return from(wire), nil })
}

// TryVia is [Via] with a function that can refuse.
func TryVia[T, W any](d *Decoder, v *T, read func(*Decoder, *W), from func(W) (T, error)) {
	var wire W
	problems := len(d.problems)
	if read(d, &wire); d.Given() && len(d.problems) == problems {
		d.try(func() (err error) {
			*v, err = from(wire)
			return err
		})
	}
}

// try runs a library's code on untrusted input, at which some libraries panic.
func (d *Decoder) try(decode func() error) {
	defer func() {
		if recover() != nil {
			d.problem("is not valid")
		}
	}()
	if d.halted {
		return
	}
	if err := decode(); err != nil {
		d.rejected(err)
	}
}
