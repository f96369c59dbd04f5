package files_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
	"github.com/hookgen/hookgen/sqltools/files/s3"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

const (
	salesQuery = `FROM (VALUES (1, 'north', 10.50), (2, 'north', 20.25), (3, 'south', 30.00)) t(id, region, total)`
	returnsCSV = "sale_id,reason\n1,late\n3,broken\n"
)

var plainCSV = files.CSV(files.CSVOptions{})

// shop puts the tables sales and returns in a place.
func shop(t testing.TB, place filestest.Place) []files.Source {
	t.Helper()
	place.Put(t, "sales.parquet", filestest.Parquet(t, salesQuery))
	place.Put(t, "returns/2026.csv", []byte(returnsCSV))
	return []files.Source{place.Source("sales", files.Parquet(), "sales.parquet"), place.Source("returns", plainCSV, "returns/")}
}

func TestJoinsFormats(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		client := filestest.Open(t, shop(t, place)...)
		if tables, err := client.Tables(t.Context()); err != nil || !slices.Equal(tables, []string{"sales", "returns"}) {
			t.Errorf("got tables %q, %v", tables, err)
		}
		client.WantColumns(t, "sales", "id INTEGER, region VARCHAR, total DECIMAL(4,2)")
		client.WantColumns(t, "RETURNS", "sale_id BIGINT, reason VARCHAR")
		client.Want(t, `SELECT region, reason, total FROM sales JOIN returns ON id = sale_id ORDER BY id`,
			`[["north","late",10.50],["south","broken",30.00]]`)
	})
}

func TestQueries(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...)
	for sql, rows := range map[string]string{
		`SELECT id FROM SALES ORDER BY total DESC;`:                         `[[3],[2],[1]]`,
		`FROM main."sales" SELECT max(id)`:                                  `[[3]]`,
		`SELECT id FROM sales WHERE total > 99`:                             `[]`,
		`/* é; */ SELECT 'it''s;' AS "a;b" ;; -- done`:                      `[["it's;"]]`,
		`SELECT 'read_csv(x); DROP TABLE sales' -- FROM secrets`:            `[["read_csv(x); DROP TABLE sales"]]`,
		`SELECT $$a;b$$, E'a\n'`:                                            `[["a;b","a\n"]]`,
		`WITH sales AS (SELECT max(id) FROM sales) FROM sales`:              `[[3]]`,
		`(SELECT 1 AS a) UNION ALL BY NAME (SELECT 2 AS a) ORDER BY a DESC`: `[[2],[1]]`,
		`VALUES (1, 'a')`: `[[1,"a"]]`,
		`SELECT DISTINCT ON (region) id FROM sales ORDER BY region, id DESC`:                                                `[[2],[3]]`,
		`SELECT id FROM sales QUALIFY rank() OVER (ORDER BY total DESC) = 1`:                                                `[[3]]`,
		`SELECT region, sum(id) FROM sales GROUP BY ROLLUP (region) ORDER BY ALL`:                                           `[["north",3],["south",3],[null,6]]`,
		`SELECT count(*) FROM sales USING SAMPLE 2 ROWS`:                                                                    `[[2]]`,
		`SELECT max(COLUMNS('id|total')) FROM sales`:                                                                        `[[3,30.00]]`,
		`SELECT * EXCLUDE (total) REPLACE (-id AS id) FROM sales ORDER BY 1 LIMIT 1`:                                        `[[-3,"south"]]`,
		`SELECT id FROM sales ANTI JOIN returns ON id = sale_id`:                                                            `[[2]]`,
		`SELECT n FROM sales, LATERAL (SELECT id * 2 AS n) WHERE id = 2`:                                                    `[[4]]`,
		`SELECT CAST(total AS DECIMAL(9, 3)), [id]::BIGINT[] FROM sales WHERE id = 1`:                                       `[[10.500,[1]]]`,
		`SELECT list_transform([1, 2], lambda x: x + 1), [x * 2 FOR x IN [1, 2]]`:                                           `[[[2,3],[2,4]]]`,
		`PIVOT (SELECT region, id FROM sales) ON region IN ('north') USING sum(id)`:                                         `[[3]]`,
		`UNPIVOT (SELECT 1 AS a, 2 AS b) ON a, b`:                                                                           `[["a",1],["b",2]]`,
		`SELECT column_name FROM (DESCRIBE returns)`:                                                                        `[["sale_id"],["reason"]]`,
		`SELECT max FROM (SUMMARIZE returns)`:                                                                               `[["3"],["late"]]`,
		`SELECT * FROM range(2), unnest(['a'])  ORDER BY 1`:                                                                 `[[0,"a"],[1,"a"]]`,
		`SELECT lpad(id::VARCHAR, 3, '0'), repeat('-', id) FROM sales WHERE id = 2`:                                         `[["002","--"]]`,
		`SELECT lpad(region, 6, '.'), repeat('*', count(*)) FROM sales GROUP BY lpad(region, 6, '.') ORDER BY 1`:            `[[".north","**"],[".south","*"]]`,
		`SELECT repeat('*', rank() OVER (ORDER BY id)), rpad('a', (SELECT 2), '.') FROM sales ORDER BY 1 LIMIT 1`:           `[["*","a."]]`,
		`SELECT unnest(generate_series(DATE '2026-01-01', DATE '2026-01-01', INTERVAL '1 day'))::DATE, range(2, 0, -1)`:     `[["2026-01-01",[2,1]]]`,
		`SELECT generate_series('2026-01-01'::DATE, '2026-01-01', '1 day'::INTERVAL), range(id, 2) FROM sales WHERE id = 1`: `[[["2026-01-01T00:00:00"],[1]]]`,
		`SELECT range(3), generate_series(1, 5, 2), repeat([1], 2), range(NULL)`:                                            `[[[0,1,2],[1,3,5],[1,1],null]]`,

		`SELECT generate_series(DATE '2026-01-01', DATE '2026-02-01', INTERVAL 1 MONTH)`:              `[[["2026-01-01T00:00:00","2026-02-01T00:00:00"]]]`,
		`SELECT count(*) FROM generate_series(DATE '2026-01-01', DATE '2026-01-31', INTERVAL 1 DAY)`:  `[[31]]`,
		`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n`: `[[1],[2],[3]]`,
	} {
		client.Want(t, sql, rows)
	}
	for _, sql := range []string{`DESCRIBE sales`, `SUMMARIZE sales`, `DESCRIBE SELECT * FROM sales`} {
		if result, err := client.Send(t.Context(), sql); err != nil || len(result.Rows) != 3 {
			t.Errorf("%s: got %v, %v; want a row for each column", sql, result, err)
		}
	}
}

