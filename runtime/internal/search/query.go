package search

import (
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/marker"
)

// shorten keeps enough of a query for a long list of names.
func shorten(query string) string { return marker.Head(query, 2<<10) }

// An asked is one key of a query.
type asked struct {
	*entry
	weight float32
	focus  float32 // how far a match counts as covering a word of a name
}

// parse weighs a query's words. In "add a tag to a role with a path", the verb and its object say
// most about the tool, what follows a preposition less, and the circumstances least.
func (x *Index) parse(query string) []asked {
	var all []asked
	ask := func(e *entry, weight, focus float32) {
		if e != nil && !slices.ContainsFunc(all, func(a asked) bool { return a.entry == e }) {
			all = append(all, asked{e, weight, focus})
		}
	}
	place, focus := float32(1), float32(1)
	count := 0
	for _, word := range x.respell(words(query)) {
		switch word {
		case "for", "from", "to", "of", "in", "on", "at", "into":
			if count > 1 {
				place = afterPreposition
			}
		case "with", "without", "using", "by", "that", "which", "when", "where", "if":
			if count > 0 {
				focus = inCircumstance
			}
		}
		if isFiller(word) {
			continue
		}
		term, weight := x.term(word), place*focus
		e := x.entries[key{term: term}]
		if count == 0 && synonyms()[term] != nil {
			ask(e, verbWeight, focus)
		} else if e != nil {
			ask(e, weight*x.rarity(e), focus)
		}
		if n := numberOf(word, term); count > 0 || n == plural {
			ask(x.entries[key{term, n}], weight*numberWeight, 0)
		}
		if short := x.abbreviation(word, term); short != nil {
			ask(short, looseSynonym*weight*x.rarity(short), looseSynonym*focus)
		}
		if count > 0 || e == nil || !e.inToolset { // in "s3 list objects" the verb is still to come
			count++
		}
	}
	return all
}

// abbreviation finds the start of a word that names have in its place, such as Dist for distance.
func (x *Index) abbreviation(word, term string) *entry {
	if x.inName(term) || synonyms()[term] != nil {
		return nil
	}
	for n := len(word) - 2; n >= 3; n-- {
		if x.inName(word[:n]) {
			return x.entries[key{term: word[:n]}]
		}
	}
	return nil
}

func (x *Index) inName(term string) bool {
	e := x.entries[key{term: term}]
	return e != nil && e.inName
}

// respell joins and splits words as the tools' names do.
func (x *Index) respell(words []string) []string {
	all := make([]string, 0, len(words))
	for len(words) > 0 {
		word, n := idiom(words)
		if n == 0 {
			word, n = words[0], 1
		}
		switch parts := x.compounds[strings.TrimSuffix(word, "s")]; {
		case n > 1 || isFiller(word):
			all = append(all, word)
		case len(words) > 1 && len(words[1]) > 1 && x.inName(x.terms[word+words[1]]): // "life cycle"
			all, n = append(all, word+words[1]), 2
		case parts != nil && !x.inName(x.term(word)): // "keypair"
			all = append(all, parts...)
		case len(words) > 2 && !isFiller(words[2]) && x.isAcronym(initials(words[:3])): // "time to live"
			all = append(all, initials(words[:3]), word)
		default:
			all = append(all, word)
		}
		words = words[n:]
	}
	return all
}

// isAcronym tells one from a short word such as "get" or "tag", whose letters any three words could start with.
func (x *Index) isAcronym(letters string) bool {
	return x.inName(letters) && !strings.ContainsAny(letters[1:2], "aeiou")
}
