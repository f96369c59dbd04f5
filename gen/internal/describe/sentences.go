package describe

import (
	"go/doc/comment"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A sentence is plain text without markup.
type sentence struct {
	text      string
	paragraph int
	// inNotice says that its paragraph opens as a notice.
	inNotice bool
	// items are the heads of the list that follows it.
	items []string
}

func (s sentence) isNoise() bool {
	return s.inNotice || notice.MatchString(s.text) || pointer.MatchString(s.text)
}

func (s sentence) withItems(wanted bool) string {
	if !wanted || len(s.items) == 0 {
		return s.text
	}
	return strings.TrimRight(s.text, ".: ") + ": " + strings.Join(s.items, ", ")
}

var (
	// A line for a tool, such as +optional or nolint:all.
	directive    = regexp.MustCompile(`(?m)^\s*(\+\w.*|nolint.*|---|@\w+.*)$`)
	markdownLink = regexp.MustCompile(`\[([^\]]+)\]\([^)]*\)`)
	htmlTag      = regexp.MustCompile(`</?(?:a|b|i|p|em|strong|code|br|li|ul)\b[^>]*>`)
	// Where a link stood, generators leave "the Guide ." and "theACL".
	spaceBeforeMark = regexp.MustCompile(` ([.,;)])( |$)`)
	// A label that is no sentence of its own, as in Google's "Required. The name."
	label = regexp.MustCompile(`^(?:(?:Required|Optional|Immutable|REQUIRED)[.;] )+`)

	abbreviations = []string{"e.g.", "i.e.", "etc.", "vs.", "approx.", "no.", "cf."}
)

func sentences(text string) []sentence {
	if text == "" {
		return nil
	}
	text = markdownLink.ReplaceAllString(directive.ReplaceAllString(text, ""), "$1")
	parser := comment.Parser{
		LookupSym:     func(string, string) bool { return true },
		LookupPackage: func(name string) (string, bool) { return name, true },
	}
	var all []sentence
	for i, block := range parser.Parse(text).Content {
		switch block := block.(type) {
		case *comment.Paragraph:
			all = appendSentences(all, i, plain(block.Text))
		case *comment.List:
			if len(all) > 0 && all[len(all)-1].paragraph == i-1 {
				all[len(all)-1].items = heads(block)
			}
		}
	}
	return all
}

func appendSentences(all []sentence, paragraph int, text string) []sentence {
	text = label.ReplaceAllString(text, "")
	inNotice := notice.MatchString(text)
	for text != "" {
		end := sentenceEnd(text)
		all = append(all, sentence{text: text[:end], paragraph: paragraph, inNotice: inNotice})
		text = strings.TrimSpace(text[end:])
	}
	return all
}

func sentenceEnd(text string) int {
	depth := 0
	for i, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		case '。':
			return i + len("。")
		case '.', '!', '?':
			if depth > 0 || !strings.HasPrefix(text[i+1:], " ") {
				continue
			}
			word := text[strings.LastIndex(text[:i], " ")+1 : i+1]
			if !slices.Contains(abbreviations, strings.ToLower(word)) {
				return i + 1
			}
		}
	}
	return len(text)
}

func plain(spans []comment.Text) string {
	var b strings.Builder
	var write func([]comment.Text)
	write = func(spans []comment.Text) {
		for _, span := range spans {
			switch span := span.(type) {
			case comment.Plain:
				b.WriteString(string(span))
			case comment.Italic:
				b.WriteString(string(span))
			case *comment.Link:
				b.WriteString(" ")
				write(span.Text)
				b.WriteString(" ")
			case *comment.DocLink:
				write(span.Text)
			}
		}
	}
	write(spans)
	words := strings.FieldsFunc(htmlTag.ReplaceAllString(b.String(), ""), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	return strings.ReplaceAll(spaceBeforeMark.ReplaceAllString(strings.Join(words, " "), "$1$2"), "( ", "(")
}

// heads returns the term that starts each item of a list, or nothing if the items are prose.
func heads(list *comment.List) []string {
	var terms []string
	for _, item := range list.Items {
		if len(item.Content) == 0 {
			continue
		}
		paragraph, ok := item.Content[0].(*comment.Paragraph)
		if !ok {
			return nil
		}
		term := plain(paragraph.Text)
		for _, separator := range []string{" - ", ": ", " – ", " : "} {
			term, _, _ = strings.Cut(term, separator)
		}
		if term = strings.TrimRight(term, ". "); !strings.Contains(term, " ") {
			terms = append(terms, term)
		}
	}
	if 2*len(terms) <= len(list.Items) {
		return nil
	}
	return terms
}
