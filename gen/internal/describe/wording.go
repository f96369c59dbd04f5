package describe

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hookgen/hookgen/internal/names"
)

const stops = ".!?…。！？"

// FromName describes a method that has no comment.
func FromName(name string) string {
	var b strings.Builder
	previous := ""
	for _, word := range names.Words(name) {
		switch {
		case previous == "":
		case len(previous) == 1 && startsUpper(previous) && startsUpper(word): // as in HGet
		case word == strings.ToUpper(word) || strings.ContainsFunc(word[1:], unicode.IsUpper):
			b.WriteByte(' ')
		default:
			b.WriteByte(' ')
			word = strings.ToLower(word)
		}
		b.WriteString(word)
		previous = word
	}
	return finish(b.String())
}

// withoutSubject turns "ListKeys returns the keys" into "returns the keys", and leaves "List keys of a bucket".
func withoutSubject(text, name string) string {
	subject, rest, _ := strings.Cut(text, " ")
	if !strings.EqualFold(strings.ReplaceAll(strings.TrimSuffix(subject, ":"), "_", ""), name) || rest == "" {
		return text
	}
	word, after, _ := strings.Cut(rest, " ")
	next, _, _ := strings.Cut(after, " ")
	switch {
	case strings.HasSuffix(subject, ":"):
		return rest
	case after == "" || word == "if" || word == "when" || linking[word]:
		return text
	case word == "is" || word == "are" || word == "-" || word == "–":
		return strings.TrimPrefix(after, "is ")
	case isThirdPerson(word, next) && next != "of" && next != "in", len(names.Words(name)) > 1:
		return rest
	}
	return text
}

// isThirdPerson recognises a verb such as "returns", by itself or by the word after it.
func isThirdPerson(word, next string) bool {
	stem, ok := strings.CutSuffix(word, "s")
	if !ok || auxiliaries[word] || determiners[word] || linking[word] || strings.HasSuffix(stem, "s") {
		return false
	}
	return determiners[next] || particles[next] || verbs[stem] || verbs[strings.TrimSuffix(stem, "e")] || verbs[strings.TrimSuffix(stem, "ie")+"y"]
}

func inflects(word, verb string) bool {
	return word == verb+"s" || word == verb+"es" || word == strings.TrimSuffix(verb, "y")+"ies"
}

// finish gives a sentence its capital, its bound and its full stop.
func finish(text string) string {
	// A name in code, such as max_keys or app.yaml, keeps its case.
	if word, _, _ := strings.Cut(text, " "); text != "" && word == strings.ToLower(word) && !strings.ContainsAny(strings.TrimRight(word, ".:"), "_./:=") {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if len(text) > longest {
		end := strings.LastIndexByte(text[:longest], ' ')
		if end < longest/2 {
			end = longest
		}
		return strings.ToValidUTF8(text[:end], "") + " …"
	}
	text = strings.TrimRight(text, ",;: ")
	if text != "" && !strings.ContainsRune(stops, lastRune(strings.TrimSuffix(text, ")"))) {
		text += "."
	}
	return text
}

func join(parts []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), " ")
}

func startsUpper(text string) bool { return unicode.IsUpper(firstRune(text)) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
