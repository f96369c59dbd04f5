// Package jsonvalue spells SQL values as compact JSON, so that every engine
// spells them alike and none loses a digit.
package jsonvalue

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Null returns SQL's NULL.
func Null() json.RawMessage { return json.RawMessage("null") }

// Bool returns true or false.
func Bool(b bool) json.RawMessage { return strconv.AppendBool(nil, b) }

// Int returns n with all its digits.
func Int(n int64) json.RawMessage { return strconv.AppendInt(nil, n, 10) }

// Float returns the shortest number that reads back as f, a float of the given
// size in bits. JSON has no NaN or infinities, so those are strings.
func Float(f float64, bits int) json.RawMessage {
	switch {
	case math.IsNaN(f):
		return String("NaN")
	case math.IsInf(f, 1):
		return String("Infinity")
	case math.IsInf(f, -1):
		return String("-Infinity")
	}
	return jsontext.AppendFloat(nil, f, bits)
}

// Number returns an engine's text for a number as that number, digit for
// digit, or as a string where JSON has no such number ("NaN").
func Number(text string) json.RawMessage {
	if value := jsontext.Value(text); value.Kind() == '0' && value.IsValid() {
		return json.RawMessage(value)
	}
	return String(text)
}

// String returns text without HTML escapes. JSON cannot hold text that is not
// UTF-8, so that is returned as [Bytes].
func String(text string) json.RawMessage {
	if !utf8.ValidString(text) {
		return Bytes([]byte(text))
	}
	return quote(text)
}

// Bytes returns {"base64":"…"}, which cannot be mistaken for text.
func Bytes(data []byte) json.RawMessage {
	value := base64.StdEncoding.AppendEncode([]byte(`{"base64":"`), data)
	return append(value, `"}`...)
}

// List returns an array of items.
func List(items []json.RawMessage) json.RawMessage {
	list := []byte{'['}
	for i, item := range items {
		if i > 0 {
			list = append(list, ',')
		}
		list = append(list, item...)
	}
	return append(list, ']')
}

// Object returns an object that pairs names with values, in their order.
func Object(names []string, values []json.RawMessage) json.RawMessage {
	object := []byte{'{'}
	for i, name := range names {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(object, quote(name)...)
		object = append(object, ':')
		object = append(object, values[i]...)
	}
	return append(object, '}')
}

// Size returns the total length of a row's values.
func Size(row []json.RawMessage) int {
	size := 0
	for _, value := range row {
		size += len(value)
	}
	return size
}

func quote(text string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, text) // it reports bad UTF-8, which it has replaced
	return quoted
}
