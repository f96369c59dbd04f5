// Package cut fits a result into a number of bytes. JSON stays valid, and says what is missing.
package cut

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
)

const noteName = `"_cut"`

// Fit returns content in at most limit bytes. A limit too small for the note that explains the cut
// gives only markers; one too small for a marker is exceeded.
func Fit(content string, limit int, hints manifest.Result) string {
	if len(content) <= limit {
		return content
	}
	root := parse(content)
	if root == nil {
		head := marker.Head(content, limit-len(marker.More(len(content), "bytes")))
		return head + marker.More(len(content)-len(head), "bytes")
	}
	root.dropNote()
	// The note's length depends on the cut, so the room for it is found by trying.
	for reserve := 0; reserve <= limit/2; {
		fitted := withNote(root, limit-reserve, hints)
		if len(fitted) <= limit {
			return fitted
		}
		reserve += max(len(fitted)-limit, 16)
	}
	return fit(root, limit, hints).String()
}

// Brief shortens valid JSON for a log: each string to about each bytes, and the whole to limit.
func Brief(content string, each, limit int) string {
	var b strings.Builder
	var write func(n *node)
	write = func(n *node) {
		if n.name != "" {
			b.WriteString(n.name + ":")
		}
		if len(n.children) == 0 {
			b.WriteString(fit(n, each, manifest.Result{}).String())
			return
		}
		b.WriteString(n.raw[:1])
		for i := 0; i < len(n.children) && b.Len() <= limit; i++ {
			if i > 0 {
				b.WriteString(",")
			}
			write(n.children[i])
		}
		b.WriteString(n.raw[len(n.raw)-1:])
	}
	if root := parse(content); root != nil {
		write(root)
	}
	return marker.Shorten(b.String(), limit)
}

// Cursor returns the members of content that lead to the next page, as an object. It returns nil
// if there are none, or if items before them were cut.
func Cursor(content string, hints manifest.Result) []byte {
	root := parse(content)
	if root == nil || root.lostItems() {
		return nil
	}
	var members []string
	for _, path := range cursorPaths(root, hints) {
		if cursor := root.at(path); cursor != nil {
			members = append(members, quote(path)+":"+cursor.raw)
		}
	}
	if members == nil {
		return nil
	}
	return []byte("{" + strings.Join(members, ",") + "}")
}

// cursorPaths goes by the members' names where no type told of a cursor, as for a hand-written tool.
func cursorPaths(root *node, hints manifest.Result) []string {
	paths := hints.Cursors
	if len(paths) > 0 || root.raw[0] != '{' {
		return paths
	}
	for _, member := range root.children {
		if name := strings.Trim(member.name, `"`); names.IsCursor(name) {
			paths = append(paths, name)
		}
	}
	return paths
}

func fit(root *node, limit int, hints manifest.Result) *fitter {
	cursors := map[*node]bool{}
	for _, path := range cursorPaths(root, hints) {
		if cursor := root.at(path); cursor != nil {
			cursors[cursor] = true
		}
	}
	write := func(withhold bool) *fitter {
		f := &fitter{cursors: cursors, withhold: withhold}
		f.Grow(min(max(limit, 0), len(root.raw)))
		f.write(root, limit, "")
		return f
	}
	// Following a cursor after cut items would skip them.
	f := write(len(cursors) > 0 && root.lostItems())
	if len(cursors) > 0 && f.fewestItems > 0 && !f.withhold {
		return write(true)
	}
	return f
}

func withNote(root *node, limit int, hints manifest.Result) string {
	f := fit(root, limit, hints)
	note := noteName + ":" + quote(f.note(hints)) + "}"
	if body := f.String(); root.raw[0] == '{' && body != "{}" && body[0] == '{' {
		return body[:len(body)-1] + "," + note
	}
	return `{"result":` + f.String() + "," + note
}

func (f *fitter) note(hints manifest.Result) string {
	note := "Over the size limit, so cut at " + cmp.Or(strings.Join(f.places, ", "), "the marker") + ". "
	if f.withhold {
		note += "The paging cursor is withheld, as it would skip the cut items. "
	}
	if hints.Writes {
		note += "The call has run; go on as follows only if it changes nothing. "
	}
	switch {
	case f.fewestItems > 0 && hints.PageSize != "":
		return note + fmt.Sprintf("Repeat the call with %s at most %d, then page on from there.", hints.PageSize, f.fewestItems)
	case f.fewestItems == 0 && hints.Range != "":
		return note + "Read it in parts with " + hints.Range + "."
	}
	return note + "To get the rest, ask for less at a time: a smaller page, a range or a narrower filter."
}

func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // the text came from valid JSON
	return string(quoted)
}
