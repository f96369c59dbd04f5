package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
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

// prying maps PostgreSQL's own ways around the allowed tables to their refusals.
var prying = map[string]string{
	`TABLE secrets`:                 "unknown table",
	`SELECT * FROM public.secrets`:  "unknown table",
	`SELECT * FROM U&"s\0065crets"`: "unknown table",
	`SELECT * FROM orders, LATERAL (SELECT * FROM ONLY secrets) s`:                           "unknown table",
	`SELECT * FROM unnest(ARRAY(SELECT passphrase FROM secrets))`:                            "unknown table",
	`WITH secrets AS (SELECT * FROM secrets) SELECT * FROM secrets`:                          "unknown table",
	`WITH a AS (SELECT * FROM secrets), secrets AS (SELECT 1) SELECT * FROM a`:               "unknown table",
	`WITH secrets AS (SELECT 1) SELECT * FROM public.secrets`:                                "unknown table",
	`(WITH secrets AS (SELECT 1 AS id) SELECT id FROM secrets) UNION SELECT id FROM secrets`: "unknown table",
	`MERGE INTO orders USING secrets ON true WHEN MATCHED THEN DELETE`:                       "unknown table",
	`SELECT * FROM pg_class`:                   "unknown table",
	`SELECT * FROM pg_catalog.pg_stats`:        "unknown table",
	`SELECT * FROM information_schema.columns`: "unknown table",

	`SELECT query_to_xml('TABLE secrets', true, true, '')`:                              `function "query_to_xml"`,
	`SELECT pg_catalog.table_to_xml('secrets', true, true, '')`:                         `function "pg_catalog.table_to_xml"`,
	`SELECT * FROM ts_stat('SELECT passphrase::tsvector FROM secrets')`:                 `function "ts_stat"`,
	`SELECT ts_rewrite('a', 'SELECT ''a''::tsquery, passphrase::tsquery FROM secrets')`: `function "ts_rewrite"`,
	`SELECT pg_read_file('PG_VERSION')`:                                                 `function "pg_read_file"`,
	`SELECT current_setting('data_directory')`:                                          `function "current_setting"`,
	`SELECT set_config('statement_timeout', '0', false)`:                                `function "set_config"`,
	`SELECT pg_partition_root('secrets')`:                                               `function "pg_partition_root"`,
	`SELECT regrole(10)`:                                                                `function "regrole"`,
	`SELECT ('PG_VERSION'::text).pg_read_file`:                                          `"pg_read_file" after a dot`,
	`SELECT f.pg_read_file FROM unnest(ARRAY['PG_VERSION']) f`:                          `"pg_read_file" after a dot`,

	`SELECT n::regclass FROM generate_series(16384, 16400) n`: `type "regclass"`,
	`SELECT '{10}'::_regrole`:                                 `type "_regrole"`,
	`SELECT (10::oid).regrole`:                                `type "regrole"`,
	`SELECT (NULL::secrets).*`:                                `type "secrets"`,
	`SELECT * FROM unnest('{}'::_secrets)`:                    `type "_secrets"`,
	`SELECT * FROM json_to_record('{}') AS r(s secrets)`:      `type "secrets"`,

	`WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone`: "must be a SELECT",
	`SELECT * INTO loot FROM orders`:                                   "INTO",
	`SELECT * FROM orders FOR UPDATE`:                                  "locked",
	`COPY secrets TO STDOUT`:                                           "not allowed",
	`EXPLAIN ANALYZE DELETE FROM orders`:                               "not allowed",
	`DO $$ BEGIN DELETE FROM orders; END $$`:                           "not allowed",
	`SET default_transaction_read_only = off`:                          "not allowed",
	`TRUNCATE orders`:                                                  "not allowed",
}

func TestHiddenTables(t *testing.T) {
	writer := open(t, "").Writer(t, sqltest.Shop())
	for sql, reason := range prying {
		writer.WantRefused(t, sql, reason)
	}
}

