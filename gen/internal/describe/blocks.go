package describe

import (
	"strings"
	"unicode"
)

// A block is a paragraph, an item of a list or a piece of code, as one line without markup.
type block struct {
	kind blockKind
	text string
}

type blockKind int

const (
	prose blockKind = iota
	item
	code
)

// blocks reads a comment's layout. go/doc/comment would misread what SDKs really have: lists that
// are not indented, prose that is, and sentences that only a line break ends.
func blocks(comment string) []block {
	var (
		all   []block
		lines []string
		kind  blockKind
	)
	flush := func() {
		if text := plain(strings.Join(lines, " "), kind == code); text != "" {
			all = append(all, block{kind, text})
		}
		lines = lines[:0]
	}
	torn := false
	for raw := range strings.Lines(withoutLinks(comment)) {
		line, previous := strings.TrimSpace(raw), ""
		if len(lines) > 0 {
			previous = lines[len(lines)-1]
		}
		if line == "---" { // Kubernetes: the rest is for the API's authors
			break
		}
		if line == "" || isDirective(line) {
			if !torn {
				flush()
			}
			continue
		}
		indented := raw[0] == '\t' || strings.HasPrefix(raw, "  ")
		torn = false
		switch text, marked := withoutBullet(line); {
		case marked && (indented || previous == "" || kind == item || isClosed(previous)):
			flush()
			kind, line = item, text
		case previous == "" && indented && (len(all) == 0 || readsAsProse(line)):
			// gofmt takes a line with a stray leading space for code, and tears it from its paragraph.
			kind, torn = prose, !isClosed(line)
		case indented && (previous == "" || kind == prose && strings.HasSuffix(previous, ":")):
			flush()
			kind = code
		case previous == "" || kind == code && !indented:
			flush()
			kind, line = prose, strings.TrimPrefix(line, "# ")
		case kind == prose && !isClosed(previous) && startsSentence(previous, line):
			lines[len(lines)-1] += "."
		}
		lines = append(lines, line)
	}
	flush()
	return all
}

// isDirective recognises a line that is meant for a tool, such as +optional, or a code fence.
func isDirective(line string) bool {
	marker := len(line) > 1 && (line[0] == '+' || line[0] == '@') && unicode.IsLetter(rune(line[1]))
	return marker || strings.HasPrefix(line, "nolint") || strings.HasPrefix(line, "```")
}

func withoutBullet(line string) (string, bool) {
	bullet, text, _ := strings.Cut(line, " ")
	if len(bullet) > 2 && bullet[0] == '"' && lastRune(bullet) == '"' && strings.HasPrefix(text, "- ") {
		return line, true // a quoted value and its meaning
	}
	number := strings.TrimLeft(bullet, "0123456789")
	marked := bullet == "-" || bullet == "*" || bullet == "•" || (number == "." || number == ")") && len(bullet) == 2
	return text, marked && text != ""
}

func isClosed(line string) bool {
	return strings.ContainsRune(stops+":;,", lastRune(line))
}

func readsAsProse(line string) bool {
	return strings.Count(line, " ") >= 7 && startsUpper(line) && !strings.ContainsAny(line, "={\"")
}

// startsSentence tells a new sentence from a wrapped line that happens to start with a capital.
func startsSentence(previous, line string) bool {
	first, _, _ := strings.Cut(line, " ")
	last := previous[strings.LastIndexByte(previous, ' ')+1:]
	isLabel := strings.HasSuffix(first, ":") && first[1:] == strings.ToLower(first[1:])
	opens := startsUpper(first) && (openers[strings.ToLower(strings.TrimRight(first, ".,"))] || isLabel) || first == "note:"
	return opens && !linking[last] && !determiners[last]
}
