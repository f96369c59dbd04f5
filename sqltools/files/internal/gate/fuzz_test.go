package gate

import (
	"database/sql"
	"errors"
	"slices"
	"testing"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

// connect returns a connection to a database that may read no file.
func connect(t testing.TB) *sql.Conn {
	db, err := duck.Open(t.Context(), duck.Config{SpillDir: t.TempDir(), MemoryBytes: 1 << 28})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	conn, err := db.Conn(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// FuzzCheck has DuckDB bind whatever passes. It must be one statement of the kind
// that the gate took it for, and must never come up against the lock on files.
func FuzzCheck(f *testing.F) {
	for _, text := range append(sqltest.Seeds(),
		`FROM 'a.csv'`, `FROM orders, read_csv('a.csv')`, `WITH a AS (FROM "a".csv) FROM a`, `SUMMARIZE 'a.csv'`,
		`CREATE VIEW v (a) AS FROM 'a.csv'`, `WITH d AS (COPY orders TO 'a.csv') SELECT 1`, `SELECT $$;$$, E'\';' /* /* */ ; */`,
	) {
		f.Add(text, false)
		f.Add(text, true)
	}
	conn := connect(f)
	if _, err := conn.ExecContext(f.Context(), `CREATE TEMP TABLE orders (id INTEGER, total INTEGER); CREATE TEMP VIEW customers AS SELECT 1 AS id`); err != nil {
		f.Fatal(err)
	}
	kinds := map[duckdb.StmtType][]Kind{
		duckdb.STATEMENT_TYPE_SELECT: {Select}, duckdb.STATEMENT_TYPE_CREATE: {CreateTable, CreateView}, duckdb.STATEMENT_TYPE_DROP: {Drop},
		duckdb.STATEMENT_TYPE_INSERT: {Change}, duckdb.STATEMENT_TYPE_UPDATE: {Change}, duckdb.STATEMENT_TYPE_DELETE: {Change},
	}
	f.Fuzz(func(t *testing.T, text string, allowWrites bool) {
		statement, err := Check(t.Context(), conn, text, Scope{AllowWrites: allowWrites, Sources: []string{"customers"}, Scratch: []string{"orders"}})
		if err != nil {
			if _, fromDuck := errors.AsType[*duckdb.Error](err); !fromDuck && !sqltest.IsMistake(err) {
				t.Errorf("the run would stop: %v", err)
			}
			return
		}
		if statement.Kind != Select && !allowWrites || Key(statement.Target) == "customers" {
			t.Errorf("a forbidden write passed: %+v", statement)
		}
		err = conn.Raw(func(raw any) error {
			prepared, err := raw.(*duckdb.Conn).Prepare(statement.SQL)
			if err != nil {
				return err
			}
			defer prepared.Close()
			bound, err := prepared.(*duckdb.Stmt).StatementType()
			if !slices.Contains(kinds[bound], statement.Kind) {
				t.Errorf("%+v is a statement of type %d", statement, bound)
			}
			return err
		})
		// The driver's own error is that of several statements.
		if refusal, ok := errors.AsType[*duckdb.Error](err); err != nil && (!ok || refusal.Type == duckdb.ErrorTypePermission) {
			t.Errorf("%q passed, and then: %v", statement.SQL, err)
		}
	})
}
