package offload

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A finder looks for a text in any case, both as it is and as JSON escapes it inside a string.
type finder [2]string

func newFinder(search string) finder {
	quoted := encode(search)
	return finder{fold(search), fold(quoted[1 : len(quoted)-1])}
}

func (f finder) in(text string) bool {
	for range f.hits(text) {
		return true
	}
	return false
}

// hits yields the start and end of each hit, in order and without overlap.
func (f finder) hits(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		folded := fold(text)
		next := [len(f)]int{-1, -1} // of each spelling; kept, so that a rare one is not looked for again and again
		for end := 0; ; {
			first := 0
			for i, spelling := range f {
				if next[i] < end {
					before, _, _ := strings.Cut(folded[end:], spelling)
					next[i] = end + len(before)
				}
				if next[i] < next[first] {
					first = i
				}
			}
			if end = next[first] + len(f[first]); end > len(folded) || !yield(next[first], end) {
				return
			}
		}
	}
}

// fold lowers the case of text and leaves every offset as it is.
func fold(text string) string {
	folded := []byte(text)
	for i, r := range text {
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(folded[i:], lower)
		}
	}
	return string(folded)
}
