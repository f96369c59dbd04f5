package argconv

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/names"
)

// Fields lists the members of one kind of object.
type Fields struct {
	Required []string
	Optional []string
	// Twins maps a base64 member to its plain-text alternative, which is listed as optional.
	Twins map[string]string
	// Sensitive members are kept out of messages and masked in [Converted].
	Sensitive []string
	// Pinned and Hidden members are refused.
	Pinned []string
	Hidden []string
}

type fieldState uint8

const (
	unseen fieldState = iota
	absent            // sent as null or blank
	given
)

// Fields reads an object. It yields the listed name of each member, and the loop's body must read
// the member's value.
func (d *Decoder) Fields(fields *Fields) iter.Seq[string] {
	return func(yield func(string) bool) { d.object(fields, false, yield) }
}

// Union is like [Decoder.Fields] for an object that has exactly one of the optional members.
func (d *Decoder) Union(members *Fields) iter.Seq[string] {
	return func(yield func(string) bool) { d.object(members, true, yield) }
}

func (d *Decoder) object(f *Fields, union bool, yield func(string) bool) {
	outer := d.enter('{')
	if outer == nil {
		d.expected(f.describe(union))
		return
	}
	base := len(d.states)
	d.states = append(d.states, make([]fieldState, len(f.Required)+len(f.Optional))...)
	known := true
	for d.more() {
		_, sent := d.peeked()
		i := d.lookUp(f, sent)
		switch {
		case i < 0:
			known = false
			d.scalar()
		case d.states[base+i] != unseen:
			d.problemAt(f.name(i), "is given twice; give it once")
			d.scalar()
		case d.peek() == 'n':
			d.states[base+i] = absent
			d.scalar()
		default:
			d.optional = i >= len(f.Required) && !union
			state := d.member(f, f.name(i), yield)
			d.states[base+i] = state
		}
	}
	if states := d.states[base:]; !union {
		d.checkComplete(f, states, yield)
	} else if known {
		d.checkExactlyOne(f, states)
	}
	d.states = d.states[:base]
	d.leave(outer, '}')
}

func (d *Decoder) member(f *Fields, name string, yield func(string) bool) fieldState {
	before := len(d.record)
	if d.options.Record {
		d.writeComma()
		d.writeString(name)
		d.write(':')
	}
	start := d.beginSensitive(slices.Contains(f.Sensitive, name))
	d.push(step{name: name})
	yield(name)
	d.pop()
	d.endSensitive(start)
	if d.blank {
		d.record = d.record[:before]
		return absent
	}
	return given
}

// lookUp returns the index of the member that a name means, or notes a problem and returns -1.
func (d *Decoder) lookUp(f *Fields, sent []byte) int {
	if i := f.index(string(sent[:min(len(sent), maxQuoted)])); i >= 0 || d.halted {
		return i
	}
	if len(sent) > maxQuoted {
		d.problem(fmt.Sprintf("a name of %d bytes is unknown", len(sent)))
		return -1
	}
	name := string(sent)
	offered := slices.Concat(f.Required, f.Optional)
	switch matches := spellings(name, offered); {
	case len(spellings(name, f.Pinned)) > 0:
		d.problemAt(name, "is set by the program and cannot be given; leave it out")
	case len(spellings(name, f.Hidden)) > 0:
		d.problemAt(name, "is not available; leave it out")
	case len(matches) == 1:
		return f.index(matches[0])
	case len(matches) > 1:
		d.problemAt(name, "could mean "+strings.Join(matches, " or ")+"; spell it exactly")
	case len(offered) == 0:
		d.problemAt(name, "is unknown; nothing can be given here, send {}")
	default:
		d.problemAt(name, "is unknown"+names.Suggest(name, offered)+" Known: "+list(offered))
	}
	return -1
}

func (d *Decoder) checkComplete(f *Fields, states []fieldState, yield func(string) bool) {
	if f.Twins == nil { // then only a required member can be wrong
		states = states[:len(f.Required)]
	}
	for i, state := range states {
		name := f.name(i)
		twin, hasTwin := f.Twins[name]
		twinGiven := hasTwin && states[f.index(twin)] == given
		switch {
		case state == given && twinGiven:
			d.problemAt(name, "is given together with "+twin+"; give one of them")
		case state != given && !twinGiven && i < len(f.Required):
			// The member's own reader knows best what to ask for.
			d.missing, d.optional = true, false
			d.member(f, name, yield)
			d.missing = false
		}
	}
}

func (d *Decoder) checkExactlyOne(f *Fields, states []fieldState) {
	var got []string
	for i, state := range states {
		if state == given {
			got = append(got, f.name(i))
		}
	}
	switch {
	case len(got) == 0:
		d.problem("got no member; expected " + f.describe(true))
	case len(got) > 1:
		d.problem("got " + strings.Join(got, " and ") + "; expected " + f.describe(true))
	}
}

func (f *Fields) index(name string) int {
	if i := slices.Index(f.Required, name); i >= 0 {
		return i
	}
	if i := slices.Index(f.Optional, name); i >= 0 {
		return len(f.Required) + i
	}
	return -1
}

func (f *Fields) name(i int) string {
	if i < len(f.Required) {
		return f.Required[i]
	}
	return f.Optional[i-len(f.Required)]
}

func (f *Fields) describe(union bool) string {
	switch {
	case union:
		return "an object with exactly one of " + list(f.Optional) + `, such as {"` + f.Optional[0] + `": …}`
	case len(f.Required) > 0:
		return "an object with " + list(f.Required) + `, such as {"` + f.Required[0] + `": …}`
	case len(f.Optional) > 0:
		return `an object, such as {"` + f.Optional[0] + `": …}`
	}
	return "an empty object: {}"
}

// spellings returns the candidates of which name is a spelling.
func spellings(name string, candidates []string) []string {
	var matches []string
	folded := names.Fold(name)
	for _, candidate := range candidates {
		if names.Fold(candidate) == folded {
			matches = append(matches, candidate)
		}
	}
	return matches
}

func list(words []string) string {
	const most = 40
	if len(words) > most {
		return strings.Join(words[:most], ", ") + ", …"
	}
	return strings.Join(words, ", ")
}
