// Package search ranks tools for a query.
//
// A tool scores for how much of the query it explains, and for how much of its own name the query
// explains. The second half is what tells DeleteBucket from DeleteBucketPolicy.
package search

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hookgen/hookgen/internal/names"
)

// A Hit is a document, by its index, with its score.
type Hit struct {
	Document int
	Score    float32
}

// Search returns at most limit matches, best first. Tools that the query names come first.
func (x *Index) Search(query string, limit int) []Hit {
	query = shorten(query)
	named, rest := x.named(query)
	hits := x.rank(rest, named, limit)
	if rest != query { // fill up with tools like the named ones
		hits = x.rank(query, hits, limit)
	}
	return hits
}

// Best returns the tools that the query names, and the few others that score near the best.
func (x *Index) Best(query string) []Hit {
	hits, rest := x.named(shorten(query))
	ranked := x.rank(rest, nil, mostRevealed)
	for _, hit := range ranked {
		if hit.Score >= nearBest*ranked[0].Score && !slices.Contains(hits, byName(hit.Document)) {
			hits = append(hits, hit)
		}
	}
	return hits
}

// named returns the tools that a query names, and the rest of the query. A plain word such as
// "scan" counts as a name only when it stands alone, and is searched for as well.
func (x *Index) named(query string) (hits []Hit, rest string) {
	all := identifiers(query)
	for _, id := range all {
		var documents []int
		if len(all) == 1 || isCompound(id) {
			documents = x.byName[names.Fold(id)]
		}
		for _, document := range documents {
			if !slices.Contains(hits, byName(document)) {
				hits = append(hits, byName(document))
			}
		}
		if documents != nil && isCompound(id) {
			query = strings.Replace(query, id, "", 1)
		}
	}
	return hits, query
}

func byName(document int) Hit { return Hit{document, math.MaxFloat32} }

// A tally is a document's standing during one search.
type tally struct {
	relevance float32 // the weight of the query's terms that it has
	coverage  float32 // the share of its name that the query has
	covered   nameWords
}

var tallies = sync.Pool{New: func() any { return new([]tally) }}

// rank fills hits up to limit with the best documents that it does not hold yet.
func (x *Index) rank(query string, hits []Hit, limit int) []Hit {
	if len(hits) >= limit {
		return hits[:max(limit, 0)]
	}
	pooled := tallies.Get().(*[]tally)
	defer tallies.Put(pooled)
	*pooled = append((*pooled)[:0], make([]tally, x.size)...)
	all := *pooled

	for _, asked := range x.parse(query) {
		for _, p := range asked.postings {
			t := &all[p.document]
			t.relevance += asked.weight * p.strength
			if t.covered&p.words == 0 {
				t.covered |= p.words
				t.coverage += asked.focus * p.share
			}
		}
	}

	named := len(hits)
	for _, hit := range hits {
		all[hit.Document] = tally{}
	}
	var least float32
	for document, t := range all {
		score := t.relevance * (1 + t.coverage)
		if score <= least {
			continue
		}
		at := len(hits)
		for at > named && hits[at-1].Score < score {
			at--
		}
		if hits = slices.Insert(hits, at, Hit{document, score}); len(hits) >= limit {
			hits = hits[:limit]
			least = hits[limit-1].Score
		}
	}
	return hits
}
