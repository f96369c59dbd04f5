package names

import (
	"strings"
	"unicode"
)

// Words splits an identifier: ListObjectsV2 into List, Objects, V2; GetUserIDs into Get, User, IDs.
func Words(name string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			if startsWord(runes, i) {
				words = append(words, string(runes[start:i]))
				start = i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

func startsWord(runes []rune, i int) bool {
	lower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	if !lower(i + 1) {
		return false
	}
	// One lower-case letter can end an acronym: the plural of IDs, the version of IPv6.
	plural := runes[i+1] == 's' && !lower(i+2)
	version := runes[i+1] == 'v' && i+2 < len(runes) && unicode.IsDigit(runes[i+2])
	return !plural && !version
}

// Snake spells an identifier in snake case.
func Snake(name string) string {
	return strings.ToLower(strings.Join(Words(name), "_"))
}

// Exported spells a name as an exported Go identifier.
func Exported(name string) string {
	var b strings.Builder
	for _, word := range Words(name) {
		if word == "id" || word == "url" {
			word = strings.ToUpper(word)
		}
		runes := []rune(word)
		runes[0] = unicode.ToUpper(runes[0])
		b.WriteString(string(runes))
	}
	return b.String()
}

// Unexported spells a name as an unexported Go identifier.
func Unexported(name string) string {
	words := Words(name)
	if len(words) == 0 {
		return ""
	}
	return strings.ToLower(words[0]) + Exported(strings.Join(words[1:], "_"))
}
