package argconv

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
)

const (
	maxProblems = 20
	// Longer values are described, not quoted in part: a secret cut in two could not be masked.
	maxQuoted = 80
)

// A step is one level of the path to the current value.
type step struct {
	name   string
	key    []byte // a map key, quoted as it came
	index  int
	hidden bool // the key is part of a sensitive value
}

func (d *Decoder) push(s step) { d.path = append(d.path, s) }
func (d *Decoder) pop()        { d.path = d.path[:len(d.path)-1] }

func (d *Decoder) where() string {
	if len(d.path) == 0 {
		return "arguments"
	}
	var b strings.Builder
	for _, s := range d.path {
		switch {
		case s.name != "":
			b.WriteString("." + s.name)
		case s.key != nil:
			b.WriteString("[" + quote(s.key, s.hidden) + "]")
		default:
			b.WriteString("[" + strconv.Itoa(s.index) + "]")
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

func quote(raw []byte, hidden bool) string {
	switch {
	case hidden:
		return marker.Masked
	case len(raw) > maxQuoted:
		return fmt.Sprintf("a value of %d bytes", len(raw))
	}
	return string(raw)
}

func (d *Decoder) problem(message string) {
	switch {
	case d.halted:
	case len(d.problems) == maxProblems:
		d.halt("and more; mend these first")
	default:
		d.problems = append(d.problems, d.where()+": "+message)
	}
}

// problemAt notes a problem with a member of the current object.
func (d *Decoder) problemAt(name, message string) {
	if !names.Portable(name) {
		name = quote([]byte(strconv.Quote(name)), d.sensitive > 0)
	}
	d.push(step{name: name})
	d.problem(message)
	d.pop()
}

// expected notes that the last value is not what the reader wants.
func (d *Decoder) expected(want string) {
	if d.missing {
		d.problem("is required; give " + want)
	} else {
		// A string that holds JSON may have a sensitive member inside.
		wraps := len(d.options.Sensitive) > 0 && bytes.HasPrefix(d.last, []byte(`"`)) && bytes.ContainsRune(d.last, '{')
		d.problem("got " + quote(d.last, d.sensitive > 0 || wraps) + "; expected " + want)
	}
}

// rejected notes that the type's own code refused the last value.
func (d *Decoder) rejected(err error) {
	if d.sensitive > 0 {
		d.problem("is not valid")
	} else {
		d.problem("is not valid: " + err.Error())
	}
}

// halt notes a problem after which nothing more can be read.
func (d *Decoder) halt(message string) {
	if !d.halted {
		d.problems, d.halted = append(d.problems, message), true
	}
}

func (d *Decoder) haltf(format string, args ...any) {
	d.halt(d.where() + ": " + fmt.Sprintf(format, args...))
}

func (d *Decoder) err() error {
	if len(d.problems) == 0 {
		return nil
	}
	return refusal(d.problems...)
}

func refusal(problems ...string) error {
	return errors.New("invalid arguments; nothing was run:\n- " + strings.Join(problems, "\n- "))
}
