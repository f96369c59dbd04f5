package describe

import (
	"slices"
	"strings"
	"unicode"
)

// keyOf spells "From 1 to 1,000: x" as "^ from 0 to 0 : x $".
func keyOf(text string) string {
	key := append(make([]byte, 0, len(text)+8), "^ "...)
	add := func(c byte) {
		if key[len(key)-1] != c || c != ' ' {
			key = append(key, c)
		}
	}
	inNumber := false
	for _, r := range text {
		wasNumber := inNumber
		inNumber = unicode.IsDigit(r) || inNumber && (r == '.' || r == ',')
		switch {
		case inNumber && wasNumber:
		case inNumber:
			add('0')
		case r == ':' || r == '>' || r == '+':
			add(' ')
			add(byte(r))
			add(' ')
		case r < unicode.MaxASCII && unicode.IsLetter(r):
			add(byte(unicode.ToLower(r)))
		case unicode.IsLetter(r) || r == '_':
			add('_')
		default:
			add(' ')
		}
	}
	add(' ')
	return string(append(key, "$ "...))
}

// phrases are runs of whole words in the spelling of [keyOf]. They match many times faster than a regexp.
type phrases []string

func newPhrases(list string) phrases {
	var all phrases
	for phrase := range strings.SplitSeq(list, ",") {
		all = append(all, strings.TrimSpace(phrase)+" ")
	}
	return all
}

func (p phrases) in(key string) bool {
	return slices.ContainsFunc(p, func(phrase string) bool {
		if phrase[0] == '^' {
			return strings.HasPrefix(key, phrase)
		}
		return strings.Contains(key, phrase) && strings.Contains(key, " "+phrase)
	})
}

func newSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
