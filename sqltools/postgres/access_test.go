package postgres_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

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
	`SELECT regclasssend('secrets')`:                                                    `function "regclasssend"`,
	`SELECT acldefault('r', 10)`:                                                        `function "acldefault"`,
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

func FuzzQuery(f *testing.F) {
	sqltest.Fuzz(f, open(f, sqltest.Tripwire(`'%s'::text::boolean`)), slices.Sorted(maps.Keys(prying))...)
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
		`SELECT to_tsvector('english'::regconfig, 'red foxes') @@ to_tsquery('english', 'fox')`:     `[[true]]`,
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

func TestRoleWithFewPrivileges(t *testing.T) {
	const role = "pg_signal_backend" // built in, so the shared server needs no new one
	dsn := sqltest.Postgres(t, server)
	owner, _ := dial(t, dsn)
	if _, err := owner.Exec(t.Context(), `GRANT SELECT ON orders TO `+role+`; GRANT SELECT (id) ON customers TO `+role); err != nil {
		t.Fatal(err)
	}
	_, connect := dial(t, dsn+"&role="+role)
	for _, access := range []sqltools.Access{all, sqltest.Shop()} {
		writer := connect.Writer(t, access)
		if tables, err := writer.Tables(t.Context()); err != nil || !slices.Equal(tables, []string{"customers", "orders"}) {
			t.Errorf("got tables %q, %v", tables, err)
		}
		writer.Want(t, `SELECT max(c.id) FROM customers c`, `[[2]]`)
		writer.WantFailure(t, `SELECT name FROM customers`, "permission denied")
		writer.WantFailure(t, `DELETE FROM orders`, "permission denied")
	}
}
