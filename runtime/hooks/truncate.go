package hooks

import (
	"context"
	"slices"

	"github.com/hookgen/hookgen/runtime"
)

// Truncate cuts results to maxBytes with [runtime.Result.Cut]: those of the named tools or, with
// none named, all but searches.
func Truncate(maxBytes int, tools ...string) runtime.Hook {
	large := oversized{"Truncate", maxBytes, slices.Clone(tools)}
	return runtime.Hook{Check: large.check, AfterTool: func(_ context.Context, results []runtime.Result) error {
		for i := range results {
			if large.picks(results[i]) {
				results[i].Cut(maxBytes)
			}
		}
		return nil
	}}
}
