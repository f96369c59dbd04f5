package gen

import (
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/names"
)

var (
	readingVerbs = strings.Fields("count describe download exists fetch find get has head is keys len list lookup ping query range read scan search show stat")
	// A reading verb may go on to write, as in GetDel, GetOrCreate and FindOneAndDelete.
	writingWords = strings.Fields("add and create del delete ex insert or pop push put remove reset set store update write")
)

// seemsToRead guesses from a method's name that it changes nothing. Only the user can know.
func seemsToRead(method string) bool {
	words := strings.Split(names.Snake(method), "_")
	if len(words) > 1 && (len(words[0]) == 1 || words[0] == "batch") { // HGet, BatchGetItem
		words = words[1:]
	}
	return slices.Contains(readingVerbs, words[0]) && !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(writingWords, word) })
}
