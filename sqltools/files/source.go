package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// A Source registers one table.
type Source struct {
	// Name is the table's name in SQL: letters, digits and underscores.
	Name string

	Format Format

	// URI names one file, or a folder or prefix whose files together are the
	// table: a local path, or scheme://bucket/key with the key not escaped.
	URI string

	// Store reads a remote URI, with credentials of its own.
	Store Store
}

// A Format says how to read a source. It comes from [Parquet], [CSV], or the
// packages avro and iceberg.
type Format interface{ format.Format }

// A Store reads objects from a service. The packages s3, gcs and azure each
// have one. It must be safe for concurrent use.
type Store interface {
	// Scheme is what its URIs start with, such as "s3".
	Scheme() string

	// Stat describes one object, or fails with [io/fs.ErrNotExist].
	Stat(ctx context.Context, bucket, key string) (Object, error)

	// List yields every object whose key starts with prefix.
	List(ctx context.Context, bucket, prefix string) iter.Seq2[Object, error]

	// Read returns a range of the object, or fails with [ErrChanged] if that
	// version is no longer the current one. Length is at least 1.
	Read(ctx context.Context, bucket string, object Object, offset, length int64) (io.ReadCloser, error)
}

// An Object is one version of what a [Store] holds under a key.
type Object struct {
	Key     string
	Size    int64
	Version string // changes whenever the content does, as an ETag
}

// ErrChanged says that an object was replaced or removed while it was read.
var ErrChanged = errors.New("the object changed while it was being read")

// A table is a source that has been checked.
type table struct {
	name   string
	loader format.Loader
	shelf  string         // its name in the cache
	local  *localLocation // nil unless DuckDB may read it in place
}

var tableName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

func (s Source) bind() (*table, error) {
	if !tableName.MatchString(s.Name) {
		return nil, errors.New("its name must be letters, digits and underscores, and not start with a digit")
	}
	if s.Format == nil {
		return nil, errors.New("it has no Format")
	}
	location, err := locate(s.URI, s.Store)
	if err != nil {
		return nil, err
	}
	t := &table{name: s.Name, shelf: cache.Name(s.Name, s.URI)}
	if t.local, _ = location.(*localLocation); t.local != nil {
		t.shelf = cache.Name(s.Name, t.local.path)
	}
	if t.loader, err = s.Format.Bind(location); err != nil {
		return nil, err
	}
	return t, nil
}

// A sourceError is a failure to read a table, which no SQL can correct.
type sourceError struct {
	table string
	err   error
}

func (e *sourceError) Error() string { return fmt.Sprintf("table %q: %v", e.table, e.err) }

func (e *sourceError) Unwrap() error { return e.err }