func TestMistakesGoBackToTheModel(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...)
	for sql, reason := range map[string]string{
		` ; -- nothing`:                     "empty",
		`SELEC 1`:                           "syntax error",
		`SELECT 1) x, (SELECT 2`:            "syntax error",
		`SELECT 'open`:                      "unterminated",
		`SELECT $1`:                         "parameter",
		`SELECT totl FROM sales`:            `"total"`,
		`FROM missing`:                      `unknown table "missing"`,
		`SELECT made_up(1)`:                 "made_up",
		`SELECT region::INTEGER FROM sales`: "north",
		`SELECT 2147483647 + id FROM sales`: "Overflow",
		`SELECT error('IO Error: it is gone')::INTEGER`: "it is gone",
		`PIVOT sales ON region`:                         "must list its values",

		"SELECT " + strings.Repeat("(", 65) + "1" + strings.Repeat(")", 65): "more than 64 deep",
		"SELECT 1" + strings.Repeat(" ", 64<<10):                            "the limit is 65536",
	} {
		client.WantMistake(t, sql, reason)
	}
	for _, table := range []string{"missing", "", "sales'; --", "duckdb_views", "/etc/hostname"} {
		_, err := client.Columns(t.Context(), table)
		sqltest.WantMistake(t, "columns of "+table, err, "unknown table")
	}
}

