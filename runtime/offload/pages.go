package offload

import (
	"context"
	"encoding/json"
	"fmt"
	"sort"
	"unicode/utf8"

	"github.com/hookgen/hookgen/internal/marker"
)

// Every page holds something, however small the limit, so that following next_offset comes to an end.

type textPage struct {
	Text       string `json:"text"`
	TotalBytes int    `json:"total_bytes"`
	NextOffset int    `json:"next_offset,omitzero"`
}

func (r request) textPage(text string) textPage {
	start := len(marker.Head(text, r.offset))
	rest := text[start:]
	_, first := utf8.DecodeRuneInString(rest)
	page := textPage{Text: headWithin(marker.Head(rest, max(r.limit, first)), r.room), TotalBytes: len(text)}
	if len(page.Text) < len(rest) {
		page.NextOffset = start + len(page.Text)
	}
	return page
}

// headWithin returns as much of text as takes room bytes once it is quoted.
func headWithin(text string, room int) string {
	over := sort.Search(min(len(text), room)+1, func(n int) bool { return len(encode(marker.Head(text, n))) > room })
	return marker.Head(text, over-1)
}

type matchPage struct {
	Matches      []match `json:"matches"`
	TotalMatches int     `json:"total_matches"`
	NextOffset   int     `json:"next_offset,omitzero"`
}

// A match is the text around a hit. Reading from Offset gives Text and what follows it.
type match struct {
	Offset int    `json:"offset"`
	Text   string `json:"text"`
}

func (r request) matchPage(text string) matchPage {
	page, used := matchPage{Matches: []match{}}, 0
	margin := min(100, r.room/16) // escapes make text up to six times as long
	for start, end := range newFinder(r.search).hits(text) {
		page.TotalMatches++
		if start < r.offset || page.NextOffset > 0 {
			continue
		}
		from := len(marker.Head(text, start-margin))
		found := match{from, headWithin(marker.Head(text[from:], end+margin-from), r.room-len(`{"offset":0000000000,"text":},`))}
		if used += len(encode(found)) + len(","); used > min(r.limit, r.room) && len(page.Matches) > 0 {
			page.NextOffset = start
		} else {
			page.Matches = append(page.Matches, found)
		}
	}
	return page
}

type valuePage struct {
	Values      []json.RawMessage `json:"values"`
	TotalValues int               `json:"total_values"`
	NextOffset  int               `json:"next_offset,omitzero"`
	Note        string            `json:"note,omitempty"`
}

func (r request) valuePage(ctx context.Context, values []any) (valuePage, error) {
	values, err := containing(ctx, values, r.search)
	if err != nil {
		return valuePage{}, err
	}
	if r.offset > len(values) {
		return valuePage{}, fmt.Errorf("offset %d is past the end: with this path it counts values, and there are %d", r.offset, len(values))
	}
	page, used := valuePage{Values: []json.RawMessage{}, TotalValues: len(values)}, 0
	room := min(r.limit, r.room)
	for i, value := range values[r.offset:] {
		encoded := json.RawMessage(encode(value))
		if used += len(encoded) + len(","); used > room && i > 0 {
			page.NextOffset = r.offset + i
			break
		}
		if most := min(max(room, 256), r.room); len(encoded) > most {
			page.Note = "This value is cut; give a path to a part of it."
			encoded = shorten(string(encoded), most-len(page.Note)-len(`,"note":""`))
		}
		page.Values = append(page.Values, encoded)
	}
	return page, nil
}

// containing keeps the values whose JSON holds search.
func containing(ctx context.Context, values []any, search string) ([]any, error) {
	if search == "" {
		return values, nil
	}
	var kept []any
	wanted := newFinder(search)
	for _, value := range values {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if wanted.in(encode(value)) {
			kept = append(kept, value)
		}
	}
	return kept, nil
}
