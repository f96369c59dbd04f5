package names

import (
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that name most likely misspells, or "" when there are none.
func Nearest(name string, candidates []string) string {
	folded := Fold(name[:min(len(name), 4*MaxLength)])
	best, least := "", math.MaxInt
	for _, candidate := range candidates {
		other := Fold(candidate)
		distance := 2 * levenshtein.ComputeDistance(folded, other)
		// Leaving off a prefix or a suffix is a smaller slip than its length suggests.
		if len(folded) > 3 && strings.Contains(other, folded) {
			distance = min(distance, 2+distance/8)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// Suggest returns "; did you mean X?" for the nearest candidate, or "" when there are none.
func Suggest(name string, candidates []string) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return "; did you mean " + nearest + "?"
	}
	return ""
}
