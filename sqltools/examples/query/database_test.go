package main

import (
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

func TestPostgres(t *testing.T) {
	dsn := sqltest.Postgres(t, "HOOKGEN_TEST_POSTGRES")
	for _, test := range []struct {
		dsn, sql       string
		status         int
		stdout, stderr string
	}{
		{dsn, "SELECT sum(total) FROM orders", 0, `{"columns":["sum"],"rows":[[60]],"row_count":1}` + "\n", ""},
		{dsn, "TABLE secrets", 1, "", "unknown table"},
		{dsn + "&password=dummy-wrong", "TABLE orders", 1, "", "28P01"},
		{"postgres://tester:dummy-%zz@127.0.0.1:port/shop", "TABLE orders", 1, "", "not a valid DSN"},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), []string{"-postgres", test.dsn, "-allow", "orders", test.sql}, &stdout, &stderr)
		if status != test.status || stdout.String() != test.stdout || !strings.Contains(stderr.String(), test.stderr) {
			t.Errorf("%+v: got status %d, %q, %q", test, status, &stdout, &stderr)
		}
		if strings.Contains(stderr.String(), "dummy-") {
			t.Errorf("the password is in %q", &stderr)
		}
	}
}
