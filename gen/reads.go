package gen

import (
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/names"
)

var (
	readingVerbs = strings.Fields("Count Describe Download Exists Fetch Find Get Has Head Is Keys Len List Lookup Ping Query Range Read Scan Search Show Stat")
	// A reading verb may go on to write, as in GetDel, GetOrCreate and FindOneAndDelete.
	writingEnds  = strings.Fields("Add Create Del Delete Ex Insert Lock Pop Push Put Remove Reset Set Store Update Write")
	conjunctions = []string{"And", "Or"}
)

// seemsToRead guesses from a method's name that it changes nothing. Only the user can know.
func seemsToRead(method string) bool {
	words := names.Words(method)
	if len(words) > 1 && (len(words[0]) == 1 || words[0] == "Batch") { // HGet, BatchGetItem
		words = words[1:]
	}
	is := func(list []string) func(string) bool {
		return func(word string) bool {
			return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(word, other) })
		}
	}
	return is(readingVerbs)(words[0]) && !is(writingEnds)(words[len(words)-1]) && !slices.ContainsFunc(words, is(conjunctions))
}
