package drift

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/schema"
)

// spell gives an argument's type with its bounds.
func spell(argument schema.Argument) string {
	text := argument.Type
	if argument.Min != "" {
		text += " from " + argument.Min
	}
	if argument.Max != "" {
		text += " up to " + argument.Max
	}
	return text
}

// takesAll reports whether one argument's type accepts every value of another's.
func takesAll(wide, narrow schema.Argument) bool {
	if container, isAny := strings.CutSuffix(wide.Type, "any JSON"); isAny {
		return strings.HasPrefix(narrow.Type, container)
	}
	return (wide.Type == narrow.Type || wide.Type == strings.ReplaceAll(narrow.Type, "integer", "number")) &&
		bound(wide.Min, "-Inf") <= bound(narrow.Min, "-Inf") && bound(wide.Max, "Inf") >= bound(narrow.Max, "Inf")
}

func bound(text, absent string) float64 {
	number, _ := strconv.ParseFloat(cmp.Or(text, absent), 64) // it was read as a JSON number
	return number
}
