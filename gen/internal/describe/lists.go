package describe

import (
	"slices"
	"strings"
)

// A list or sample is given in full if it takes at most this many bytes.
const shortList = 240

// completed returns the sentence with the list or sample that follows it, and whether there was one to give.
// With namesKnown, the bare names of a list's items would add nothing.
func (s *sentence) completed(namesKnown bool) (string, bool) {
	rest := s.sample()
	if rest == "" {
		rest = s.list(namesKnown)
	}
	if rest == "" {
		return s.text, false
	}
	return strings.TrimRight(s.text, ".: ") + ": " + rest, true
}

// sample returns the short code, or the paragraph that is no sentence, after a colon.
func (s *sentence) sample() string {
	if len(s.after) == 0 || !strings.HasSuffix(s.text, ":") {
		return ""
	}
	next, alone := s.after[0], len(s.after) == 1 || s.after[1].kind == prose
	if len(next.text) > shortList || !alone || next.kind == prose && isClosed(next.text) {
		return ""
	}
	return next.text
}

// list gives a short list's items, and a long one's names.
func (s *sentence) list(namesKnown bool) string {
	count := slices.IndexFunc(s.after, func(b block) bool { return b.kind != item })
	if count < 0 {
		count = len(s.after)
	}
	var items, terms []string
	for _, b := range s.after[:count] {
		text, _ := cutSentence(b.text)
		items = append(items, strings.TrimRight(text, ".;, "))
		if term := termOf(text); !strings.Contains(term, " ") {
			terms = append(terms, term)
		}
	}
	whole, list := strings.Join(items, "; "), strings.Join(terms, ", ")
	switch {
	case count < 2:
		return ""
	case slices.Equal(items, terms) && namesKnown:
		return ""
	case slices.Equal(items, terms):
	case len(whole) <= shortList && s.announces():
		list = whole
	case namesKnown || 2*len(terms) <= count:
		return ""
	}
	// A paragraph inside an item breaks a list in two. What is given must not pass for all of it.
	resumes := slices.ContainsFunc(s.after[count:], func(b block) bool { return b.kind == item })
	if resumes || list != whole && len(terms) < count {
		list += ", …"
	}
	return list
}

// announces tells a list that completes the sentence from remarks that only come after it.
func (s *sentence) announces() bool { return s.isLeadIn() || !isClosed(s.text) }

func termOf(item string) string {
	for _, separator := range []string{" - ", " – ", " — ", " : ", ": ", " ("} {
		item, _, _ = strings.Cut(item, separator)
	}
	return strings.TrimRight(item, ".;, ")
}

// alone returns the sentence for when its list is not given. It drops the clause that announces the list,
// as in "The kind of the report, which is one of the following:", or else gives the first item.
func (s *sentence) alone(namesKnown bool) string {
	if !s.isLeadIn() {
		return s.text
	}
	if at := strings.LastIndex(s.text, ", "); at >= 0 && strings.Count(s.text[:at], " ") >= 3 && !leadIns.in(keyOf(s.text[:at])) {
		return s.text[:at]
	}
	if namesKnown || len(s.after) == 0 || s.after[0].kind != item {
		return s.text
	}
	first, _ := cutSentence(s.after[0].text)
	return strings.TrimRight(s.text, ".: ") + ": " + strings.TrimRight(first, ".;, ") + "; …"
}
