package describe

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	linkDefinition = regexp.MustCompile(`^\s*\[(.+)\]: +\w+://`)
	// Code in backquotes, or [text] with an optional (target) or [target].
	bracketed = regexp.MustCompile("`[^`\n]*`|" + `\[([^\[\]]+)\](\([^()\s]*[/#][^()\s]*\)|\[[\w.]*\])?`)
	goName    = regexp.MustCompile(`^\*?(\w+\.)*[A-Z]+[a-z]\w*$`)
	htmlTag   = regexp.MustCompile(`</?(?:b|i|p|a|em|strong|code|li|ul)>|<(?:a href[^<>]*|br ?/?)>`)
	aside     = regexp.MustCompile(` ?\((?:https?://|(?i:see|for more|more info)\b)[^()]*\)`)
)

// withoutLinks keeps a link's text. Other brackets stay: in "SET key [expiration]" they mean something.
func withoutLinks(comment string) string {
	if !strings.Contains(comment, "[") {
		return comment
	}
	defined := map[string]bool{}
	var kept strings.Builder
	for line := range strings.Lines(comment) {
		if strings.Contains(line, "]: ") {
			if match := linkDefinition.FindStringSubmatch(line); match != nil {
				defined[match[1]] = true
				continue
			}
		}
		kept.WriteString(line)
	}
	text, done := kept.String(), 0
	var out strings.Builder
	for _, at := range bracketed.FindAllStringSubmatchIndex(text, -1) {
		if at[2] < 0 {
			continue
		}
		before, name := text[done:at[0]], text[at[2]:at[3]]
		indexes := unicode.IsLetter(lastRune(before))
		isDefined := defined[strings.Join(strings.Fields(name), " ")]
		if !isDefined && (indexes || at[4] < 0 && !goName.MatchString(name)) {
			continue
		}
		// Some generators drop the spaces around a link.
		if indexes {
			before += " "
		}
		if done = at[1]; isDefined && unicode.IsLetter(firstRune(text[done:])) {
			name += " "
		}
		out.WriteString(before + name)
	}
	return out.String() + text[done:]
}

// plain returns one line of visible characters.
func plain(text string, isCode bool) string {
	if !isCode && strings.Contains(text, "<") {
		text = htmlTag.ReplaceAllString(text, "")
	}
	if !isCode && strings.Contains(text, "(") {
		text = aside.ReplaceAllString(text, "")
	}
	invisible := func(r rune) bool { return r <= ' ' || r > '~' && (unicode.IsSpace(r) || !unicode.IsGraphic(r)) }
	var b strings.Builder
	b.Grow(len(text))
	previous := "("
	for word := range strings.FieldsFuncSeq(strings.ToValidUTF8(text, ""), invisible) {
		// Where code or a link stood, generators leave "( MaxKeys ) ."
		closes := len(word) <= 2 && strings.Trim(word, ".,;)") == ""
		if b.Len() > 0 && (isCode || previous != "(" && !closes) {
			b.WriteByte(' ')
		}
		b.WriteString(word)
		previous = word
	}
	return b.String()
}
