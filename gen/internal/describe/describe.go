// Package describe makes short descriptions for a model out of Go comments. It chooses and trims the
// comment's own sentences, and what it returns is one line of visible characters.
package describe

import (
	"slices"
	"strings"
)

const (
	// A tool's second sentence must fit in this many bytes with the first.
	twoSentences = 150
	// No sentence is longer than this.
	longest = 320
)

// DeprecatedPrefix starts the description of a deprecated argument.
const DeprecatedPrefix = "Deprecated"

// cutDeprecation returns the mark of a deprecated method or field, with what to use instead, and the other sentences.
func cutDeprecation(all []*sentence) (mark string, rest []*sentence) {
	at := slices.IndexFunc(all, (*sentence).deprecates)
	if at < 0 {
		return "", all
	}
	_, advice, _ := strings.Cut(all[at].text, ": ")
	if key := keyOf(advice); !successors.in(key) {
		if strings.Contains(key, " deprecated ") || pointers.in(key) {
			advice = ""
		}
		near := all[at+1 : min(at+3, len(all))]
		if i := slices.IndexFunc(near, func(s *sentence) bool { return successors.in(s.key) && !s.isLeadIn() }); i >= 0 {
			advice = strings.TrimPrefix(near[i].text, "Deprecated: ")
			all = slices.Delete(all, at+1+i, at+2+i)
		}
	}
	if mark = DeprecatedPrefix; len(advice) <= twoSentences {
		mark += ": " + advice
	}
	return finish(mark), slices.DeleteFunc(all, (*sentence).deprecates)
}

func (s *sentence) deprecates() bool {
	if strings.HasPrefix(s.key, "^ deprecated ") {
		// "Deprecated images are left out" is about something else.
		_, rest, _ := strings.Cut(strings.ToLower(s.text), "deprecated")
		return !strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, " -")
	}
	rest, ok := strings.CutPrefix(s.key, "^ this ")
	_, rest, _ = strings.Cut(rest, " ")
	return ok && (strings.HasPrefix(rest, "is deprecated ") || strings.HasPrefix(rest, "has been deprecated "))
}
