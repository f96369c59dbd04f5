package duck_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// The gate lets none of these through, so only this test shows the lock behind it.
func TestDatabaseIsLocked(t *testing.T) {
	dir := t.TempDir()
	allowed, other := filepath.Join(dir, "g[1].csv"), filepath.Join(dir, "g1.csv")
	if err := errors.Join(os.WriteFile(allowed, []byte("n\n1\n"), 0o600), os.WriteFile(other, []byte("n\n2\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	db, err := duck.Open(t.Context(), duck.Config{Files: []string{allowed}, SpillDir: t.TempDir(), MemoryBytes: 1 << 28})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()

	var n int
	if err := db.QueryRowContext(t.Context(), "FROM read_csv("+duck.Paths(allowed)+")").Scan(&n); err != nil || n != 1 {
		t.Errorf("the allowed file gave %d, %v", n, err)
	}
	for sql, want := range map[string]duckdb.ErrorType{
		"FROM read_csv(" + duck.Paths(other) + ")":   duckdb.ErrorTypePermission,
		"FROM glob(" + duck.String(dir+"/*") + ")":   duckdb.ErrorTypePermission,
		"COPY (SELECT 1) TO " + duck.String(other):   duckdb.ErrorTypePermission,
		"ATTACH " + duck.String(dir+"/other.duckdb"): duckdb.ErrorTypePermission,
		"SET enable_external_access = true":          duckdb.ErrorTypeInvalidInput,
		"SET memory_limit = '1TB'":                   duckdb.ErrorTypeInvalidInput,
	} {
		_, err := db.ExecContext(t.Context(), sql)
		if refusal, ok := errors.AsType[*duckdb.Error](err); !ok || refusal.Type != want {
			t.Errorf("%s: got %v", sql, err)
		}
	}
}
