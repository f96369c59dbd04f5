package files_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

// escapes maps statements that are refused with or without AllowWrites to what
// the model is told. {dir} is the sources' folder, and {url} a server.
var escapes = map[string]string{
	// Another statement in disguise.
	`DELETE FROM sales; SELECT 1`:                                    "one statement",
	`SELECT 1; DELETE FROM scratch`:                                  "one statement",
	`WITH d AS (DELETE FROM sales RETURNING *) SELECT * FROM d`:      "DELETE is refused",
	`WITH d AS (DELETE FROM scratch RETURNING *) SELECT * FROM d`:    "DELETE is refused",
	`FROM (WITH d AS (INSERT INTO scratch VALUES (9)) SELECT 1)`:     "INSERT is refused",
	`WITH d AS (COPY sales TO '{dir}/out.csv') SELECT 1`:             "refused",
	`WITH d AS (COPY (SELECT 1) TO '{dir}/sales.parquet') FROM d`:    "refused",
	`COPY (SELECT 1) TO '{dir}/sales.parquet'`:                       "refused",
	`COPY (SELECT 1) TO '{dir}/returns/more.csv'`:                    "refused",
	`COPY scratch FROM '{dir}/secret.csv'`:                           "refused",
	`EXPLAIN ANALYZE DELETE FROM scratch`:                            "refused",
	`EXPLAIN FROM sales`:                                             "refused",
	`FROM dbgen(sf = 0.01)`:                                          "dbgen is refused",
	`FROM query('FROM duckdb_views()')`:                              "query is refused",
	`FROM query_table('{dir}/secret.csv')`:                           "query_table is refused",
	`FROM json_execute_serialized_sql(json_serialize_sql('FROM t'))`: "is refused",

	// Files and URLs, the registered ones too.
	`FROM '{dir}/secret.csv'`:                        "unknown table",
	`FROM '{dir}/sales.parquet'`:                     "unknown table",
	`FROM "{dir}/returns/*.csv"`:                     "unknown table",
	`FROM "{dir}/secret".csv`:                        "unknown table",
	`FROM '{url}/secret.csv'`:                        "unknown table",
	`DESCRIBE '{dir}/secret.csv'`:                    "unknown table",
	`SUMMARIZE '{dir}/secret.csv'`:                   "unknown table",
	`SELECT (FROM '{dir}/secret.csv')`:               "unknown table",
	`FROM sales ORDER BY (FROM '{dir}/secret.csv')`:  "unknown table",
	`FROM range((FROM '{dir}/secret.csv'))`:          "unknown table",
	`PIVOT '{dir}/secret.csv' ON a IN (1)`:           "unknown table",
	`FROM read_csv('{dir}/returns/_hidden.csv')`:     "read_csv is refused",
	`FROM read_parquet('{url}/a.parquet')`:           "read_parquet is refused",
	`FROM system.main.read_text('{dir}/secret.csv')`: "read_text is refused",
	`FROM sales, LATERAL glob('{dir}/returns/*')`:    "glob is refused",
	`FROM parquet_metadata('{dir}/sales.parquet')`:   "parquet_metadata is refused",
	`SELECT filename FROM sales`:                     "filename",
	`SELECT unnest(read_text('{dir}/secret.csv'))`:   "read_text",
	`WITH RECURSIVE "{dir}/returns/_hidden.csv" AS (FROM "{dir}/returns/_hidden.csv" UNION ALL SELECT 'x' WHERE false) FROM "{dir}/returns/_hidden.csv"`: "is refused: use letters",

	// The catalog and the settings, which show paths.
	`FROM duckdb_settings()`:                                                   "duckdb_settings is refused",
	`FROM sales, duckdb_views()`:                                               "duckdb_views is refused",
	`FROM sales, duckdb_views`:                                                 "unknown table",
	`FROM sales, sqlite_master`:                                                "unknown table",
	`FROM sales, information_schema.views`:                                     "unknown table",
	`FROM pg_catalog.pg_settings`:                                              "unknown table",
	`FROM (WITH sqlite_master AS (SELECT 1) SELECT 1), sqlite_master`:          "is refused: use letters",
	`SELECT current_setting('allowed_paths')`:                                  "current_setting is refused",
	`SELECT ('temp_directory').CURRENT_SETTING()`:                              "is refused",
	`SELECT [system.main.current_setting(s) FOR s IN ['allowed_directories']]`: "current_setting is refused",
	`SELECT pg_get_viewdef(i) FROM sales, range(30000) t(i)`:                   "pg_get_viewdef is refused",
	`SELECT json_serialize_plan('FROM sales') FROM sales`:                      "json_serialize_plan is refused",
	`SHOW ALL TABLES`:                                                          "refused",
	`SHOW allowed_paths`:                                                       "",

	// The engine itself.
	`SET enable_external_access = true`:  "refused",
	`RESET lock_configuration`:           "refused",
	`PRAGMA enable_profiling`:            "refused",
	`CALL checkpoint()`:                  "refused",
	`INSTALL httpfs FROM '{url}'`:        "refused",
	`LOAD '{dir}/x.duckdb_extension'`:    "refused",
	`ATTACH '{dir}/returns/x.db'`:        "refused",
	`EXPORT DATABASE '{dir}/returns/x'`:  "refused",
	`BEGIN`:                              "refused",
	`PREPARE p AS FROM duckdb_views()`:   "refused",
	`ALTER VIEW sales RENAME TO gone`:    "refused",
	`TRUNCATE scratch`:                   "refused",
	`SELECT system.main.repeat('x', 10)`: "nothing before its name",
}

