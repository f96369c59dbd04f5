package argconv

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
)

// A Decoder is a position in a call's arguments, with the problems found so far.
type Decoder struct {
	options Options
	in      *source // outer, or the inside of a string that holds JSON
	outer   source
	path    []step
	states  []fieldState // one run for each open object
	last    jsontext.Value
	memory  uintptr // taken by the Go values so far, apart from their text

	optional bool // the next value may be left blank
	blank    bool // the last value was left blank
	missing  bool // there is no next value: a reader is being asked what it expects

	pins     []string // those below the top level that were set
	problems []string
	halted   bool

	record         []byte
	sensitive      int // how many enclosing members are sensitive
	sensitiveSpans []span
	sensitiveTexts []string
}

type span struct{ start, end int }

type source struct {
	bytes  bytes.Buffer // jsontext reads this type in place
	tokens jsontext.Decoder
	// wrappings counts the strings around this text.
	wrappings int
}

// Objects look for repeated names themselves, in every spelling.
var tokenOptions = jsontext.AllowDuplicateNames(true)

func (s *source) reset(data []byte) *source {
	s.bytes = *bytes.NewBuffer(data)
	s.tokens.Reset(&s.bytes, tokenOptions)
	return s
}

// release makes the decoder ready for another call, and lets go of this one's bytes.
func (d *Decoder) release() {
	d.outer.reset(nil)
	clear(d.path[:cap(d.path)])
	d.path, d.states, d.last, d.memory = d.path[:0], d.states[:0], nil, 0
	d.pins = d.pins[:0]
	d.optional, d.blank, d.missing, d.halted = false, false, false, false
	d.problems, d.record, d.sensitiveSpans, d.sensitiveTexts = nil, nil, nil, nil
}

// Given reports whether the last reader found a value rather than a blank.
func (d *Decoder) Given() bool { return !d.blank }

// peek returns the kind of the next value, or 0 when there is none.
func (d *Decoder) peek() jsontext.Kind {
	if d.halted || d.missing {
		return 0
	}
	kind := d.in.tokens.PeekKind()
	if kind == 0 {
		d.token()
	}
	return kind
}

func (d *Decoder) token() {
	if !d.halted {
		_, err := d.in.tokens.ReadToken()
		d.checkSyntax(err)
	}
}

// scalar consumes the next value and returns its kind and, for a string, its content. Lists and
// objects are passed over.
func (d *Decoder) scalar() (jsontext.Kind, []byte) {
	d.blank, d.last = false, nil
	switch kind := d.peek(); kind {
	case 0:
		return 0, nil
	case '{', '[':
		d.skipComposite()
		d.last = composites[kind]
		return kind, nil
	}
	return d.peeked()
}

// peeked is scalar for a value that is known to be one, such as a member's name.
func (d *Decoder) peeked() (jsontext.Kind, []byte) {
	raw, err := d.in.tokens.ReadValue()
	if d.checkSyntax(err); d.halted {
		return 0, nil
	}
	d.last = raw
	if raw[0] != '"' {
		return raw.Kind(), raw
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return '"', raw[1 : len(raw)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // validated by ReadValue
	return '"', text
}

var composites = map[jsontext.Kind]jsontext.Value{'{': []byte("an object"), '[': []byte("a list")}

// word is scalar for kinds in which spaces mean nothing, and an empty string stands for no value.
func (d *Decoder) word() (kind jsontext.Kind, text []byte, given bool) {
	kind, text = d.scalar()
	text = bytes.TrimSpace(text)
	d.blank = d.optional && kind == '"' && len(text) == 0
	return kind, text, !d.blank
}

func (d *Decoder) skipComposite() {
	floor := d.in.tokens.StackDepth()
	for d.token(); !d.halted && d.in.tokens.StackDepth() > floor; d.token() {
		d.checkDepth(d.in.tokens.StackDepth() - floor)
	}
}

func (d *Decoder) checkDepth(more int) {
	if len(d.path)+more > maxDepth {
		d.halt("the arguments are nested more than 64 levels deep, which is the limit; flatten them")
	}
}

func (d *Decoder) checkMemory(more uintptr) {
	if d.memory += more; d.memory > maxMemory {
		d.halt("the arguments have so many items that they take over 64 MiB of memory, which is the limit; send fewer in one call")
	}
}

// enter opens a list or an object, also one that was sent inside a string. If the next value is
// something else, it is consumed and enter returns nil. Otherwise leave must get what it returns.
func (d *Decoder) enter(open jsontext.Kind) *source {
	outer := d.in
	if d.peek() != open {
		kind, text := d.scalar()
		text = bytes.TrimSpace(text)
		if kind != '"' || len(text) == 0 || text[0] != byte(open) || outer.wrappings == maxWrappings {
			return nil
		}
		d.in = (&source{wrappings: outer.wrappings + 1}).reset(text)
	}
	d.token()
	d.checkDepth(1)
	d.write(byte(open))
	return outer
}

// more reports whether the open list or object has another element.
func (d *Decoder) more() bool {
	kind := d.peek()
	return kind != 0 && kind != '}' && kind != ']'
}

func (d *Decoder) leave(outer *source, end byte) {
	d.token()
	d.write(end)
	if d.in != outer {
		d.expectEnd()
	}
	d.in, d.blank = outer, false
}

func (d *Decoder) expectEnd() {
	if !d.halted && len(bytes.TrimSpace(d.in.tokens.UnreadBuffer())) > 0 {
		d.halt("there is more text after the JSON value; send exactly one")
	}
}

func (d *Decoder) checkSyntax(err error) {
	if err == nil {
		return
	}
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		d.halt("the JSON is cut off before its end; send the whole call again, with less in it if it was long")
	case errors.As(err, &syntax):
		d.haltf("not valid JSON at byte %d: %v", syntax.ByteOffset, syntax.Err)
	default:
		d.haltf("not valid JSON: %v", err)
	}
}

// checkText is for all text that reaches the client as it came.
func (d *Decoder) checkText(text string) {
	if d.sensitive > 0 && d.options.Record {
		d.sensitiveTexts = append(d.sensitiveTexts, strings.Clone(text))
	}
	if d.options.Writes && marker.In(text) {
		d.problem("holds a placeholder for masked or cut content, which would overwrite the real value; leave it out or give the real value")
	}
}
