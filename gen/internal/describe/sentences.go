package describe

import (
	"regexp"
	"strings"
)

// A sentence is plain text without markup.
type sentence struct {
	text string
	// key is what [phrases] are matched against.
	key string
	// paragraph counts from 0.
	paragraph int
	// opening is the first sentence of its paragraph, or nil for that one.
	opening *sentence
	// after holds the rest of the comment, if the sentence ends its paragraph.
	after []block
}

// label matches what is no sentence of its own, as in "Optional. The name." The schema says as much.
var label = regexp.MustCompile(`^(?i:(?:(?:required|optional)(?:[.;:,]| -)|(?:immutable|identifier|input only)\.)(?: |$)|[(\[](?:required|optional)\.?[)\]][.:]? ?)+`)

func withoutLabel(text string) string { return text[len(label.FindString(text)):] }

// sentences returns a comment's prose, without the sentences that only point elsewhere.
func sentences(name, comment string) []*sentence {
	comment = strings.TrimPrefix(comment, name+": ")
	var all []*sentence
	parts := blocks(comment)
	for i, part := range parts {
		if part.kind != prose {
			continue
		}
		var opening *sentence
		for rest := part.text; rest != ""; {
			var text string
			text, rest = cutSentence(rest)
			s := newSentence(text)
			if s == nil {
				continue
			}
			if s.paragraph, s.opening = i, opening; opening == nil {
				opening = s
			}
			if rest == "" {
				s.after = parts[i+1:]
			}
			all = append(all, s)
		}
	}
	return all
}

func newSentence(text string) *sentence {
	text = withoutLabel(text)
	key := keyOf(text)
	if text == "" || noise.in(key) || strings.HasPrefix(text, "TODO") || isBareLink(text) {
		return nil
	}
	for _, clause := range pointingClauses {
		if before, _, found := strings.Cut(text, clause); found {
			if text, key = before, keyOf(before); purposes.in(key) {
				return nil
			}
		}
	}
	if pointers.in(key) {
		return nil
	}
	return &sentence{text: text, key: key}
}

// isBareLink recognises an address with little else, as in "API docs: https://…", and spares one that is a value.
func isBareLink(text string) bool {
	before, after, found := strings.Cut(text, "://")
	if !found {
		return false
	}
	before, isWeb := strings.CutSuffix(strings.TrimSuffix(before, "s"), "http")
	address, _, _ := strings.Cut(after, " ")
	isManual := strings.Contains(address, "docs") || strings.Contains(address, "#")
	key := keyOf(before)
	isValue := examples.in(key) || formats.in(key) || defaults.in(key)
	return isWeb && strings.Count(before, " ") <= 5 && (before == "" || isManual || strings.HasSuffix(before, ": ") && !isValue)
}

func cutSentence(text string) (first, rest string) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '(', '`': // nothing ends inside these, if they close soon
			if c == '(' {
				c = ')'
			}
			i += 1 + strings.IndexByte(text[i+1:min(i+longest, len(text))], c)
		case '.', '!', '?':
			if strings.HasPrefix(text[i+1:], " ") && endsSentence(text[strings.LastIndexByte(text[:i], ' ')+1:i+1], text[i+2:]) {
				return text[:i+1], text[i+2:]
			}
		case "。"[0]:
			if strings.HasPrefix(text[i:], "。") {
				return text[:i+len("。")], strings.TrimSpace(text[i+len("。"):])
			}
		}
	}
	return text, ""
}

func endsSentence(word, rest string) bool {
	if word == "etc." {
		return startsUpper(rest)
	}
	return len(word) > 1 && !strings.HasSuffix(word, "..") && !abbreviations[strings.ToLower(word)]
}

// isNotice reports whether the sentence, or its paragraph, is about where or until when something works.
func (s *sentence) isNotice() bool {
	return notices.in(s.key) || s.opening != nil && notices.in(s.opening.key) || strings.HasPrefix(s.key, "^ this ") && availability.in(s.key)
}

// isLeadIn reports whether the sentence only makes sense with what follows it.
func (s *sentence) isLeadIn() bool {
	if strings.HasSuffix(s.text, ":") {
		return true
	}
	return leadIns.in(s.key) && !strings.Contains(s.text, ": ")
}
