package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"

	"github.com/hookgen/hookgen/internal/names"
)

// words splits text into lower-case words, also inside identifiers. Scripts that are written
// without spaces give each pair of neighbouring characters instead.
func words(text string) []string {
	split := names.Words(text)
	all := make([]string, 0, len(split))
	for _, word := range split {
		for word != "" {
			first, _ := utf8.DecodeRuneInString(word)
			end := strings.IndexFunc(word, func(r rune) bool { return isUnspaced(r) != isUnspaced(first) })
			if end < 0 {
				end = len(word)
			}
			if isUnspaced(first) {
				all = appendPairs(all, []rune(word[:end]))
			} else {
				all = append(all, strings.ToLower(word[:end]))
			}
			word = word[end:]
		}
	}
	return all
}

// Korean has spaces, but joins its particles to the word before them.
func isUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func appendPairs(all []string, run []rune) []string {
	for i, r := range run {
		if len(run) == 1 || unicode.Is(unicode.Han, r) { // one ideograph can be a word
			all = append(all, string(r))
		}
		if i > 0 {
			all = append(all, string(run[i-1:i+1]))
		}
	}
	return all
}

func identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isCompound reports an identifier in snake or camel case.
func isCompound(id string) bool {
	return strings.Contains(id, "_") || strings.ContainsFunc(id[1:], unicode.IsUpper) && strings.ContainsFunc(id, unicode.IsLower)
}

func (x *Index) term(word string) string {
	if term, ok := x.terms[word]; ok {
		return term
	}
	return english.Stem(word, true)
}

func isFiller(word string) bool {
	switch word {
	case "all": // as in HGetAll
		return false
	case "specified", "given", "existing", "information":
		return true
	}
	return english.IsStopWord(word)
}

type number uint8

const (
	singular number = 1 + iota
	plural
)

func numberOf(word, term string) number {
	if word != term && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") {
		return plural
	}
	return singular
}

func initials(words []string) string {
	letters := make([]byte, len(words))
	for i, word := range words {
		letters[i] = word[0]
	}
	return string(letters)
}
