package argconv

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// Enum reads one of values, in any spelling that fits only one of them.
func Enum[T ~string](d *Decoder, v *T, values ...string) {
	kind, text, given := d.word()
	if !given {
		return
	}
	i := choose(text, values)
	if i < 0 || kind == 0 || kind == 'n' || kind == '{' || kind == '[' {
		d.expected(oneOf(values))
		return
	}
	*v = T(values[i])
	d.writeString(values[i])
}

// Constant reads the name, or the number, of an integer constant.
func Constant[T integer](d *Decoder, v *T, byName map[string]T) {
	kind, text, given := d.word()
	if !given {
		return
	}
	constants := slices.SortedFunc(maps.Keys(byName), func(a, b string) int { return cmp.Compare(byName[a], byName[b]) })
	i := -1
	if number, ok := parseInt[T](kind, text); ok {
		i = slices.IndexFunc(constants, func(name string) bool { return byName[name] == number })
	} else if kind == '"' {
		i = choose(text, constants)
	}
	if i < 0 {
		d.expected(oneOf(constants))
		return
	}
	*v = byName[constants[i]]
	d.writeString(constants[i])
}

func choose(text []byte, values []string) int {
	if i := slices.Index(values, string(text)); i >= 0 {
		return i
	}
	// A leading minus is a sign or a sort order, not a separator to fold away.
	if matches := spellings(string(text), values); len(matches) == 1 && startsWithMinus(matches[0]) == startsWithMinus(string(text)) {
		return slices.Index(values, matches[0])
	}
	return -1
}

func startsWithMinus(text string) bool { return text != "" && text[0] == '-' }

func oneOf(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(value)
	}
	return "one of " + list(quoted)
}
