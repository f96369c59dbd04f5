package search

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/names"
)

// A Document is what is known of one tool.
type Document struct {
	Toolset     string
	Name        string
	Description string
	Keywords    []string
	Arguments   []string // top-level names
	Deprecated  bool
}

// An Index is immutable and safe for concurrent use.
type Index struct {
	size    int
	entries map[key]*entry
	terms   map[string]string // by word; looking up is many times faster than stemming
	// compounds holds the words that "keypair" or "ttl" stand for in some name.
	compounds map[string][]string
	byName    map[string][]int // by folded name, with and without the toolset's prefix
}

// A key is a term, which is a word's stem, in any number or as a name's singular or plural.
type key struct {
	term   string
	number number
}

// An entry lists the documents that have a key.
type entry struct {
	postings  []posting
	count     int  // of the documents that have the term itself, rather than a synonym
	inName    bool // of some document
	inToolset bool // in some toolset's name
}

type posting struct {
	document int32
	strength float32   // 1 for a word of the name
	share    float32   // of the name that the term accounts for
	words    nameWords // which of the name's words those are
}

// nameWords has a bit for each word of a name, and the last for all keywords.
type nameWords uint32

const keywordBit = 31

// New indexes documents.
func New(documents []Document) *Index {
	x := &Index{
		size: len(documents), entries: map[key]*entry{}, terms: map[string]string{},
		compounds: map[string][]string{}, byName: map[string][]int{},
	}
	for _, d := range documents {
		all := x.learn(words(strings.Join(append([]string{d.Toolset, d.Name, d.Description}, d.Keywords...), " ")))
		slices.Sort(all)
		for _, term := range slices.Compact(all) {
			x.entry(key{term: term}).count++
		}
	}
	for i, d := range documents {
		indexer{x, int32(i), 1}.add(d)
	}
	return x
}

func (x *Index) entry(k key) *entry {
	e := x.entries[k]
	if e == nil {
		e = new(entry)
		x.entries[k] = e
	}
	return e
}

func (x *Index) rarity(e *entry) float32 {
	return float32(math.Log(1 + float64(x.size)/float64(max(e.count, 1))))
}

// learn returns the terms of words, fillers aside, and remembers them.
func (x *Index) learn(words []string) []string {
	var terms []string
	for _, word := range words {
		if !isFiller(word) {
			x.terms[word] = x.term(word)
			terms = append(terms, x.terms[word])
		}
	}
	return terms
}

var version = regexp.MustCompile(`^v\d+$`)

// An indexer adds one document.
type indexer struct {
	*Index
	document int32
	standing float32 // scales all of its strengths
}

func (x indexer) add(d Document) {
	ownName := strings.TrimPrefix(d.Name, d.Toolset+"_")
	for _, name := range slices.Compact([]string{names.Fold(d.Name), names.Fold(ownName)}) {
		x.byName[name] = append(x.byName[name], int(x.document))
	}
	name := words(ownName)
	x.addCompounds(name)
	if d.Deprecated {
		x.standing = deprecatedStanding
	}
	if last := len(name) - 1; last > 0 && version.MatchString(name[last]) { // nobody asks for ListObjectsV2 by its V2
		x.standing *= successorStanding
		x.post(key{term: name[last]}, posting{strength: 1})
		name = name[:last]
	}
	x.addName(name)
	for _, term := range x.learn(words(d.Toolset)) {
		x.entry(key{term: term}).inToolset = true
		x.postWithSynonyms(term, posting{strength: 1})
	}
	for _, keyword := range d.Keywords {
		for _, term := range x.learn(words(keyword)) {
			x.post(key{term: term}, posting{strength: 1, share: keywordShare, words: 1 << keywordBit})
		}
	}
	description := x.learn(words(d.Description))
	if len(description) > 0 {
		x.postWithSynonyms(description[0], posting{strength: descriptionStrength})
	}
	for at, term := range description {
		x.post(key{term: term}, posting{strength: descriptionStrength * (1 + 10/float32(10+at)) / 2})
	}
	for _, term := range x.learn(words(strings.Join(d.Arguments, " "))) {
		x.post(key{term: term}, posting{strength: argumentStrength})
	}
}

func (x indexer) addName(name []string) {
	// A single letter is what tells SScan from Scan.
	name = slices.DeleteFunc(name[:min(len(name), keywordBit)], func(word string) bool { return len(word) > 1 && isFiller(word) })
	for at, word := range name {
		term := x.term(word)
		x.entry(key{term: term}).inName = true
		p := posting{strength: 1, share: 1 / float32(len(name)), words: 1 << at}
		x.postWithSynonyms(term, p)
		x.post(key{term, numberOf(word, term)}, posting{strength: 1})
		// "Remove a tag" is UntagResource.
		if undone, ok := x.undoneBy(word); ok && at == 0 {
			x.post(key{term: undone}, p)
			x.postWithSynonyms(x.term("remove"), posting{strength: closeSynonym})
		}
	}
}

func (x indexer) undoneBy(word string) (term string, ok bool) {
	for _, prefix := range [...]string{"un", "de", "dis"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok && len(rest) > 2 {
			e := x.entries[key{term: x.term(rest)}]
			return x.term(rest), e != nil && e.count > 0
		}
	}
	return "", false
}

func (x indexer) addCompounds(name []string) {
	for start := range name {
		for end := start + 2; end <= min(start+4, len(name)); end++ {
			run := slices.Clone(name[start:end])
			x.compounds[strings.TrimSuffix(strings.Join(run, ""), "s")] = run
			if len(run) > 2 {
				x.compounds[initials(run)] = run
			}
		}
	}
}

func (x indexer) postWithSynonyms(term string, p posting) {
	x.post(key{term: term}, p)
	for _, other := range synonyms()[term] {
		x.post(key{term: other.term}, posting{strength: p.strength * other.closeness, share: p.share * other.closeness, words: p.words})
	}
}

// post keeps one posting for each document, with the best of what it is given.
func (x indexer) post(k key, p posting) {
	e := x.entry(k)
	if n := len(e.postings); n == 0 || e.postings[n-1].document != x.document {
		e.postings = append(e.postings, posting{document: x.document})
	}
	kept := &e.postings[len(e.postings)-1]
	kept.strength = max(kept.strength, x.standing*p.strength)
	if kept.words&p.words == 0 {
		kept.share += p.share
		kept.words |= p.words
	}
}