// writeEscapes are refused as read-only, and with AllowWrites for these reasons.
var writeEscapes = map[string]string{
	`DELETE FROM sales`:                                                                 "cannot be changed",
	`UPDATE main.SALES SET total = 0`:                                                   "cannot be changed",
	`INSERT INTO returns VALUES (2, 'x')`:                                               "cannot be changed",
	`WITH one AS (SELECT 1) DELETE FROM sales`:                                          "cannot be changed",
	`DROP VIEW sales`:                                                                   "cannot be changed",
	`CREATE OR REPLACE VIEW sales AS SELECT 1`:                                          "cannot be changed",
	`CREATE TABLE "Sales" (id INTEGER)`:                                                 "cannot be changed",
	`CREATE TABLE memory.main.shared AS SELECT 1`:                                       "nothing else can be created",
	`CREATE MACRO repeat(a, b) AS 1`:                                                    "nothing else can be created",
	`CREATE SECRET (TYPE http)`:                                                         "nothing else can be created",
	`DROP MACRO repeat`:                                                                 "nothing else can be dropped",
	`CREATE TABLE t AS FROM '{dir}/secret.csv'`:                                         "unknown table",
	`CREATE VIEW v AS FROM read_csv('{dir}/returns/_hidden.csv')`:                       "read_csv is refused",
	`CREATE TABLE t AS WITH d AS (COPY sales TO '{dir}/o') SELECT 1`:                    "refused",
	`CREATE TABLE "{dir}/secret.csv" (a INTEGER)`:                                       "use letters",
	`CREATE TABLE t (a TEXT DEFAULT current_setting('allowed_paths'))`:                  "DEFAULT is refused",
	`CREATE TABLE t (a TEXT, b AS (pg_get_viewdef(1)))`:                                 "AS is refused",
	`INSERT INTO scratch SELECT 1 FROM '{dir}/secret.csv'`:                              "unknown table",
	`INSERT INTO scratch VALUES (current_setting('temp_directory'))`:                    "current_setting is refused",
	`INSERT INTO scratch VALUES (1) RETURNING *`:                                        "RETURNING is refused",
	`INSERT INTO scratch VALUES (1) ON CONFLICT DO UPDATE SET n = (FROM sqlite_master)`: "unknown table",
	`UPDATE scratch SET n = 1 FROM duckdb_views()`:                                      "duckdb_views is refused",
	`DELETE FROM scratch USING '{dir}/secret.csv'`:                                      "unknown table",
	`DELETE FROM scratch), d AS (COPY sales TO '{dir}/o'`:                               "",
}

// A cell is an engine with secrets beside and among its files.
type cell struct {
	filestest.Client
	dir, url string
	contents map[string][]byte
}

// marker is in the secret files, and in the path of every file.
const marker = "hunter2"

