package argconv

import (
	"slices"
	"strings"
)

// NotePin records that a pin below the top level was set.
func (d *Decoder) NotePin(name string) {
	if !slices.Contains(d.pins, name) {
		d.pins = append(d.pins, name)
	}
}

// SensitivePin has a pin's value masked like that of a sensitive argument.
func SensitivePin[T ~string](d *Decoder, value T) {
	d.sensitiveTexts = append(d.sensitiveTexts, string(value))
}

// ExpectPin refuses a call that gave none of the objects that carry a pin, and so would go unconfined.
func (d *Decoder) ExpectPin(name string, holders ...string) {
	if len(d.problems) == 0 && !slices.Contains(d.pins, name) {
		d.problem("must give at least one " + strings.Join(holders, " or ") + ", where the program sets " + name)
	}
}
