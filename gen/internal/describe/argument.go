package describe

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// A further fact about an argument takes at most this many bytes, apart from its list.
	longestFact = 170
	// A second fact must fit in this many bytes with all before it.
	twoFacts = 200
)

// Argument describes a field: what it is, then what a model needs to fill it in.
// With isEnum, the schema lists the values and the text need not.
func Argument(name, comment string, isEnum bool) string {
	if comment == "" {
		return ""
	}
	mark, all := cutDeprecation(sentences(name, comment))
	parts := []string{mark}
	if len(all) > 1 && all[0].key == "^ output only $ " {
		parts, all = append(parts, all[0].text), all[1:]
	}
	at := slices.IndexFunc(all, func(s *sentence) bool { return !s.isNotice() })
	if at < 0 {
		if len(all) > 0 { // all that is said may be "This field is not supported."
			parts = append(parts, finish(all[0].text))
		}
		return join(parts)
	}

	head := all[at]
	// A series of titled cases, with nothing before it, says less than the argument's name does.
	if head.isTitled() && slices.ContainsFunc(all, func(s *sentence) bool { return s.paragraph > head.paragraph && s.isTitled() }) {
		return join(parts)
	}
	text, complete := head.completed(isEnum)
	if !complete {
		text = head.alone(isEnum)
	}
	parts = append(parts, finish(withoutSubject(withoutLabel(withoutSubject(text, name)), name)))
	if mark != "" {
		return join(parts)
	}

	f := facts{name: name, isEnum: isEnum, rest: slices.Delete(all, at, at+1)}
	var form string
	if !isEnum && !complete && !values.in(head.key) {
		form = f.form()
	}
	parts = append(parts, form)
	hasFact := form != ""
	for _, kind := range []phrases{conditions, defaults} {
		if fact := f.take(kind); fact != "" && !kind.in(head.key) && (!hasFact || len(join(parts))+len(fact) <= twoFacts) {
			parts, hasFact = append(parts, fact), true
		}
	}
	return join(parts)
}

// facts are the sentences of an argument's comment that have not been used.
type facts struct {
	name   string
	isEnum bool
	rest   []*sentence
}

// form says how to write a value, in the most useful way that the comment has.
func (f *facts) form() string {
	for _, kind := range []phrases{values, formats} {
		if fact := f.take(kind); fact != "" {
			return fact
		}
	}
	for _, s := range f.rest {
		if sample := s.sample(); sample != "" && strings.Contains(s.text, " "+f.name+" ") && !strings.Contains(s.key, " not ") {
			return "Example: " + sample
		}
	}
	if fact := f.take(examples); fact != "" || len(f.rest) == 0 {
		return fact
	}
	// A list of names right after the description holds the keys or words that the value may use.
	if next := f.rest[0]; next.isLeadIn() && len(next.text) <= longestFact && next.list(false) != next.list(true) {
		text, _ := next.completed(false)
		return finish(text)
	}
	return ""
}

// take returns the first fact of a kind that can stand alone.
func (f *facts) take(kind phrases) string {
	for i, s := range f.rest {
		if len(s.text) > longestFact || !kind.in(s.key) || sequels.in(s.key) || s.isSpecialCase() {
			continue
		}
		text, complete := s.text, false
		if s.announces() || values.in(s.key) {
			text, complete = s.completed(f.isEnum)
		}
		if complete || !s.isLeadIn() && (isClosed(s.text) || len(s.after) == 0 || s.after[0].kind == prose) {
			f.rest = slices.Delete(f.rest, i, i+1)
			return finish(text)
		}
	}
	return ""
}

// isSpecialCase reports a sentence whose paragraph is about one case, as in "Archives - …" or "If you …".
func (s *sentence) isSpecialCase() bool {
	return s.paragraph > 0 && (s.isTitled() || s.opening != nil && conditionals.in(s.opening.key))
}

func (s *sentence) isTitled() bool {
	title, _, titled := strings.Cut(cmp.Or(s.opening, s).text, " - ")
	return titled && strings.Count(title, " ") < 4 && !strings.Contains(title, ":")
}
