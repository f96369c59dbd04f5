// Package diag collects problems and prints them as a compiler does.
package diag

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Problem is one thing that is wrong, or worth a warning.
type Problem struct {
	Pos     token.Position
	Message string
	// Notes follow on indented lines: where in the client's source, and what gets past it.
	Notes []string
}

func (p Problem) String() string {
	text := p.Message
	if p.Pos.Filename != "" {
		text = Place(p.Pos) + ": " + text
	}
	return strings.Join(append([]string{text}, p.Notes...), "\n\t")
}

// Place spells a position, relative to the current folder where it lies below it.
func Place(pos token.Position) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, pos.Filename); err == nil && filepath.IsLocal(relative) {
			pos.Filename = relative
		}
	}
	return pos.String()
}

// A List gathers problems, so that one run reports them all.
type List []Problem

// Addf adds a problem without notes.
func (l *List) Addf(pos token.Position, format string, args ...any) {
	l.Add(pos, fmt.Sprintf(format, args...))
}

// Add adds a problem, unless the list has it.
func (l *List) Add(pos token.Position, message string, notes ...string) {
	if !slices.ContainsFunc(*l, func(p Problem) bool { return p.Pos == pos && p.Message == message }) {
		*l = append(*l, Problem{pos, message, notes})
	}
}

// Strings returns the problems in the order of their lines.
func (l List) Strings() []string {
	var lines []string
	for _, p := range slices.SortedStableFunc(slices.Values(l), func(a, b Problem) int { return cmp.Compare(a.Pos.Line, b.Pos.Line) }) {
		lines = append(lines, p.String())
	}
	return lines
}

// MostShown is how many problems an error spells out.
const MostShown = 100

func (l List) Error() string {
	lines := l.Strings()
	if len(lines) > MostShown {
		lines = append(lines[:MostShown], "too many problems; mend these to see the rest")
	}
	return strings.Join(lines, "\n")
}

// Err returns nil for an empty list.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}
