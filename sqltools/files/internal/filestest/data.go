package filestest

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// PlainDuckDB returns a database with no limits and no gate, which downloads nothing.
func PlainDuckDB(t testing.TB) *sql.DB {
	t.Helper()
	db, err := sql.Open("duckdb", "?autoinstall_known_extensions=false&autoload_known_extensions=false")
	Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// Parquet returns a file of the query's rows, written with these options of COPY.
func Parquet(t testing.TB, query string, options ...string) []byte {
	t.Helper()
	return Export(t, query, append([]string{"FORMAT parquet"}, options...)...)
}

// Export is like [Parquet] for a format that the options name.
func Export(t testing.TB, query string, options ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rows")
	_, err := PlainDuckDB(t).ExecContext(t.Context(),
		fmt.Sprintf("COPY (%s) TO %s (%s)", query, duck.String(path), strings.Join(options, ", ")))
	Must(t, err)
	data, err := os.ReadFile(path)
	Must(t, err)
	return data
}

// Wide returns a query of an id and of columns c0, c1, … that do not compress.
func Wide(rows, columns int) string {
	list := []string{"i AS id"}
	for c := range columns {
		list = append(list, fmt.Sprintf("(hash(i, %[1]d) %% 1000000007)::INTEGER AS c%[1]d", c))
	}
	return fmt.Sprintf("SELECT %s FROM range(%d) t(i)", strings.Join(list, ", "), rows)
}

// ColumnBytes returns how much of a Parquet file one column takes.
func ColumnBytes(t testing.TB, data []byte, column string) (size int64) {
	t.Helper()
	Must(t, PlainDuckDB(t).QueryRowContext(t.Context(),
		"SELECT sum(total_compressed_size)::BIGINT FROM parquet_metadata(?) WHERE path_in_schema = ?",
		Local(t).Put(t, "rows.parquet", data), column).Scan(&size))
	return size
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
