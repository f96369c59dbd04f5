package files_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

// Unlike DuckDB's, this writer's files have page indexes.
func TestParquetOfAnotherWriter(t *testing.T) {
	const groups, rows = 4, 5000
	var fields schema.FieldList
	for _, name := range []string{"a", "b", "c", "d"} {
		fields = append(fields, schema.NewInt64Node(name, parquet.Repetitions.Required, -1))
	}
	root, err := schema.NewGroupNode("row", parquet.Repetitions.Required, fields, -1)
	filestest.Must(t, err)
	var data bytes.Buffer
	writer := file.NewParquetWriter(&data, root, file.WithWriterProps(parquet.NewWriterProperties(parquet.WithDataPageSize(4<<10),
		parquet.WithPageIndexEnabled(true), parquet.WithBloomFilterEnabled(true), parquet.WithMaxBloomFilterBytes(8<<10))))
	random, values := rand.New(rand.NewPCG(1, 2)), make([]int64, rows)
	for range groups {
		group, err := writer.AppendRowGroupChecked()
		filestest.Must(t, err)
		for c := range fields {
			for i := range values {
				values[i] = random.Int64()
			}
			values[rows/2] = int64(c)
			column, err := group.NextColumn()
			filestest.Must(t, err)
			_, err = column.(*file.Int64ColumnChunkWriter).WriteBatch(values, nil, nil)
			filestest.Must(t, err)
		}
	}
	filestest.Must(t, writer.Close())

	place := filestest.FakeS3(t)
	place.Put(t, "t.parquet", data.Bytes())
	meter := place.Meter()
	filestest.Open(t, place.Source("t", files.Parquet(), "t.parquet")).Want(t, "SELECT count(*) FROM t WHERE b = 1", `[[4]]`)
	if fetched, column := meter.Take().Bytes, filestest.ColumnBytes(t, data.Bytes(), "b"); fetched > 2*column {
		t.Errorf("fetched %d bytes for a column of %d", fetched, column)
	}
}

func TestWritesFetchTheirColumns(t *testing.T) {
	place := filestest.FakeS3(t)
	place.Put(t, "t.parquet", filestest.Parquet(t, "SELECT *, id AS a, id AS b, id AS c, id AS d FROM ("+filestest.Wide(20_000, 2)+")"))
	client := filestest.Open(t, place.Source("t", files.Parquet(), "t.parquet")).Writer()
	for _, sql := range []string{
		`CREATE TABLE kept AS SELECT id AS n FROM t WHERE id % 10000 = 1`,
		`INSERT INTO kept SELECT a FROM t WHERE a % 10000 = 2`,
		`UPDATE kept SET n = -n FROM t WHERE n = b AND b % 2 = 0`,
		`DELETE FROM kept WHERE n IN (SELECT c FROM t WHERE c < 5)`,
		`CREATE VIEW evens AS SELECT d FROM t WHERE d % 2 = 0`,
	} {
		client.Want(t, sql, `[]`)
	}
	client.Want(t, `SELECT list(n ORDER BY n), (SELECT count(d) FROM evens) FROM kept`, `[[[-10002,-2,10001],10000]]`)
}
