// Package avro reads Avro container files. DuckDB has no built-in reader for
// them, so each version of a file is converted once, to Parquet in the cache.
package avro

import (
	"bufio"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/twmb/avro"
	"github.com/twmb/avro/ocf"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// Format returns the format of Avro container files whose schema is a record.
// A union of one type and null is that type; any other is a struct with a field
// for each branch. A recursive schema is refused.
func Format() files.Format { return avroFormat{} }

var extensions = []string{".avro"}

type avroFormat struct{}

func (avroFormat) Bind(location format.Location) (format.Loader, error) {
	return loader{location}, format.CheckListable(location, extensions, "Avro", "Obj\x01")
}

type loader struct{ location format.Location }

func (l loader) Load(ctx context.Context, env *format.Env) (*format.Relation, error) {
	objects, err := l.location.List(ctx, extensions)
	if err != nil {
		return nil, err
	}
	names := format.CacheFiles(objects, func(format.Object) string { return ".avro.parquet" })
	pieces := make([]cache.Piece, len(objects))
	for i, object := range objects {
		pieces[i] = cache.Piece{File: names[i], Size: object.Size, Write: func(ctx context.Context, path string) (int64, error) {
			size, err := convert(ctx, env.DB, object, path)
			if err != nil {
				return 0, fmt.Errorf("%s: %w", object.Name, err)
			}
			return size, nil
		}}
	}
	shelf, err := env.OpenShelf(ctx, names)
	if err != nil {
		return nil, err
	}
	return &format.Relation{SQL: format.ReadParquet(shelf.Paths(names), format.Partitioned(objects))}, shelf.Fill(ctx, pieces)
}

// convert writes an object's records as Parquet, and returns that file's size.
func convert(ctx context.Context, db *sql.DB, object format.Object, path string) (int64, error) {
	body, err := object.Read(ctx, 0, object.Size)
	if err != nil {
		return 0, err
	}
	defer body.Close()
	records, err := ocf.NewReader(bufio.NewReader(body), ocf.WithDecodeOpts(avro.TaggedUnions()))
	if err != nil {
		return 0, err
	}
	defer records.Close()
	schema := records.Schema().Root()
	if schema.Type != "record" {
		return 0, fmt.Errorf("its schema is %s, and a table needs a record", schema.Type)
	}
	columns, err := recordFields(schema.ExpandReferences())
	if err != nil {
		return 0, err
	}

	conn, err := db.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, "CREATE TEMP TABLE records "+columns.declaration()); err != nil {
		return 0, err
	}
	if err := conn.Raw(func(raw any) error { return appendAll(ctx, raw.(driver.Conn), records, columns) }); err != nil {
		return 0, err
	}
	if _, err := conn.ExecContext(ctx, "COPY records TO "+duck.String(path)+" (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false)"); err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func appendAll(ctx context.Context, conn driver.Conn, records *ocf.Reader, columns fields) (err error) {
	appender, err := duckdb.NewAppender(conn, "temp", "main", "records")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, appender.Close()) }()
	row := make([]driver.Value, len(columns))
	for n := 1; ctx.Err() == nil; n++ {
		var record any
		if err := records.Decode(&record); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("record %d: %w", n, err)
		}
		for i, column := range columns {
			row[i] = column.value(record.(map[string]any)[column.name])
		}
		if err := appender.AppendRow(row...); err != nil {
			return fmt.Errorf("record %d: %w", n, err)
		}
	}
	return ctx.Err()
}
