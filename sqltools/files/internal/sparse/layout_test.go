package sparse

import (
	"reflect"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

func TestDivide(t *testing.T) {
	span := func(offset, end int64) format.Range { return format.Range{Offset: offset, Length: end - offset} }
	chunk := func(leaf int, offset, end int64) extent { return extent{leaf, true, span(offset, end)} }
	bloom := func(leaf int, offset, end int64) extent { return extent{leaf, false, span(offset, end)} }
	whole := &Layout{shared: []format.Range{span(0, 100)}}
	for name, test := range map[string]struct {
		extents []extent
		want    *Layout
	}{
		"metadata after each chunk, then page indexes, then a Bloom filter": {
			[]extent{bloom(0, 80, 90), chunk(0, 4, 18), chunk(1, 20, 38), chunk(2, 40, 60)},
			&Layout{
				columns: map[string][]format.Range{"id": {span(4, 20), span(80, 90)}, "nested": {span(20, 60)}},
				shared:  []format.Range{span(0, 4), span(60, 80), span(90, 100)},
			},
		},
		"chunks that overlap":     {[]extent{chunk(0, 4, 21), chunk(1, 20, 40)}, whole},
		"a chunk past the footer": {[]extent{chunk(0, 4, 20), chunk(1, 200, 240)}, whole},
		"a leaf without a column": {[]extent{chunk(3, 4, 20)}, whole},
	} {
		if got := divide(test.extents, []string{"id", "nested", "nested"}, 100); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