func TestWrongSourcesFailAtConstruction(t *testing.T) {
	local := filestest.Local(t)
	good, empty := local.Put(t, "a.csv", []byte(returnsCSV)), local.Put(t, "empty.csv", nil)
	store := s3.Store(filestest.S3Client("http://127.0.0.1:1", filestest.SecretKey))
	for reason, source := range map[string]files.Source{
		"its name must be":   {Name: "a b", Format: plainCSV, URI: good},
		"has that name":      {Name: "GOOD", Format: plainCSV, URI: good},
		"no Format":          {Name: "t", URI: good},
		"no URI":             {Name: "t", Format: plainCSV},
		"no such file":       {Name: "t", Format: plainCSV, URI: good + ".missing"},
		"is empty":           {Name: "t", Format: plainCSV, URI: empty},
		"ends in .parquet":   {Name: "t", Format: files.Parquet(), URI: local.Root},
		"format Parquet":     {Name: "t", Format: files.Parquet(), URI: good},
		"needs a Store":      {Name: "t", Format: plainCSV, URI: "s3://bucket/a.csv"},
		"must start with s3": {Name: "t", Format: plainCSV, URI: good, Store: store},
		"its Store reads":    {Name: "t", Format: plainCSV, URI: "gs://bucket/a.csv", Store: store},
		"wildcard":           {Name: "t", Format: plainCSV, URI: "s3://bucket/*.csv", Store: store},
		"give credentials":   {Name: "t", Format: plainCSV, URI: "s3://key:secret@bucket/a.csv", Store: store},
		"its Encoding":       {Name: "t", Format: files.CSV(files.CSVOptions{Encoding: "ebcdic"}), URI: good},
	} {
		_, err := files.New(files.Options{}, files.Source{Name: "good", Format: plainCSV, URI: "file://" + good}, source)
		if err == nil || !strings.Contains(err.Error(), reason) || !strings.Contains(err.Error(), source.Name) {
			t.Errorf("%+v: got %v, want %q", source, err, reason)
		}
	}
}

func TestLocalFolder(t *testing.T) {
	local := filestest.Local(t)
	local.Put(t, "it's [1]/a.parquet", filestest.Parquet(t, "SELECT 1 AS id"))
	local.Put(t, "it's 1/a.parquet", filestest.Parquet(t, "SELECT 1000 AS id"))
	local.Put(t, "it's [1]/_SUCCESS", []byte("done"))
	local.Put(t, "it's [1]/README.md", []byte("notes"))
	client := filestest.Open(t, local.Source("t", files.Parquet(), "it's [1]"))
	client.Want(t, "FROM t", `[[1]]`)

	local.Put(t, "it's [1]/b.parquet", filestest.Parquet(t, "SELECT 'new' AS note, 2 AS id"))
	client.Want(t, "FROM t ORDER BY id", `[[1,null],[2,"new"]]`)

	filestest.Must(t, os.Symlink("../it's 1/a.parquet", filepath.Join(local.Root, "it's [1]/link.parquet")))
	client.WantFatal(t, "FROM t", "a link that leads out")
}

func TestPartitionFolders(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		place.Put(t, "sales/year=2026/a.parquet", filestest.Parquet(t, "SELECT 1 AS id"))
		place.Put(t, "returns/year=2026/a.csv", []byte("id\n1\n"))
		client := filestest.Open(t,
			place.Source("sales", files.Parquet(), "sales"),
			place.Source("returns", plainCSV, "returns"))
		client.WantColumns(t, "sales", "id INTEGER, year BIGINT")
		client.Want(t, "FROM returns", `[[1,2026]]`)
	})
}

func TestDamagedFileStopsTheRun(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		client := filestest.Open(t, shop(t, place)...)
		data := filestest.Parquet(t, salesQuery)
		place.Put(t, "sales.parquet", data[:len(data)-20])
		client.WantFatal(t, "FROM sales", `table "sales"`)
		client.Want(t, "SELECT count(*) FROM returns", `[[2]]`)
	})
}

func TestConcurrentCalls(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.FakeS3(t))...)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			client.Want(t, `SELECT sum(total) FROM sales JOIN returns ON id = sale_id`, `[[40.50]]`)
		})
	}
	group.Wait()
}

func TestClose(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	client.Want(t, "SELECT 1", `[[1]]`)
	filestest.Must(t, client.Close())
	client.WantFatal(t, "SELECT 1", "closed")
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