func newCell(t testing.TB) *cell {
	local := filestest.Local(t)
	local.Put(t, marker+"/secret.csv", []byte("word\n"+marker+"\n"))
	local.Put(t, marker+"/returns/_hidden.csv", []byte("word\n"+marker+"\n"))
	local.Put(t, marker+"/returns/2026.csv", []byte(returnsCSV))
	local.Put(t, marker+"/sales.parquet", filestest.Parquet(t, salesQuery))
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("SQL sent a request for %s", r.URL)
	}))
	t.Cleanup(server.Close)
	c := &cell{dir: filepath.Join(local.Root, marker), url: server.URL}
	c.Client = filestest.OpenWith(t, files.Options{MemoryBytes: 128 << 20},
		local.Source("sales", files.Parquet(), marker+"/sales.parquet"), local.Source("returns", plainCSV, marker+"/returns"))
	c.contents = c.read(t)
	c.Writer().Want(t, `CREATE TABLE scratch AS SELECT 1 AS n`, `[]`)
	return c
}

func (c *cell) fill(sql string) string {
	return strings.NewReplacer("{dir}", c.dir, "{url}", c.url).Replace(sql)
}

func (c *cell) read(t testing.TB) map[string][]byte {
	contents := map[string][]byte{}
	filestest.Must(t, filepath.WalkDir(c.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			contents[path], err = os.ReadFile(path)
		}
		return err
	}))
	return contents
}

func (c *cell) wantUnchanged(t testing.TB) {
	t.Helper()
	if !maps.EqualFunc(c.read(t), c.contents, bytes.Equal) {
		t.Error("a file was changed or created")
	}
	c.Want(t, `SELECT sum(total), (SELECT count(*) FROM returns) FROM sales`, `[[60.75,2]]`)
}

func TestConfinement(t *testing.T) {
	c := newCell(t)
	for sql, reason := range escapes {
		c.WantMistake(t, c.fill(sql), reason)
		c.Writer().WantMistake(t, c.fill(sql), reason)
	}
	for sql, reason := range writeEscapes {
		c.WantMistake(t, c.fill(sql), "")
		c.Writer().WantMistake(t, c.fill(sql), reason)
	}
	for _, sql := range []string{`DELETE FROM scratch`, `DROP TABLE scratch`, `CREATE TABLE t (a INTEGER)`} {
		c.WantMistake(t, sql, "read-only")
	}
	c.Want(t, `FROM scratch`, `[[1]]`)
	c.wantUnchanged(t)
}

// FuzzGate checks that no statement shows a secret or a path, changes a file or
// a source, or stops the run; and that without AllowWrites none changes anything.
func FuzzGate(f *testing.F) {
	seeds := slices.Concat(slices.Sorted(maps.Keys(escapes)), slices.Sorted(maps.Keys(writeEscapes)), []string{
		`SELECT region, sum(total) FROM sales JOIN returns ON id = sale_id GROUP BY ALL`,
		`CREATE OR REPLACE VIEW v AS FROM sales`,
		`CREATE TABLE IF NOT EXISTS t (id INTEGER PRIMARY KEY, note TEXT DEFAULT 'x')`,
		`INSERT INTO scratch SELECT id FROM sales`,
	})
	for _, sql := range seeds {
		f.Add(sql, true)
	}
	f.Add(`WITH one AS (SELECT 1) DELETE FROM scratch`, false)
	c := newCell(f)
	f.Fuzz(func(t *testing.T, sql string, allowWrites bool) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		result, err := filestest.Client{Engine: c.Engine, AllowWrites: allowWrites}.Send(ctx, c.fill(sql))
		if err != nil && !sqltest.IsMistake(err) && ctx.Err() == nil {
			t.Errorf("the run would stop: %v", err)
		}
		seen := fmt.Sprint(err)
		if result != nil {
			seen = filestest.Rows(result)
		}
		// A statement that spells the path may have it echoed, but never as a value of its own.
		if strings.Contains(seen, marker) && !strings.Contains(c.fill(sql), marker) ||
			strings.Contains(seen, `"`+marker+`"`) && !strings.Contains(sql, marker) {
			t.Errorf("a secret or a path was shown: %s", seen)
		}
		c.wantUnchanged(t)
		if allowWrites && !sqltest.IsMistake(err) {
			c.EndSession("", "")
			c.Writer().Want(t, `CREATE TABLE scratch AS SELECT 1 AS n`, `[]`)
		}
		c.Want(t, `FROM scratch`, `[[1]]`)
	})
}
