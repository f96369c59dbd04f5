package main

import (
	"database/sql"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

func TestRun(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	const returns = "sale_id;day\n1;01/02/2026\n"
	backend := s3mem.New()
	must(backend.CreateBucket("reports"))
	_, err := backend.PutObject("reports", "returns/a.csv", map[string]string{}, strings.NewReader(returns), int64(len(returns)), nil)
	must(err)
	server := httptest.NewServer(gofakes3.New(backend).Server())
	defer server.Close()
	t.Setenv("AWS_ENDPOINT_URL_S3", server.URL)
	t.Setenv("AWS_ACCESS_KEY_ID", "dummy")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "dummysecret")

	t.Chdir(t.TempDir())
	must(os.Mkdir("sales", 0o700))
	for _, name := range []string{filepath.Join("sales", "a.csv"), "sales.txt"} {
		must(os.WriteFile(name, []byte("id,total\n1,2.5\n2,4\n"), 0o600))
	}
	db, err := sql.Open("sqlite3", "shop.db")
	must(err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), sqltest.Fixture)
	must(err)

	const join, total = "SELECT day, total FROM sales JOIN returns ON id = sale_id", "SELECT sum(total) AS total FROM sales"
	for _, test := range []struct {
		flags, sql     string
		status         int
		stdout, stderr string
	}{
		{`-table sales=sales/a.csv -table returns=s3://reports/returns -csv {"DateFormat":"%d/%m/%Y"}`, join,
			0, `{"columns":["day","total"],"rows":[["2026-02-01",2.5]],"row_count":1}`, ""},
		{`-table sales=sales`, total, 0, `{"columns":["total"],"rows":[[6.5]],"row_count":1}`, ""},
		{`-table sales=sales.txt -format sales=csv`, total, 0, `{"columns":["total"],"rows":[[6.5]],"row_count":1}`, ""},
		{`-sqlite shop.db`, "SELECT sum(total) AS total FROM orders", 0, `{"columns":["total"],"rows":[[60]],"row_count":1}`, ""},

		{`-table sales=sales`, "DELETE FROM sales", 1, "", "read-only"},
		{`-table sales=sales`, "FROM 'sales.txt'", 1, "", "unknown table"},
		{`-table sales=sales -table returns=s3://reports/returns/a.csv`, join, 1, "", "DateFormat"},
		{`-table sales=sales.txt`, total, 1, "", "give -format sales=FORMAT"},
		{`-table sales=sales -format sale=csv`, total, 1, "", "no -table does"},
		{`-table sales=missing.csv`, total, 1, "", "missing.csv"},
		{`-sqlite shop.db -allow orders`, "SELECT * FROM secrets", 1, "", "secrets"},

		{``, total, 2, "", "usage"},
		{`-table sales`, total, 2, "", "then ="},
		{`-table sales=sales -sqlite shop.db`, total, 2, "", "usage"},
		{`-table sales=sales -csv {"Delim":";"}`, total, 2, "", "Delim"},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), append(strings.Fields("-cache cache "+test.flags), test.sql), &stdout, &stderr)
		if status != test.status || strings.TrimSuffix(stdout.String(), "\n") != test.stdout ||
			!strings.Contains(stderr.String(), test.stderr) || status == 0 && stderr.Len() > 0 {
			t.Errorf("%s %q: status %d\nstdout: %s\nstderr: %s", test.flags, test.sql, status, &stdout, &stderr)
		}
	}
}
