package replay

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"
)

// Whatever a file holds, it is refused, or a record can be added after any of its records and read back.
func FuzzJournal(f *testing.F) {
	whole, err := os.ReadFile("../../testdata/compat/v1/journal")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range [][]byte{
		nil, []byte("hookgen-journal 1 "), []byte("hookgen-journal 99 x\n"), whole, whole[:len(whole)-9], whole[:60],
		slices.Concat(whole[:len(whole)-1], make([]byte, 9)), slices.Concat(whole, whole), bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n")),
	} {
		f.Add(seed, "a line\nand \"語\"}")
	}
	f.Fuzz(func(t *testing.T, data []byte, content string) {
		c, err := parse(data)
		if err != nil || c.salt == "" {
			return
		}
		end := c.start
		for kept := range len(c.records) + 1 {
			if kept > 0 {
				end = c.records[kept-1].end
			}
			added := record{Tool: "w", Content: string([]rune(content))}
			var line []byte
			line, added.end = added.encode(end)
			again, err := parse(slices.Concat(data[:end.offset], line, []byte("\n")))
			if err != nil || again.salt != c.salt || !reflect.DeepEqual(again.records, append(c.records[:kept:kept], added)) {
				t.Fatalf("after %d records: %+v, %v", kept, again, err)
			}
		}
	})
}
