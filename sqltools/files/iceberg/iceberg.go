// Package iceberg reads the current snapshot of an Apache Iceberg table.
//
// The table's own data files still hold deleted rows and old column names, so
// each is scanned by iceberg-go once, into Parquet in the cache. A later
// snapshot costs only the files that it changes.
package iceberg

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/iceberg-go/catalog"
	"github.com/apache/iceberg-go/table"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// InCatalog returns the format of a source that has no URI and no Store. The
// catalog finds the table, whose identifier is its namespace and then its name,
// and reads it with its own credentials.
func InCatalog(catalog catalog.Catalog, identifier ...string) files.Format {
	return inCatalog{catalog, slices.Clone(identifier)}
}

type inCatalog struct {
	catalog    catalog.Catalog
	identifier table.Identifier
}

func (f inCatalog) Bind(location format.Location) (format.Loader, error) {
	switch {
	case location != nil:
		return nil, errors.New("it has both a catalog and a URI: leave out the URI, or use iceberg.Format")
	case f.catalog == nil:
		return nil, errors.New("its catalog is nil")
	case len(f.identifier) < 2 || slices.Contains(f.identifier, ""):
		return nil, errors.New("its identifier needs a namespace and a table name")
	}
	return &loader{open: func(ctx context.Context) (*table.Table, error) {
		return f.catalog.LoadTable(ctx, f.identifier)
	}}, nil
}

// Format returns the format of a table without a catalog. The source's URI names
// a metadata file, or the table's folder if metadata/version-hint.text says
// which is current. Nothing outside the table's folder is read.
func Format() files.Format { return atURI{} }

type atURI struct{}

func (atURI) Bind(location format.Location) (format.Loader, error) {
	if location == nil {
		return nil, format.ErrNoURI
	}
	if location.Local() {
		if _, err := openAt(context.Background(), location); err != nil {
			return nil, err
		}
	}
	return &loader{open: func(ctx context.Context) (*table.Table, error) { return openAt(ctx, location) }}, nil
}
