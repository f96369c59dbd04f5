package files

import (
	"context"

	"github.com/hookgen/hookgen/sqltools/files/internal/format"
	"github.com/hookgen/hookgen/sqltools/files/internal/sparse"
)

// Parquet returns the format of Parquet files. Of a remote file, only the
// footer and the columns that a statement uses are fetched.
func Parquet() Format { return parquetFormat{} }

var parquetExtensions = []string{".parquet", ".parq", ".pq"}

type parquetFormat struct{}

func (parquetFormat) Bind(location format.Location) (format.Loader, error) {
	return &parquetLoader{location: location}, format.CheckListable(location, parquetExtensions, "Parquet", sparse.Magic)
}

type parquetLoader struct {
	location format.Location
	layouts  format.Memo[*sparse.Layout]
}

func (l *parquetLoader) Load(ctx context.Context, env *format.Env) (*format.Relation, error) {
	objects, err := l.location.List(ctx, parquetExtensions)
	if err != nil {
		return nil, err
	}
	if l.location.Local() {
		return &format.Relation{SQL: format.ReadParquet(localPaths(objects), format.Partitioned(objects))}, nil
	}
	copies, err := sparse.Open(ctx, env, objects, &l.layouts)
	if err != nil {
		return nil, err
	}
	return &format.Relation{SQL: format.ReadParquet(copies.Paths(), format.Partitioned(objects)), Fetch: copies.Fetch}, nil
}

func localPaths(objects []format.Object) []string {
	paths := make([]string, len(objects))
	for i, object := range objects {
		paths[i] = object.Path
	}
	return paths
}
