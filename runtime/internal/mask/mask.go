// Package mask hides registered secrets in text, also where they were encoded on the way.
package mask

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hookgen/hookgen/internal/marker"
)

// MinLength is the length of the shortest secret. Masking a shorter one would shred ordinary text,
// and the holes would give the secret away.
const MinLength = 4

// A longer secret is looked for in pieces of this length, which bounds the work at each place in a
// text, and also finds a secret that is quoted in part.
const pieceLength = 128

// Secrets is a growing set, safe for concurrent use. The zero value is empty. The cost of masking
// depends on the text, not on the number of secrets.
type Secrets struct {
	// Parent's secrets are masked too.
	Parent *Secrets

	longest, added atomic.Int64

	mu        sync.RWMutex
	spellings map[string]bool
	lengths   map[uint32][]int // of the spellings, by their first four bytes
	starts    *[1 << 10]uint64 // a filter over the keys of lengths
}

// Add registers secrets: all of them, or none if one is too short.
func (s *Secrets) Add(secrets ...string) error {
	for i, secret := range secrets {
		if len(strings.TrimSpace(secret)) < MinLength {
			return fmt.Errorf("secret %d is shorter than %d bytes and cannot be masked without shredding other text; leave it out or use a longer one", i+1, MinLength)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range secrets {
		for _, spelling := range spellings(secret) {
			last := max(len(spelling)-pieceLength, 0)
			for at := 0; at < last; at += pieceLength {
				s.insert(spelling[at : at+pieceLength])
			}
			s.insert(spelling[last:])
		}
	}
	s.added.Add(int64(len(secrets)))
	return nil
}

// Added counts the secrets, apart from the parent's. Text masked at one count needs no second look at the same.
func (s *Secrets) Added() int64 { return s.added.Load() }

func (s *Secrets) insert(spelling string) {
	if s.spellings == nil {
		s.spellings, s.lengths, s.starts = map[string]bool{}, map[uint32][]int{}, new([1 << 10]uint64)
	}
	s.spellings[spelling] = true
	start := firstFour(spelling)
	if !slices.Contains(s.lengths[start], len(spelling)) {
		s.lengths[start] = append(s.lengths[start], len(spelling))
	}
	word, bit := filterBit(start)
	s.starts[word] |= bit
	s.longest.Store(max(s.longest.Load(), int64(len(spelling))))
}

// spellings lists the forms of a secret that undoing escapes does not lead back to.
func spellings(secret string) []string {
	trimmed := strings.TrimSpace(secret) // a secret read from a file often ends in a newline
	all := []string{secret, trimmed, strings.ReplaceAll(trimmed, " ", "+")}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		whole := encoding.EncodeToString([]byte(trimmed))
		all = append(all, whole, strings.TrimRight(whole, "="))
		// Inside a longer text the secret falls on any of three alignments. These are the
		// characters that depend on its bits alone.
		for lead := range 3 {
			shifted := encoding.EncodeToString(append(make([]byte, lead), trimmed...))
			all = append(all, shifted[(8*lead+5)/6:8*(lead+len(trimmed))/6])
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func firstFour(s string) uint32 {
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func filterBit(start uint32) (word uint32, bit uint64) {
	hash := start * 2654435761 >> 16
	return hash >> 6, 1 << (hash & 63)
}

// Margin is how many bytes at the end of a text that was read in part could be the start of a secret.
func (s *Secrets) Margin() int {
	if s == nil {
		return 0
	}
	return max(int(s.longest.Load())*len(`\u0000`), s.Parent.Margin())
}

// Apply returns text with every secret replaced by a marker.
func (s *Secrets) Apply(text string) string { return s.ApplyHead(text, len(text)) }

// ApplyHead is Apply for the first n bytes of text. It looks beyond them, so a secret that
// straddles the cut is masked too.
func (s *Secrets) ApplyHead(text string, n int) string {
	if len(text) < MinLength || s.Margin() == 0 {
		return text[:n]
	}
	found := s.find(text, 2)
	if len(found) == 0 {
		return text[:n]
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	copied := 0
	for _, secret := range found {
		if secret.start >= n {
			break
		}
		if secret.start > copied || b.Len() == 0 { // secrets that touch share a marker
			b.WriteString(text[copied:secret.start])
			b.WriteString(marker.Masked)
		}
		copied = max(copied, secret.end)
	}
	b.WriteString(text[min(copied, n):n])
	return b.String()
}

type span struct{ start, end int }

// find looks in text as it is, and under as many layers of escapes as it is told.
func (s *Secrets) find(text string, layers int) []span {
	var found []span
	for set := s; set != nil; set = set.Parent {
		found = set.findPlain(text, found)
	}
	if layers == 0 {
		return found
	}
	for _, escape := range escapes {
		if plain, shifts := escape.undo(text); shifts != nil {
			for _, secret := range s.find(plain, layers-1) {
				found = append(found, span{shifts.original(secret.start), shifts.original(secret.end)})
			}
		}
	}
	return found
}

func (s *Secrets) findPlain(text string, found []span) []span {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.starts == nil {
		return found
	}
	for i := 0; i+MinLength <= len(text); i++ {
		start := firstFour(text[i:])
		if word, bit := filterBit(start); s.starts[word]&bit == 0 {
			continue
		}
		for _, n := range s.lengths[start] {
			if i+n <= len(text) && s.spellings[text[i:i+n]] {
				found = extend(found, span{i, i + n})
			}
		}
	}
	return found
}

// extend joins next to the last span if it starts inside it, so a repetitive text yields few spans.
func extend(spans []span, next span) []span {
	if n := len(spans); n > 0 && spans[n-1].start <= next.start && next.start <= spans[n-1].end {
		spans[n-1].end = max(spans[n-1].end, next.end)
		return spans
	}
	return append(spans, next)
}
