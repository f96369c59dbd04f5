package files_test

import (
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

// BenchmarkTenMillionRows reads a Parquet file of 13 columns and about 500 MB,
// and a CSV file of 4 columns.
func BenchmarkTenMillionRows(b *testing.B) {
	if testing.Short() {
		b.Skip("writing the file is slow")
	}
	data := filestest.Parquet(b, filestest.Wide(10_000_000, 12))
	local, remote := filestest.Local(b), filestest.FakeS3(b)
	remote.Put(b, "t.parquet", data)
	path := local.Put(b, "t.parquet", data)

	b.Run("WarmAggregate/local", func(b *testing.B) { warmAggregate(b, local.Source("t", files.Parquet(), "t.parquet"), path) })
	b.Run("WarmAggregate/S3", func(b *testing.B) { warmAggregate(b, remote.Source("t", files.Parquet(), "t.parquet"), path) })
	b.Run("WarmAggregate/CSV", func(b *testing.B) {
		path := local.Put(b, "t.csv", filestest.Export(b, filestest.Wide(10_000_000, 3), "FORMAT csv"))
		warmAggregate(b, local.Source("t", plainCSV, "t.csv"), path)
	})
	b.Run("ColdColumn", func(b *testing.B) {
		meter := remote.Meter()
		for b.Loop() {
			client := filestest.Open(b, remote.Source("t", files.Parquet(), "t.parquet"))
			wantAnswer(b, newRegistry(b, client.Engine, sqltools.Options{}).NewSession(), queryCall("SELECT sum(c5) FROM t"), `"row_count":1`)
		}
		fetched := float64(meter.Take().Bytes) / float64(b.N)
		b.ReportMetric(fetched/float64(filestest.ColumnBytes(b, data, "c5")), "fetched/column")
		b.ReportMetric(fetched/float64(len(data)), "fetched/file")
	})
}

// warmAggregate times the whole tool call and plain DuckDB on the local file by
// turns. The budget is 1.2 times plain DuckDB, plus 30 ms.
func warmAggregate(b *testing.B, source files.Source, path string) {
	const sql = "SELECT c0 % 10 AS bucket, count(*), sum(c1), avg(c2) FROM t GROUP BY ALL ORDER BY bucket"
	db := filestest.PlainDuckDB(b)
	_, err := db.ExecContext(b.Context(), "CREATE VIEW t AS FROM "+duck.String(path))
	filestest.Must(b, err)
	client := filestest.Open(b, source)
	session := newRegistry(b, client.Engine, sqltools.Options{Timeout: time.Hour}).NewSession()
	both := func() (plain, tool time.Duration) {
		start := time.Now()
		_, err := db.ExecContext(b.Context(), sql)
		filestest.Must(b, err)
		plain = time.Since(start)
		wantAnswer(b, session, queryCall(sql), `"row_count":10}`)
		return plain, time.Since(start) - plain
	}
	both()
	var plain, tool float64
	for b.Loop() {
		p, t := both()
		plain, tool = plain+p.Seconds()*1e3, tool+t.Seconds()*1e3
	}
	plain, tool = plain/float64(b.N), tool/float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain, "duckdb-ms")
	b.ReportMetric(tool, "tool-ms")
	b.ReportMetric(tool/plain, "tool/duckdb")
	b.ReportMetric(tool/(1.2*plain+30), "tool/budget")
}
