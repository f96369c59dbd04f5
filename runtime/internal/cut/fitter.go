package cut

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
)

// markerRoom holds any marker. No value is cut to less.
const markerRoom = 48

// A fitter writes a tree within a size and remembers where it cut.
type fitter struct {
	strings.Builder
	cursors  map[*node]bool // never shortened
	withhold bool           // leave the cursors out

	places      []string
	fewestItems int  // at least 1 once a page's list or object was cut short
	inItem      bool // a smaller page would not help with what is being cut
}

func (f *fitter) write(n *node, room int, path string) {
	fits := len(n.raw) <= max(room, markerRoom) || f.cursors[n]
	switch {
	case fits && (!f.withhold || !f.holdsCursor(n)):
		f.WriteString(n.raw)
	case n.raw[0] == '[':
		f.list(n, room, path)
	case n.raw[0] == '{':
		f.object(n, room, path)
	default:
		f.text(n, room, path)
	}
}

func (f *fitter) holdsCursor(n *node) bool {
	return n.raw[0] == '{' && slices.ContainsFunc(n.children, func(child *node) bool { return f.cursors[child] || f.holdsCursor(child) })
}

func (f *fitter) noteCut(path string) {
	const most = 3
	if path = marker.Shorten(cmp.Or(strings.TrimPrefix(path, "."), "result"), 60); len(f.places) < most {
		f.places = append(f.places, path)
	} else if len(f.places) == most {
		f.places = append(f.places, "and more")
	}
}

func (f *fitter) noteLoss(path string, kept int) {
	f.noteCut(path)
	if kept = max(kept, 1); !f.inItem && (f.fewestItems == 0 || kept < f.fewestItems) {
		f.fewestItems = kept
	}
}

func (f *fitter) text(n *node, room int, path string) {
	f.noteCut(path)
	text := n.raw // a number of many digits is cut as text
	if plain, err := jsontext.AppendUnquote(nil, n.raw); err == nil {
		text = string(plain)
	}
	cutBefore := 0
	if earlier := strings.LastIndex(text, marker.CutPrefix); earlier >= 0 && strings.Index(text[earlier:], "]") == len(text[earlier:])-1 {
		text, cutBefore = text[:earlier], marker.Count(text[earlier:])
	}
	rest := func(kept int) string { return marker.More(total(len(text)-kept, cutBefore), "bytes") }
	over := sort.Search(min(len(text), max(room, 0))+1, func(keep int) bool {
		return len(quote(marker.Head(text, keep)))+len(rest(0)) > room
	})
	head := marker.Head(text, over-1)
	f.WriteString(quote(head + rest(len(head))))
}

// list keeps whole items. Only when not even the first fits is that one cut.
func (f *fitter) list(n *node, room int, path string) {
	kept, used := 0, len("[]")+markerRoom
	for kept < len(n.children) && used+n.children[kept].size() <= room {
		used += n.children[kept].size()
		kept++
	}
	f.WriteString("[")
	for i, item := range n.children[:kept] {
		f.separate(i)
		f.WriteString(item.raw)
	}
	if kept == 0 && len(n.children) > 0 && room-used >= markerRoom {
		inItem := f.inItem
		f.inItem = true
		f.write(n.children[0], room-used, path+"[0]")
		f.inItem = inItem
		kept = 1
	}
	if kept < len(n.children) {
		f.noteLoss(path, kept)
		f.separate(kept)
		f.WriteString(more(n, kept, "items"))
	}
	f.WriteString("]")
}

// object keeps small members whole and shares the remaining room among the large ones.
func (f *fitter) object(n *node, room int, path string) {
	var members []*node
	used, lost := len("{}"), 0
	if f.sizeOf(n.children, 0) > room-used {
		used += markerRoom
		room = max(room, used)
	}
	least := used
	for _, member := range n.children {
		if least += f.sizeWithin(member, 0); least > room {
			lost++
		} else {
			members = append(members, member)
		}
	}
	// The largest size that every member may have.
	share := sort.Search(max(room, 0)+1, func(share int) bool {
		return used+f.sizeOf(members, share) > room
	}) - 1
	// A withheld cursor's room stays empty, so that a page of the size that is advised fits with it.
	members = slices.DeleteFunc(members, func(member *node) bool { return f.withhold && f.cursors[member] })

	f.WriteString("{")
	for i, member := range members {
		f.separate(i)
		f.WriteString(member.name + ":")
		f.write(member, max(share, markerRoom), path+"."+strings.Trim(member.name, `"`))
	}
	if lost > 0 {
		f.noteLoss(path, len(members))
		f.separate(len(members))
		f.WriteString(more(n, len(n.children)-lost, "members") + ":null")
	}
	f.WriteString("}")
}

func (f *fitter) sizeOf(members []*node, share int) (size int) {
	for _, member := range members {
		size += f.sizeWithin(member, share)
	}
	return size
}

func (f *fitter) sizeWithin(member *node, share int) int {
	if f.cursors[member] {
		return member.size()
	}
	return member.size() - max(len(member.raw)-max(share, markerRoom), 0)
}

func (f *fitter) separate(i int) {
	if i > 0 {
		f.WriteString(",")
	}
}

func more(n *node, kept int, things string) string {
	lost, cutBefore := len(n.children)-kept, 0
	if last := n.children[len(n.children)-1]; last.isMarker() {
		lost, cutBefore = lost-1, marker.Count(last.label()[len(`"`):])
	}
	return quote(marker.More(total(lost, cutBefore), things))
}

// total adds what an earlier cut left out, which is negative if unknown.
func total(cutNow, cutBefore int) int {
	if cutBefore < 0 {
		return cutBefore
	}
	return cutNow + cutBefore
}