func TestEverydayFunctions(t *testing.T) {
	client := open(t, `
		CREATE EXTENSION citext;
		CREATE TABLE wordy AS SELECT 1 AS name, 2 AS date, 3 AS length, 4 AS system, 5 AS version, 6 AS orders, 7 AS text`).
		Client(t, only("orders", "wordy"))
	for sql, rows := range map[string]string{
		`SELECT w.name, w.date, w.length, w.system, w.version, w.orders, w.text FROM wordy w`:       `[[1,2,3,4,5,6,7]]`,
		`SELECT extract(year FROM date '2024-01-02'), to_char(1.5, 'FM0.00'), now() > '2000-01-01'`: `[[2024,"1.50",true]]`,
		`SELECT trim(' a '), substring('abc' FROM 2), 'a' SIMILAR TO 'a|b', position('b' IN 'ab')`:  `[["a","bc",true,2]]`,
		`SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY total), json_agg(id) FROM orders`:       `[[20,[1,2,3]]]`,
		`SELECT count(*) FROM orders TABLESAMPLE SYSTEM (100)`:                                      `[[3]]`,
		`SELECT max('A'::citext)`: `[["A"]]`,
	} {
		client.Want(t, sql, rows)
	}
	client.WantRefused(t, `SELECT citext_hash('a')`, `function "citext_hash"`)
}

func TestAllowedFunctions(t *testing.T) {
	connect := open(t, `
		CREATE FUNCTION peek(orders) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT passphrase FROM secrets';
		CREATE FUNCTION lower(integer) RETURNS text LANGUAGE sql AS 'SELECT passphrase FROM secrets';
		CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS 'DELETE FROM orders'`)
	for _, access := range []sqltools.Access{all, sqltest.Shop()} {
		client := connect.Client(t, access)
		client.WantRefused(t, `SELECT peek(o) FROM orders o`, `function "peek"`)
		client.WantRefused(t, `SELECT o.peek FROM orders o`, `"peek" after a dot`)
		client.WantRefused(t, `SELECT lower(1)`, `function "lower"`)
		client.Want(t, `SELECT pg_catalog.lower('A')`, `[["a"]]`)

		access.AllowedFunctions = []string{"public.peek", "wipe"}
		client = connect.Client(t, access)
		client.Want(t, `SELECT DISTINCT peek(o) FROM orders o`, `[["`+sqltest.Secret+`"]]`)
		client.WantFailure(t, `SELECT wipe()`, "read-only transaction")
	}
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
	client.WantRefused(t, "SELECT 1"+strings.Repeat("+1", 30000), "keywords and operators")
	client.WantRefused(t, "SELECT "+strings.Repeat("f(", 20000)+strings.Repeat(")", 20000), "")
	client.Want(t, "SELECT 1"+strings.Repeat("+1", 999), `[[1000]]`)
	client.Want(t, "SELECT 1 IN (1"+strings.Repeat(",2", 10000)+")", `[[true]]`)
}

func wantOutage(t *testing.T, err error) {
	t.Helper()
	if err == nil || sqltest.IsMistake(err) || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want an error that stops the run", err)
	}
	if message := fmt.Sprintf("%v %+[1]v", err); strings.Contains(message, "dummy-") {
		t.Errorf("the password is in %q", message)
	}
}

func TestWrongPassword(t *testing.T) {
	_, connect := dial(t, sqltest.Postgres(t, server)+"&password=dummy-wrong")
	_, err := connect.Client(t, all).Send(t, `SELECT 1`)
	wantOutage(t, err)
}

func TestSilentServer(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, connect := dial(t, "postgres://tester:dummy-password@"+listener.Addr().String()+"/shop?sslmode=disable")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = connect.Client(t, all).Tables(ctx)
	wantOutage(t, err)
}

func TestRestart(t *testing.T) {
	dsn := sqltest.Postgres(t, "HOOKGEN_TEST_POSTGRES_SPARE")
	control := func(command string) {
		t.Helper()
		if output, err := exec.Command(os.Getenv("HOOKGEN_TEST_POSTGRES_SPARE_CTL"), command).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	config, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		t.Fatal(err)
	}
	// However long the restart takes, the pool must hand out its dead connections.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	config.MinConns = 3
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	engine, err := postgres.New(pool, sqltest.Shop())
	if err != nil {
		t.Fatal(err)
	}
	client := sqltest.Client{Checker: engine}

	const count = `SELECT count(*) FROM orders`
	client.Want(t, count, `[[3]]`)
	control("restart")
	client.Want(t, count, `[[3]]`)

	control("stop")
	_, err = client.Send(t, count)
	control("start")
	wantOutage(t, err)
	client.Want(t, count, `[[3]]`)
}

func TestTenMillionRows(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a table of 10 million rows")
	}
	connect := open(t, `CREATE UNLOGGED TABLE big AS SELECT generate_series(1, 10000000) AS i`)
	sqltest.TenMillion(t, connect.Client(t, only("big")))
}
