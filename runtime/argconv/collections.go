package argconv

import (
	"fmt"
	"slices"
	"unsafe"
)

// Pointer reads a value into a new variable. A blank leaves the pointer nil.
func Pointer[P ~*T, T any](d *Decoder, v *P, read func(*Decoder, *T)) {
	value := new(T)
	d.checkMemory(unsafe.Sizeof(*value))
	if read(d, value); d.Given() {
		*v = value
	}
}

// Embedded returns the struct behind an embedded pointer, and allocates it on first use.
func Embedded[T any](v **T) *T {
	if *v == nil {
		*v = new(T)
	}
	return *v
}

// List reads a list. An empty one gives an empty slice, not nil.
func List[S ~[]E, E any](d *Decoder, v *S, read func(*Decoder, *E)) {
	outer := d.enter('[')
	if outer == nil {
		d.expected("a list, such as […], even for one item")
		return
	}
	items := S{}
	for i := 0; d.more(); i++ {
		if i == cap(items) {
			items = slices.Grow(items, max(i, 1)) // append's smaller steps would copy a long list five times over
		}
		items = items[:i+1]
		d.checkMemory(unsafe.Sizeof(items[i]))
		d.writeComma()
		d.push(step{index: i})
		d.optional = false
		read(d, &items[i])
		d.pop()
	}
	d.leave(outer, ']')
	*v = items
}

// Array reads a list of exactly len(v) items.
func Array[E any](d *Decoder, v []E, read func(*Decoder, *E)) {
	var items []E
	if List(d, &items, read); items != nil && len(items) != len(v) {
		d.problem(fmt.Sprintf("got %d items; expected exactly %d", len(items), len(v)))
	}
	copy(v, items)
}

// emptyMapSize is about what a map takes with its first group of slots.
const emptyMapSize = 256

// Map reads an object whose keys are data. An empty one gives an empty map, not nil.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, v *M, readKey func(*Decoder, *K), read func(*Decoder, *V)) {
	outer := d.enter('{')
	if outer == nil {
		d.expected(`an object, such as {"name": …}`)
		return
	}
	entries := M{}
	d.checkMemory(emptyMapSize)
	for d.more() {
		var entry struct {
			key   K
			value V
		}
		d.checkMemory(unsafe.Sizeof(entry))
		d.writeComma()
		start := len(d.record)
		d.optional = false
		readKey(d, &entry.key)
		if start < len(d.record) && d.record[start] != '"' { // a number, which JSON quotes in a key
			d.record = append(slices.Insert(d.record, start, '"'), '"')
		}
		d.write(':')
		d.push(step{key: d.last, hidden: d.sensitive > 0})
		if _, repeated := entries[entry.key]; repeated {
			d.problem("is given twice; give it once")
		}
		start = d.beginSensitive(d.isSensitiveKey(d.last))
		read(d, &entry.value)
		d.endSensitive(start)
		d.pop()
		entries[entry.key] = entry.value
	}
	d.leave(outer, '}')
	*v = entries
}
