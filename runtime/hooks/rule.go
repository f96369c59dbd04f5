package hooks

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Rule says which values a [Guard] lets through.
type Rule struct {
	allows func(value string) bool
	demand string // completes "the argument must …"
	err    error
}

// Prefix allows values that start with one of the prefixes, exactly as it is spelled. End it with
// its separator: "finance" allows "finance-old/" too. A value with a ".." segment is refused, also a
// percent-encoded one, since clients and servers resolve it to somewhere else.
func Prefix(prefixes ...string) Rule {
	prefixes = slices.Clone(prefixes)
	rule := Rule{
		demand: "start with " + alternatives(prefixes) + ` and have no ".." segment`,
		allows: func(value string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(value, prefix) }) && !parentSegment.MatchString(value)
		},
	}
	switch {
	case len(prefixes) == 0 || slices.Contains(prefixes, ""):
		rule.err = errors.New("an empty prefix would confine nothing; give one")
	case slices.ContainsFunc(prefixes, parentSegment.MatchString):
		rule.err = errors.New(`a prefix with a ".." segment would allow nothing; give it resolved`)
	}
	return rule
}

const (
	dot       = `(\.|%(25)*2e)`
	separator = `[/\\]|%(25)*(2f|5c)`
	ignored   = `([\x00- ]|%(25)*([01][0-9a-f]|20))*` // by some URL parsers, and by Windows
)

var parentSegment = regexp.MustCompile(`(?i)(^|` + separator + `)` + ignored + dot + ignored + dot + ignored + `($|[;?#]|` + separator + `)`)

// OneOf allows just these values, spelled as they are converted: "GLACIER" for an enum sent as
// glacier, "5" for an integer sent as 5.0.
func OneOf(values ...string) Rule {
	values = slices.Clone(values)
	rule := Rule{demand: "be " + alternatives(values), allows: func(value string) bool { return slices.Contains(values, value) }}
	if len(values) == 0 {
		rule.err = errors.New("an empty set would allow nothing; give a value")
	}
	return rule
}

func alternatives(values []string) string {
	const most = 20
	var quoted []string
	for _, value := range values[:min(len(values), most)] {
		quoted = append(quoted, strconv.Quote(value))
	}
	if len(values) > most {
		quoted = append(quoted, fmt.Sprint("one of ", len(values)-most, " more"))
	}
	return strings.Join(quoted, " or ")
}
