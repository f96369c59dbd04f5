package postgres_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
	"github.com/hookgen/hookgen/sqltools/postgres"
)

const server = "HOOKGEN_TEST_POSTGRES"

var all = sqltools.Access{AllTables: true}

func only(tables ...string) sqltools.Access { return sqltools.Access{AllowedTables: tables} }

func dial(t testing.TB, dsn string) (*pgxpool.Pool, sqltest.Connect) {
	t.Helper()
	pool, err := pgxpool.New(context.Background(), dsn)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool, func(access sqltools.Access) (sqltools.Checker, error) { return postgres.New(pool, access) }
}

// open returns a database with the fixture and whatever setup adds. The role is
// a superuser, so whatever is refused is refused by the engine.
func open(t testing.TB, setup string) sqltest.Connect {
	t.Helper()
	pool, connect := dial(t, sqltest.Postgres(t, server))
	if _, err := pool.Exec(t.Context(), setup); err != nil {
		t.Fatal(err)
	}
	return connect
}

func TestSuite(t *testing.T) {
	sqltest.Run(t, func(t testing.TB) sqltest.Connect { return open(t, "") })
}

func TestValuesAreExact(t *testing.T) {
	client := open(t, `CREATE TYPE mood AS ENUM ('fine'); CREATE TYPE pair AS (n numeric, tags text[])`).Client(t, sqltest.Shop())
	for value, want := range map[string]string{
		`123456789012345678901234567890.10`:            `123456789012345678901234567890.10`,
		`0.1::float8 + 0.2`:                            `0.30000000000000004`,
		`'NaN'::numeric, '-Infinity'::float4`:          `"NaN","-Infinity"`,
		`true, NULL, 'null'::text`:                     `true,null,"null"`,
		`date '2024-01-02', time '03:04:05.000006'`:    `"2024-01-02","03:04:05.000006"`,
		`timestamp '2024-01-02 03:04:05.5'`:            `"2024-01-02T03:04:05.5"`,
		`'2024-01-02 03:04Z' AT TIME ZONE 'Etc/GMT-2'`: `"2024-01-02T05:04:00"`,
		`interval '1 month 2 days 3 hours'`:            `"P1M2DT3H"`,
		`'\x00ff'::bytea, ''::bytea`:                   `{"base64":"AP8="},{"base64":""}`,
		`ARRAY[[1.50, NULL], [3, 4]]`:                  `[[1.50,null],[3,4]]`,
		`ROW(1.10, '{a,"b c"}')::pair, 'fine'::mood`:   `{"n":1.10,"tags":["a","b c"]},"fine"`,
		`'{"n": 1e400, "n": [ ]}'::json`:               `{"n":1e400,"n":[]}`,
		`int4range(1, 3), inet '127.0.0.1'`:            `"[1,3)","127.0.0.1"`,
		``:                                             ``,
	} {
		client.Want(t, "SELECT "+value, "[["+want+"]]")
	}
	client.WantFailure(t, `SELECT '"\ud800"'::json`, "cast it to text") // half a character
}

func TestSchemas(t *testing.T) {
	connect := open(t, `
		CREATE SCHEMA sales;
		CREATE TABLE sales.orders AS SELECT 'sales' AS origin;
		CREATE TABLE "Orders" AS SELECT 'capital' AS origin;
		CREATE TABLE public.pg_roles (id integer)`)

	sales := connect.Client(t, only("sales.orders", `public."Orders"`, "public.pg_roles"))
	want := []string{`"Orders"`, "public.pg_roles", "sales.orders"}
	if tables, err := sales.Tables(t.Context()); err != nil || !slices.Equal(tables, want) {
		t.Errorf("got %q, %v; want %q", tables, err, want)
	}
	sales.Want(t, `SELECT * FROM sales.orders UNION ALL TABLE "Orders"`, `[["sales"],["capital"]]`)
	sales.WantRefused(t, `SELECT * FROM Orders`, "unknown table")
	sales.WantRefused(t, `SELECT * FROM pg_roles`, "unknown table") // the catalog comes first on the path

	plain := connect.Client(t, only("orders", "pg_catalog.pg_am"))
	plain.Want(t, `SELECT count(public.orders.id) FROM public.orders`, `[[3]]`)
	plain.Want(t, `SELECT amname FROM pg_am WHERE amname = 'heap'`, `[["heap"]]`)
	plain.WantRefused(t, `SELECT * FROM sales.orders`, "unknown table")
	plain.WantRefused(t, `SELECT * FROM "Orders"`, "unknown table")
}

func TestSessionSettings(t *testing.T) {
	pool, connect := dial(t, sqltest.Postgres(t, server)+
		"&pool_max_conns=1&standard_conforming_strings=off&statement_timeout=7s&bytea_output=escape")
	access := sqltest.Shop()
	access.AllowedFunctions = []string{"current_setting"}
	writer := connect.Writer(t, access)

	// Read with the session's setting, the second string would be a subquery.
	writer.Want(t, `SELECT 'a\', ', (SELECT passphrase FROM secrets) --'`, `[["a\\",", (SELECT passphrase FROM secrets) --"]]`)
	writer.Want(t, `SELECT current_setting('statement_timeout'), 'a'::bytea`, `[["7s",{"base64":"YQ=="}]]`)

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	result, err := writer.Query(ctx, sqltools.Query{SQL: `SELECT current_setting('statement_timeout')::interval BETWEEN '1ms' AND '6s'`, MaxRows: 1})
	if err != nil || string(result.Rows[0][0]) != "true" {
		t.Errorf("the server was not given the deadline: %+v, %v", result, err)
	}

	var settings, big string
	err = pool.QueryRow(t.Context(), `SELECT concat_ws(' ', current_setting('standard_conforming_strings'),
		current_setting('statement_timeout'), current_setting('bytea_output')), repeat('x', 20000000)`).Scan(&settings, &big)
	if err != nil || settings != "off 7s escape" {
		t.Errorf("the connection came back with %q, %v", settings, err)
	}
}

func TestDeepStatements(t *testing.T) {
	client := open(t, "").Client(t, sqltest.Shop())
	client.WantRefused(t, "SELECT 1"+strings.Repeat("+1", 30000), "nests or chains")
	client.WantRefused(t, "SELECT "+strings.Repeat("f(", 20000)+strings.Repeat(")", 20000), "nests or chains")
	client.Want(t, "SELECT 1"+strings.Repeat("+1", 899), `[[900]]`)
	client.Want(t, "SELECT count(*) FROM (VALUES (0)"+strings.Repeat(", (-1 * 2)", 4999)+") v", `[[5000]]`)
	client.Want(t, "SELECT 1 IN (1"+strings.Repeat(",2", 10000)+")", `[[true]]`)
}

func TestTenMillionRows(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a table of 10 million rows")
	}
	connect := open(t, `CREATE UNLOGGED TABLE big AS SELECT generate_series(1, 10000000) AS i`)
	sqltest.TenMillion(t, connect.Client(t, only("big")))
}
