package iceberg

import (
	"context"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
	"github.com/apache/iceberg-go/table"

	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

type loader struct {
	open  func(context.Context) (*table.Table, error)
	plans format.Memo[[]table.FileScanTask]
}

func (l *loader) Load(ctx context.Context, env *format.Env) (*format.Relation, error) {
	t, err := l.open(ctx)
	if err != nil {
		return nil, format.Unanswered(err)
	}
	var snapshot int64
	if current := t.CurrentSnapshot(); current != nil {
		snapshot = current.SnapshotID
	}
	schema := fmt.Sprint(t.Metadata().TableUUID(), t.Schema().ID)
	plans, err := l.plans.All([]string{fmt.Sprint(schema, " ", snapshot)}, func(int) ([]table.FileScanTask, error) {
		scan := t.Scan()
		defer scan.Close()
		return scan.PlanFiles(ctx)
	})
	if err != nil {
		return nil, err
	}

	// A first file without rows gives the columns, also of an empty table.
	pieces := []cache.Piece{piece(t, schema)}
	for _, task := range plans[0] {
		pieces = append(pieces, piece(t, schema, task))
	}
	names := make([]string, len(pieces))
	for i, p := range pieces {
		names[i] = p.File
	}
	shelf, err := env.OpenShelf(ctx, names)
	if err != nil {
		return nil, err
	}
	if env.SchemaOnly {
		pieces, names = pieces[:1], names[:1]
	}
	return &format.Relation{SQL: format.ReadParquet(shelf.Paths(names), false)}, shelf.Fill(ctx, pieces)
}

// piece names the scan of some tasks by all that decides its rows.
func piece(t *table.Table, schema string, tasks ...table.FileScanTask) cache.Piece {
	var size int64
	identity := []string{schema}
	for _, task := range tasks {
		size += task.Length
		identity = append(identity, task.File.FilePath(), fmt.Sprint(task.Start, task.Length))
		for _, deletes := range slices.Concat(task.DeleteFiles, task.EqualityDeleteFiles, task.DeletionVectorFiles) {
			identity = append(identity, deletes.FilePath())
		}
	}
	return cache.Piece{
		File: cache.Name(identity...) + ".parquet",
		Size: size,
		Write: func(ctx context.Context, path string) (int64, error) {
			scan := t.Scan(table.WithMaxConcurrency(1)) // the pieces already run in parallel
			defer scan.Close()
			schema, batches, err := scan.ReadTasks(ctx, tasks)
			if err != nil {
				return 0, err
			}
			size, err := writeParquet(path, schema, batches)
			if err == nil {
				err = ctx.Err() // a cancelled scan may end as if it were complete
			}
			return size, err
		},
	}
}

// rowGroupRows is DuckDB's own size of a row group, its unit of parallel work.
const rowGroupRows = 122_880

func writeParquet(path string, schema *arrow.Schema, batches iter.Seq2[arrow.RecordBatch, error]) (int64, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	properties := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Zstd), parquet.WithMaxRowGroupLength(rowGroupRows))
	writer, err := pqarrow.NewFileWriter(schema, file, properties, pqarrow.DefaultWriterProps())
	if err != nil {
		return 0, err
	}
	for batch, err := range batches {
		if err == nil {
			err = writer.WriteBuffered(batch)
			batch.Release()
		}
		if err != nil {
			return 0, err
		}
	}
	if err := writer.Close(); err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
