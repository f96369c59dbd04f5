// Package describe makes short descriptions for a model out of Go comments.
package describe

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hookgen/hookgen/internal/names"
)

const (
	// A second sentence must fit in this many bytes with the first.
	twoSentences = 150
	// No sentence is longer than this.
	longest = 320
)

var (
	// A notice says where or until when something works, not what it does.
	notice = regexp.MustCompile(`(?i)^(end of support|important|note|warning|caution|deprecated|todo|notice|experimental|beta)\b[^.]{0,30}[:-] ` +
		`|^this (\w+ ){1,3}(is|has been) (not supported|only supported|supported only|deprecated|no longer)` +
		`|^this member is required|^(we|aws|amazon web services) (strongly )?recommends?\b|^(effective|starting|beginning|as of) \w+ \d` +
		`|^[\w ]{0,30}\b(docs|documentation|more info|reference): *(http|$)`)
	// A pointer sends the reader where a model cannot go.
	pointer = regexp.MustCompile(`(?i)https?://|^(for (more|details|information|an? (list|overview|example))|see |more info|to learn more|learn more|refer to|please (see|refer))` +
		`|, see |\bguide ?\.$`)
	// A leadIn only announces what follows.
	leadIn = regexp.MustCompile(`(?i)\b(the following|as follows|below)\b|:$`)

	// What an argument's second sentence should state, the most useful first.
	facts = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(possible|valid|allowed|accepted|supported|acceptable) (\w+ )?(values?|options?)\b|\b(can be|must be) (one of|either)\b|\bone of:|^can be\b`),
		regexp.MustCompile(`(?i)\b(format|formatted|syntax|comma-separated|encoded|valid range|must be (a|an|between|at|less|greater|in))\b`),
		regexp.MustCompile(`(?i)^defaults?\b|\b(the default|by default|defaults to)\b`),
	}
)

// Method describes what a method does, and reports whether it is deprecated.
func Method(name, comment string) (description string, deprecated bool) {
	all := sentences(comment)
	useful := slices.DeleteFunc(slices.Clone(all), sentence.isNoise)
	if len(useful) == 0 {
		description = FromName(name)
	} else {
		description = finish(withoutSubject(useful[0].text, name))
		if len(useful) > 1 && useful[1].paragraph == useful[0].paragraph && !leadIn.MatchString(useful[1].text) && len(description)+len(useful[1].text) <= twoSentences {
			description += " " + finish(useful[1].text)
		}
	}
	if advice, ok := deprecation(all); ok {
		return description + " " + advice, true
	}
	return description, false
}

// Argument describes a field. With isEnum, the schema lists the values and the text need not.
func Argument(name, comment string, isEnum bool) string {
	all := sentences(comment)
	useful := slices.DeleteFunc(slices.Clone(all), sentence.isNoise)
	var parts []string
	if advice, ok := deprecation(all); ok {
		parts = append(parts, advice)
	}
	if len(useful) > 0 {
		parts = append(parts, finish(withoutSubject(useful[0].withItems(!isEnum), name)))
		if fact, ok := bestFact(useful, isEnum); ok {
			parts = append(parts, finish(fact.withItems(true)))
		}
	}
	return strings.Join(parts, " ")
}

func bestFact(useful []sentence, isEnum bool) (sentence, bool) {
	for rank, fact := range facts {
		if isEnum && rank < len(facts)-1 {
			continue
		}
		for i, s := range useful {
			dangling := leadIn.MatchString(s.text) && len(s.items) == 0
			if fact.MatchString(s.text) && !dangling && len(s.text) <= longest/2 {
				return s, i > 0
			}
		}
	}
	return sentence{}, false
}

// DeprecatedPrefix starts the description of a deprecated argument.
const DeprecatedPrefix = "Deprecated"

func deprecation(all []sentence) (string, bool) {
	for _, s := range all {
		if advice, ok := strings.CutPrefix(s.text, "Deprecated:"); ok {
			if len(advice) < 3 || len(advice) > twoSentences || pointer.MatchString(advice) || strings.Contains(strings.ToLower(advice), "deprecated") {
				return DeprecatedPrefix + ".", true
			}
			return finish(s.text), true
		}
	}
	return "", false
}

// FromName describes a method that has no comment.
func FromName(name string) string {
	words := names.Words(name)
	for i, word := range words {
		// A lone capital belongs to the next word, as in HGet.
		if i > 0 && word != strings.ToUpper(word) && utf8.RuneCountInString(words[i-1]) > 1 {
			words[i] = strings.ToLower(word)
		}
	}
	return finish(initial.ReplaceAllString(strings.Join(words, " "), "$1"))
}

var (
	initial = regexp.MustCompile(`\b([A-Z]) `)
	subject = regexp.MustCompile(`^([\pL\pN_]+)(?::| -| –)? +(\S+)(?: +(\S+))?`)
	linking = []string{"", "for", "of", "in", "from", "by", "with", "to", "on", "that", "and", "or"}
)

// withoutSubject turns "ListKeys returns the keys" into "returns the keys", and leaves "List keys of a bucket".
func withoutSubject(text, name string) string {
	match := subject.FindStringSubmatchIndex(text)
	if match == nil || !strings.EqualFold(text[:match[3]], name) {
		return text
	}
	rest, verb, after := text[match[4]:], text[match[4]:match[5]], ""
	if match[6] >= 0 {
		after = text[match[6]:match[7]]
	}
	switch {
	case (verb == "is" || verb == "are") && slices.Contains([]string{"a", "an", "the"}, after):
		return text[match[6]:]
	case verb == "is" || verb == "are" || verb == "if" || verb == "when":
		return text
	case match[4]-match[3] > 1, len(names.Words(name)) > 1 && !slices.Contains(linking, verb):
		return rest
	case strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ss") && verb != "this" && !slices.Contains(linking, after):
		return rest
	}
	return text
}

// finish gives a sentence its capital, its bound and its full stop.
func finish(text string) string {
	if len(text) > longest {
		end := strings.LastIndex(text[:longest], " ")
		if end < longest/2 {
			end = longest
		}
		return strings.TrimRight(strings.ToValidUTF8(text[:end], ""), ",;: ") + "…"
	}
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); size > 0 && word == strings.ToLower(word) && !strings.Contains(word, "_") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	text = strings.TrimRight(text, ",;: ")
	if last, _ := utf8.DecodeLastRuneInString(text); text != "" && !strings.ContainsRune(".!?…。！？", last) {
		text += "."
	}
	return text
}
