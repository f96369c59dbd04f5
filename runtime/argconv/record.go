package argconv

import "github.com/go-json-experiment/json/jsontext"

// These build Converted.Arguments as the readers go, when it was asked for.

func (d *Decoder) write(text ...byte) {
	if d.options.Record {
		d.record = append(d.record, text...)
	}
}

func (d *Decoder) writeString(text string) {
	if d.options.Record {
		d.record, _ = jsontext.AppendQuote(d.record, text) // the text came from valid JSON
	}
}

// writeComma separates an element from the one before it, if there is one.
func (d *Decoder) writeComma() {
	if n := len(d.record); n > 0 && d.record[n-1] != '{' && d.record[n-1] != '[' {
		d.write(',')
	}
}

func (d *Decoder) isSensitiveKey(quoted []byte) bool {
	if len(d.options.Sensitive) == 0 {
		return false
	}
	key, _ := jsontext.AppendUnquote(nil, quoted) // empty if reading the key failed
	return len(spellings(string(key), d.options.Sensitive)) > 0
}

// beginSensitive returns where a sensitive value starts, for endSensitive, or -1 for another value.
func (d *Decoder) beginSensitive(sensitive bool) int {
	if !sensitive {
		return -1
	}
	d.sensitive++
	return len(d.record)
}

func (d *Decoder) endSensitive(start int) {
	if start < 0 {
		return
	}
	if d.sensitive--; d.sensitive == 0 && d.Given() {
		d.sensitiveSpans = append(d.sensitiveSpans, span{start, len(d.record)})
	}
}
