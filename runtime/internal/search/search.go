// Package search ranks tools for a query.
package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/kljensen/snowball/english"

	"github.com/hookgen/hookgen/internal/names"
)

// A Document is what is known of one tool.
type Document struct {
	Toolset     string
	Name        string
	Description string
	Keywords    []string
	Arguments   []string // top-level names
}

// A Hit is a document, by its index, with its score.
type Hit struct {
	Document int
	Score    float64
}

// An Index is immutable and safe for concurrent use.
type Index struct {
	size     int
	postings map[string][]Hit
}

// New indexes documents.
func New(documents []Document) *Index {
	index := &Index{size: len(documents), postings: map[string][]Hit{}}
	for i, document := range documents {
		weights := map[string]float64{}
		for _, term := range terms(document.Description) {
			weights[term] = 1
		}
		for _, text := range append([]string{document.Name}, document.Keywords...) {
			for _, term := range terms(text) {
				weights[term] = 3
			}
		}
		for term, weight := range weights {
			index.postings[term] = append(index.postings[term], Hit{i, weight})
		}
	}
	return index
}

// Search returns at most limit matches, best first.
func (x *Index) Search(query string, limit int) []Hit {
	scores := map[int]float64{}
	for _, term := range terms(query) {
		for _, hit := range x.postings[term] {
			scores[hit.Document] += hit.Score * math.Log(1+float64(x.size)/float64(len(x.postings[term])))
		}
	}
	var hits []Hit
	for document, score := range scores {
		hits = append(hits, Hit{document, score})
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Document, b.Document))
	})
	return hits[:min(len(hits), max(limit, 0))]
}

// Best returns the few matches that score near the best one, best first.
func (x *Index) Best(query string) []Hit {
	hits := x.Search(query, 5)
	return slices.DeleteFunc(slices.Clone(hits), func(hit Hit) bool { return hit.Score < 0.7*hits[0].Score })
}

func terms(text string) []string {
	words := names.Words(text)
	for i, word := range words {
		words[i] = english.Stem(word, true)
	}
	return words
}
