package access

import (
	"regexp"
	"strings"
)

// A Name identifies a table, function or type. Schema is empty if the name is
// to be looked up along the search path.
type Name struct {
	Schema string
	Object string
}

var (
	looseName  = namePattern(`[^".\x00]+`)
	strictName = namePattern(`(?:[\w$]|[^[:ascii:]\pZ\pC])+`)
)

func namePattern(unquoted string) *regexp.Regexp {
	part := `("(?:[^"\x00]|"")+"|` + unquoted + `)`
	return regexp.MustCompile(`^(?:` + part + `\.)?` + part + `$`)
}

// ParseName reads name or schema.name. As in SQL, a part in double quotes is
// taken as it stands and any other is folded to lower case. Unlike SQL, it does
// not insist on quotes around a space or the like.
func ParseName(text string) (Name, bool) {
	parts := looseName.FindStringSubmatch(text)
	if parts == nil {
		return Name{}, false
	}
	return Name{Schema: unquote(parts[1]), Object: unquote(parts[2])}, true
}

func (n Name) String() string {
	if n.Schema == "" {
		return n.Object
	}
	return n.Schema + "." + n.Object
}

// Quote returns an identifier that SQL reads as exactly text.
func Quote(text string) string {
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// Fold lowers ASCII letters, the only ones that SQL engines fold.
func Fold(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c - 'A' + 'a'
		}
	}
	return string(folded)
}

func unquote(part string) string {
	if !strings.HasPrefix(part, `"`) {
		return Fold(part)
	}
	return strings.ReplaceAll(part[1:len(part)-1], `""`, `"`)
}
