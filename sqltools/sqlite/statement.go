package sqlite

import (
	"strings"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// oneStatement returns the statement without what surrounds it. The driver
// compiles the first statement of a text and does not say whether another
// follows, so this reads just enough to refuse one rather than drop it. Safety
// does not rest on it: the guard judges what is compiled, and no more is run.
func oneStatement(query sqltools.Query) (string, error) {
	text := skipBlanks(query.SQL)
	if text == "" {
		return "", access.ErrEmpty
	}
	end := 0
	for end < len(text) && text[end] != ';' {
		end += tokenLength(text[end:])
	}
	if skipBlanks(text[end:]) != "" {
		return "", access.ErrSeveral
	}

	afterKeyword := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	switch access.Fold(strings.TrimSuffix(text, afterKeyword)) {
	case "explain", "vacuum", "reindex", "drop": // these can compile without asking the authorizer
		return "", access.WrongKind(query.AllowWrites)
	}
	return text[:end], nil
}

// strictQuotes puts every name that is in double quotes in backquotes. SQLite
// takes "totl" for text if there is no such column, so that sum("totl") is
// silently 0; in backquotes it is an error.
func strictQuotes(text string) string {
	var strict strings.Builder
	for text != "" {
		end := tokenLength(text)
		for text[0] == '"' && strings.HasPrefix(text[end:], `"`) {
			end += tokenLength(text[end:])
		}
		token := text[:end]
		if len(token) > 1 && token[0] == '"' && token[end-1] == '"' {
			token = "`" + backquoted.Replace(token[1:end-1]) + "`"
		}
		strict.WriteString(token)
		text = text[end:]
	}
	return strict.String()
}

var backquoted = strings.NewReplacer(`""`, `"`, "`", "``")

// skipBlanks drops leading space, comments and empty statements.
func skipBlanks(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\n\v\f\r;\uFEFF")
		if !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "/*") {
			return text
		}
		text = text[tokenLength(text):]
	}
}

// enclosures are the tokens that can hold a semicolon. A doubled quote reads as
// two tokens side by side, which end where the one does.
var enclosures = []struct{ open, close string }{
	{"'", "'"}, {`"`, `"`}, {"`", "`"}, {"[", "]"}, {"--", "\n"}, {"/*", "*/"},
}

// tokenLength returns the length of the enclosure that text starts with, or 1.
func tokenLength(text string) int {
	for _, enclosure := range enclosures {
		if inside, ok := strings.CutPrefix(text, enclosure.open); ok {
			_, after, _ := strings.Cut(inside, enclosure.close)
			return len(text) - len(after)
		}
	}
	return 1
}
