// Package marker spells the placeholders that stand in results for what a model was not shown.
// They share a prefix so that a write which carries one back can be recognised and refused.
package marker

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// Masked replaces a secret.
	Masked = "[hookgen:masked]"
	// CutPrefix opens every marker that Cut returns.
	CutPrefix = "[hookgen:cut"
)

// Cut returns the marker for something left out, such as "20 more items".
func Cut(what string) string { return CutPrefix + " " + what + "]" }

// More returns the marker for n things left out, such as "20 more items". A negative n is unknown.
func More(n int, things string) string {
	if n < 0 {
		return Cut("more " + things)
	}
	return Cut(strconv.Itoa(n) + " more " + things)
}

// Count returns the n of the marker that text starts with, or -1 if it has none.
func Count(text string) int {
	digits, _, _ := strings.Cut(strings.TrimPrefix(text, CutPrefix+" "), " ")
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	return -1
}

// In reports whether text holds a marker.
func In(text string) bool {
	return strings.Contains(text, Masked) || strings.Contains(text, CutPrefix)
}

// Head returns at most limit bytes from the start of text, without splitting a character.
func Head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := max(limit, 0)
	for end > 0 && end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// Shorten cuts text for a message or a log.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return Head(text, limit) + "…"
}
