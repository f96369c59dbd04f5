// Package argconv turns a model's JSON arguments into Go values. Generated converters call it;
// other programs have no need to.
//
// Each reader takes the next JSON value from a [Decoder] and stores it through a pointer. Readers
// accept every unambiguous spelling, note a problem for the rest and carry on, so that one
// message can tell the model all that it must mend.
package argconv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/hookgen/hookgen/internal/marker"
)

const (
	maxBytes = 8 << 20
	maxDepth = 64
	// Three bytes, "{},", can stand for a Go struct of a thousand.
	maxMemory = 64 << 20
	// Each string that holds JSON is a copy of all that is inside it.
	maxWrappings = 3
)

// Options adjust one conversion.
type Options struct {
	// Writes refuses values that hold the mask or cut marker of an earlier result.
	Writes bool
	// Record fills in [Converted].
	Record bool
	// Sensitive does for the keys of maps, in any spelling, what [Fields.Sensitive] does for members.
	Sensitive []string
}

// Converted holds arguments as they were understood: names as in the schema, each value in one
// spelling, absent members left out. Converting them again gives the same Go values.
type Converted struct {
	Arguments json.RawMessage
	// Masked is Arguments with the sensitive members replaced.
	Masked json.RawMessage
	// Sensitive holds the text of the replaced values.
	Sensitive []string
}

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// Convert runs read over raw, which may be at most 8 MiB long and 64 levels deep. The error lists
// every problem, in words meant for the model.
func Convert(raw []byte, options Options, read func(*Decoder)) (Converted, error) {
	if len(raw) > maxBytes {
		return Converted{}, refusal(fmt.Sprintf("the arguments are %d bytes, over the limit of 8 MiB; send less in one call", len(raw)))
	}
	if isBlank(raw) {
		raw = []byte("{}")
	}

	d := decoders.Get().(*Decoder)
	d.options, d.in = options, d.outer.reset(raw)
	read(d)
	d.expectEnd()
	converted, err := d.converted(), d.err()
	d.release()
	decoders.Put(d)
	return converted, err
}

// isBlank reports the ways in which models say that there are no arguments.
func isBlank(raw []byte) bool {
	raw = bytes.TrimSpace(raw)
	if n := len(raw); n >= 2 && raw[0] == '"' && raw[n-1] == '"' {
		raw = bytes.TrimSpace(raw[1 : n-1])
	}
	return len(raw) == 0 || string(raw) == "null"
}

func (d *Decoder) converted() Converted {
	if !d.options.Record || len(d.problems) > 0 {
		return Converted{}
	}
	converted := Converted{Arguments: d.record, Masked: d.record, Sensitive: d.sensitiveTexts}
	if len(d.sensitiveSpans) > 0 {
		var masked []byte
		copied := 0
		for _, span := range d.sensitiveSpans {
			masked = append(masked, d.record[copied:span.start]...)
			masked = append(masked, `"`+marker.Masked+`"`...)
			copied = span.end
		}
		converted.Masked = append(masked, d.record[copied:]...)
	}
	return converted
}
