package sparse

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// A Layout divides the bytes before a file's footer among its columns.
type Layout struct {
	columns map[string][]format.Range // by top-level name
	shared  []format.Range            // what no column is known to own, such as page indexes
}

// ranges returns what must be present to read the used columns.
func (l *Layout) ranges(used func(column string) bool) []format.Range {
	ranges := slices.Clone(l.shared)
	for name, owned := range l.columns {
		if used(name) {
			ranges = append(ranges, owned...)
		}
	}
	return ranges
}

// An extent is a column chunk or its Bloom filter.
type extent struct {
	leaf  int
	chunk bool
	format.Range
}

func readLayout(ctx context.Context, conn *sql.Conn, path string, footerOffset int64) (*Layout, error) {
	owners, err := leafOwners(ctx, conn, path)
	if err != nil {
		return nil, err
	}
	// Writers set dictionary_page_offset to 0 to say that there is none, and old
	// ones give no length for a Bloom filter.
	extents, err := duck.Select(ctx, conn, `
		SELECT * FROM (
			SELECT column_id, unnest([true, false]) AS chunk,
				unnest([least(nullif(dictionary_page_offset, 0), nullif(data_page_offset, 0)), bloom_filter_offset]) AS start,
				unnest([total_compressed_size, coalesce(bloom_filter_length, 1)]) AS size
			FROM parquet_metadata(`+duck.Paths(path)+`))
		WHERE start > 0 AND size > 0`,
		func(rows *sql.Rows, e *extent) error { return rows.Scan(&e.leaf, &e.chunk, &e.Offset, &e.Length) })
	if err != nil {
		return nil, err
	}
	return divide(extents, owners, footerOffset), nil
}

// divide gives every byte before the footer to a column or to shared. Where the
// footer cannot be relied on, the whole file is shared.
func divide(extents []extent, owners []string, footerOffset int64) *Layout {
	slices.SortFunc(extents, func(a, b extent) int { return cmp.Compare(a.Offset, b.Offset) })
	layout := &Layout{columns: map[string][]format.Range{}}
	var end int64
	for i, e := range extents {
		if e.leaf >= len(owners) || e.Offset < end || e.Length > footerOffset-e.Offset {
			return &Layout{shared: []format.Range{{Length: footerOffset}}}
		}
		if next := i + 1; next < len(extents) && extents[next].chunk {
			// Some writers follow each chunk with its metadata. Shared, these gaps
			// would cost a request each.
			e.Length = max(e.Length, min(extents[next].Offset, footerOffset)-e.Offset)
		}
		if e.Offset > end {
			layout.shared = append(layout.shared, format.Range{Offset: end, Length: e.Offset - end})
		}
		owned := layout.columns[owners[e.leaf]]
		if last := len(owned) - 1; last >= 0 && owned[last].End() == e.Offset {
			owned[last].Length += e.Length
		} else {
			owned = append(owned, e.Range)
		}
		layout.columns[owners[e.leaf]], end = owned, e.End()
	}
	layout.shared = append(layout.shared, format.Range{Offset: end, Length: footerOffset - end})
	return layout
}

// leafOwners returns the top-level column of each leaf of the schema. It returns
// none if names repeat or are empty, because DuckDB then makes up others.
func leafOwners(ctx context.Context, conn *sql.Conn, path string) ([]string, error) {
	type element struct {
		name     string
		children int
	}
	schema, err := duck.Select(ctx, conn,
		`SELECT name, coalesce(num_children, 0) FROM parquet_schema(`+duck.Paths(path)+`) OFFSET 1`,
		func(rows *sql.Rows, e *element) error { return rows.Scan(&e.name, &e.children) })
	if err != nil {
		return nil, err
	}
	var (
		owners  []string
		top     string
		pending int // elements still to come below top; the schema is listed depth first
		taken   = map[string]bool{"": true}
	)
	for _, e := range schema {
		if pending == 0 {
			if taken[strings.ToLower(e.name)] {
				return nil, nil
			}
			top, pending, taken[strings.ToLower(e.name)] = e.name, 1, true
		}
		pending += e.children - 1
		if e.children == 0 {
			owners = append(owners, top)
		}
	}
	return owners, nil
}
