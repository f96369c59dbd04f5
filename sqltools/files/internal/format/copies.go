package format

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// CacheFiles names each object's file in the cache. A name keeps the folders
// that DuckDB reads partition values from, and ends in what extension returns.
func CacheFiles(objects []Object, extension func(Object) string) []string {
	files := make([]string, len(objects))
	for i, o := range objects {
		parts := append([]string{cache.Name(o.Name, o.Version, strconv.FormatInt(o.Size, 10))}, o.partitions()...)
		files[i] = filepath.Join(append(parts, "data"+extension(o))...)
	}
	return files
}

// partitions returns the folders of the form column=value that hold o.
func (o Object) partitions() []string {
	return slices.DeleteFunc(strings.Split(path.Dir(o.Name), "/"), func(folder string) bool {
		return !strings.Contains(folder, "=") || strings.Contains(folder, `\`)
	})
}

// Partitioned reports whether the objects' folders hold column values.
func Partitioned(objects []Object) bool {
	return slices.ContainsFunc(objects, func(o Object) bool { return len(o.partitions()) > 0 })
}

// ReadParquet returns a SELECT of Parquet files, whose columns match by name.
func ReadParquet(paths []string, partitioned bool) string {
	return fmt.Sprintf("SELECT * FROM read_parquet(%s, union_by_name = %t, hive_partitioning = %t)",
		duck.Paths(paths...), len(paths) > 1, partitioned)
}

// A Range is a run of an object's bytes.
type Range struct{ Offset, Length int64 }

// End returns the offset after the range's last byte.
func (r Range) End() int64 { return r.Offset + r.Length }

// pieceBytes is the most that one request fetches, so that a large object
// comes in parallel, and an interrupted fetch resumes.
const pieceBytes = 16 << 20

// Pieces returns the pieces that copy a range to the same place in file.
func (o Object) Pieces(file string, r Range) (pieces []cache.Piece) {
	for offset := r.Offset; offset < r.End(); offset += pieceBytes {
		part := Range{offset, min(pieceBytes, r.End()-offset)}
		pieces = append(pieces, cache.Piece{
			File: file,
			Part: fmt.Sprintf("%d+%d", part.Offset, part.Length),
			Size: part.Length,
			Write: func(ctx context.Context, path string) (int64, error) {
				if err := o.copy(ctx, path, part); err != nil {
					return 0, fmt.Errorf("read %s: %w", o.Name, err)
				}
				return part.Length, nil
			},
		})
	}
	return pieces
}

func (o Object) copy(ctx context.Context, path string, r Range) error {
	body, err := o.Read(ctx, r.Offset, r.Length)
	if err != nil {
		return err
	}
	defer body.Close()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.CopyN(io.NewOffsetWriter(file, r.Offset), body, r.Length); err != nil {
		return err
	}
	return file.Close()
}
