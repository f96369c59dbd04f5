package files_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

// A plan that DuckDB had shortened would hide columns from the fetch.
func TestStatementOfManyColumns(t *testing.T) {
	const columns = 500
	place := filestest.FakeS3(t)
	place.Put(t, "t.parquet", filestest.Parquet(t, filestest.Wide(100, columns)))
	var terms, tests []string
	for i := range columns {
		terms, tests = append(terms, fmt.Sprintf("sum(c%d) > 0", i)), append(tests, fmt.Sprintf("c%d %% 1 = 0", i))
	}
	for sql, want := range map[string]string{
		"SELECT count(*) FROM t WHERE " + strings.Join(tests, " AND "): `[[100]]`,
		"SELECT " + strings.Join(terms, " AND ") + " FROM t":           `[[true]]`,
	} {
		filestest.Open(t, place.Source("t", files.Parquet(), "t.parquet")).Want(t, sql, want)
	}
}

func TestTableOfManyFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 10,000 objects")
	}
	place, data := filestest.FakeS3(t), filestest.Parquet(t, "SELECT 1 AS n")
	client := filestest.Open(t, place.Source("t", files.Parquet(), "t/"))
	for i := range 10_001 {
		if i == 1000 {
			client.Want(t, "SELECT sum(n) FROM t", `[[1000]]`)
		}
		place.Put(t, fmt.Sprintf("t/%d.parquet", i), data)
	}
	client.WantFatal(t, "FROM t", "more than 10000 files")
}
