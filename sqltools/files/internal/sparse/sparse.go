// Package sparse keeps partial copies of remote Parquet files: the footer, and
// the columns asked for so far, each at its true offset with holes between.
// DuckDB reads such a copy as the original. A hole is no valid page, so to read
// one by mistake is an error and never a wrong answer.
package sparse

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"

	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// Magic starts a Parquet file. The file ends with its footer, the footer's
// length as four bytes, and Magic again.
const Magic = "PAR1"

const (
	tailBytes = 8

	// smallFile is the size up to which one request beats several.
	smallFile = 64 << 10
)

// Copies are the local copies of one table's files.
type Copies struct {
	env     *format.Env
	shelf   *cache.Shelf
	objects []format.Object
	files   []string
	footers []int64 // where each starts; 0 if the file is copied whole
	layouts *format.Memo[*Layout]
}

// Open fetches the objects' footers.
func Open(ctx context.Context, env *format.Env, objects []format.Object, layouts *format.Memo[*Layout]) (*Copies, error) {
	c := &Copies{env: env, objects: objects, layouts: layouts, footers: make([]int64, len(objects))}
	c.files = format.CacheFiles(objects, func(format.Object) string { return ".parquet" })
	var err error
	if c.shelf, err = env.OpenShelf(ctx, c.files); err != nil {
		return nil, err
	}
	var tails, footers []cache.Piece
	for i, object := range objects {
		tail := format.Range{Offset: object.Size - tailBytes, Length: tailBytes}
		if object.Size <= smallFile {
			tail = format.Range{Length: object.Size}
		}
		tails = append(tails, object.Pieces(c.files[i], tail)...)
	}
	if err := c.shelf.Fill(ctx, tails); err != nil {
		return nil, err
	}
	for i, object := range objects {
		footer, err := footerRange(c.shelf.Path(c.files[i]), object)
		if err != nil {
			return nil, err
		}
		if object.Size > smallFile {
			c.footers[i] = footer.Offset
			footers = append(footers, object.Pieces(c.files[i], footer)...)
		}
	}
	return c, c.shelf.Fill(ctx, footers)
}

func footerRange(path string, object format.Object) (format.Range, error) {
	file, err := os.Open(path)
	if err != nil {
		return format.Range{}, err
	}
	defer file.Close()
	var tail [tailBytes]byte
	_, err = file.ReadAt(tail[:], object.Size-tailBytes)
	length := int64(binary.LittleEndian.Uint32(tail[:4]))
	footer := format.Range{Offset: object.Size - tailBytes - length, Length: length}
	if err != nil || string(tail[4:]) != Magic || footer.Offset < int64(len(Magic)) {
		return format.Range{}, fmt.Errorf("%s does not end as a Parquet file does: it is cut short, encrypted, or in another format", object.Name)
	}
	return footer, nil
}

// Paths returns where the copies are.
func (c *Copies) Paths() []string { return c.shelf.Paths(c.files) }

// Fetch makes the used columns readable.
func (c *Copies) Fetch(ctx context.Context, used func(column string) bool) error {
	layouts, err := c.layouts.All(c.files, func(i int) (*Layout, error) {
		if c.footers[i] == 0 {
			return &Layout{}, nil
		}
		return readLayout(ctx, c.env.Conn, c.shelf.Path(c.files[i]), c.footers[i])
	})
	if err != nil {
		return err
	}
	var pieces []cache.Piece
	for i, layout := range layouts {
		for _, r := range layout.ranges(used) {
			pieces = append(pieces, c.objects[i].Pieces(c.files[i], r)...)
		}
	}
	return c.shelf.Fill(ctx, pieces)
}
