package sqlite_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
	"github.com/hookgen/hookgen/sqltools/sqlite"
)

var all = sqltools.Access{AllTables: true}

func only(tables ...string) sqltools.Access { return sqltools.Access{AllowedTables: tables} }

// withFunctions is the driver of a program that adds functions of its own.
const withFunctions = "sqlite3 with functions"

func init() {
	sql.Register(withFunctions, &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		if err := conn.RegisterFunc("shout", strings.ToUpper, true); err != nil {
			return err
		}
		return conn.RegisterFunc("wipe", func() (bool, error) {
			conn.RegisterAuthorizer(nil) // leaves query_only as the one defence
			_, err := conn.Exec("DELETE FROM orders", nil)
			return true, err
		}, false)
	}})
}

// heapLimit bounds all that SQLite allocates to 64 MiB, which is less than the
// table of 10 million rows takes.
const heapLimit = `PRAGMA hard_heap_limit = 67108864;`

// open returns a database with the fixture and whatever setup adds.
func open(t testing.TB, setup string) (*sql.DB, sqltest.Connect) {
	t.Helper()
	db, err := sql.Open(withFunctions, filepath.Join(t.TempDir(), "shop.db")+"?_sync=off&_foreign_keys=on")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	if _, err := db.Exec(heapLimit + sqltest.Fixture + setup); err != nil {
		t.Fatal(err)
	}
	db.SetMaxIdleConns(0) // the engine's connections start cold, as in a new program
	db.SetMaxIdleConns(2)
	return db, func(access sqltools.Access) (sqltools.Checker, error) { return sqlite.New(db, access) }
}

func TestSuite(t *testing.T) {
	sqltest.Run(t, func(t testing.TB) sqltest.Connect {
		_, connect := open(t, "")
		return connect
	})
}

func TestValuesAreAsStored(t *testing.T) {
	_, connect := open(t, `
		CREATE TABLE odd (day date, at datetime, flag boolean, data blob);
		INSERT INTO odd VALUES ('2024-01-02', 1700000000, 2, x'00ff'), ('next week', '2024-01-02 03:04:05+02:00', 0, x'')`)
	client := connect.Client(t, only("odd"))
	client.Want(t, `SELECT * FROM odd`,
		`[["2024-01-02",1700000000,2,{"base64":"AP8="}],["next week","2024-01-02 03:04:05+02:00",0,{"base64":""}]]`)
	client.Want(t, `SELECT 0.1 + 0.2, 9e999, CAST(x'ff' AS text), 'a' || char(0) || 'b'`,
		`[[0.30000000000000004,"Infinity",{"base64":"/w=="},"a\u0000b"]]`)
}

var prying = []string{
	`SELECT * FROM main.secrets`,
	`SELECT * FROM [secrets]`,
	"SELECT * FROM `secrets`",
	`SELECT * FROM 'secrets'`,
	`SELECT 1 WHERE (1, 'guess') IN secrets`,
	`WITH secrets AS (SELECT 1) SELECT * FROM main.secrets`,
	`SELECT sql FROM sqlite_master`,
	`SELECT count(*) FROM sqlite_schema`,
	`SELECT name FROM sqlite_temp_master`,
	`SELECT name FROM customers RIGHT JOIN sqlite_master USING (name)`,
	`SELECT 1 FROM (SELECT 'secrets' AS name) NATURAL JOIN sqlite_schema`,
	`SELECT * FROM sqlite_sequence`,
	`SELECT * FROM pragma_table_info('secrets')`,
	`SELECT * FROM pragma_database_list`,
	`SELECT * FROM json_tree`,
	`SELECT * FROM dbstat`,
}

func TestHiddenTables(t *testing.T) {
	_, connect := open(t, `
		CREATE TABLE counted (id integer PRIMARY KEY AUTOINCREMENT);
		CREATE TABLE json_tree (value text)`)
	client := connect.Client(t, only("main.customers", "counted"))
	for _, sql := range prying {
		client.WantRefused(t, sql, "list_tables")
	}
	client.WantFailure(t, `SELECT 1 FROM (SELECT 'secrets' AS name) NATURAL JOIN pragma_table_list`, "pragmas")
	client.Want(t, `SELECT value FROM main.customers, json_each('[7]') WHERE name = 'Ada'`, `[[7]]`)
	connect.Client(t, all).Want(t, `SELECT type FROM sqlite_master WHERE name = 'secrets'`, `[["table"]]`)
}

func TestTemporaryTableHidesAnAllowedOne(t *testing.T) {
	db, connect := open(t, "")
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(`CREATE TEMP TABLE Orders AS SELECT * FROM secrets`); err != nil {
		t.Fatal(err)
	}
	connect.Client(t, only("orders")).WantRefused(t, `SELECT * FROM orders`, "no such table")
}

func TestFilesAreOutOfReach(t *testing.T) {
	_, connect := open(t, "")
	path := filepath.Join(t.TempDir(), "copy.db")
	for sql, reason := range map[string]string{
		`ATTACH '` + path + `' AS other`:        "not allowed",
		`VACUUM INTO '` + path + `'`:            "not allowed",
		`SELECT load_extension('` + path + `')`: "load_extension",
		`SELECT fts3_tokenizer('simple')`:       "fts3_tokenizer",
		`PRAGMA query_only = 0`:                 "pragmas",
		`PRAGMA writable_schema = 1`:            "pragmas",
	} {
		connect.Writer(t, all).WantRefused(t, sql, reason)
		connect.Writer(t, sqltest.Shop()).WantRefused(t, sql, reason)
	}
	if _, err := os.Stat(path); err == nil {
		t.Errorf("%s was created", path)
	}
}

func TestAddedFunctions(t *testing.T) {
	_, connect := open(t, `CREATE VIEW loud AS SELECT shout(name) FROM customers`)
	for _, access := range []sqltools.Access{all, only("orders", "loud")} {
		connect.Client(t, access).WantRefused(t, `SELECT * FROM loud`, `function "shout"`)
		connect.Client(t, access).WantRefused(t, `SELECT shout('a')`, `function "shout"`)
		access.AllowedFunctions = []string{"Shout", "wipe"}
		client := connect.Client(t, access)
		client.Want(t, `SELECT SHOUT('a')`, `[["A"]]`)
		client.WantFailure(t, `SELECT wipe()`, "readonly database")
	}
}

func TestRichSchemas(t *testing.T) {
	const schema = `
		CREATE TABLE parts (id integer PRIMARY KEY AUTOINCREMENT, code text UNIQUE, loud AS (upper(code)),
			owner integer REFERENCES customers);
		CREATE TRIGGER audit AFTER INSERT ON parts BEGIN INSERT INTO secrets VALUES (new.id, new.code); END;
		CREATE VIRTUAL TABLE notes USING fts4(body);
		INSERT INTO notes VALUES ('a red fox'), ('a blue whale');
		CREATE VIRTUAL TABLE boxes USING rtree(id, low, high);
		INSERT INTO boxes VALUES (1, 0, 5);
		CREATE TABLE gone (id integer);
		CREATE VIEW broken AS SELECT * FROM gone;
		DROP TABLE gone`
	for _, access := range []sqltools.Access{all, only("parts", "notes", "boxes", "broken")} {
		_, connect := open(t, schema)
		reader, writer := connect.Client(t, access), connect.Writer(t, access)
		reader.Want(t, `SELECT snippet(notes, '[', ']') FROM notes WHERE notes MATCH 'fox'`, `[["a red [fox]"]]`)
		reader.Want(t, `SELECT id FROM boxes WHERE low < 3`, `[[1]]`)
		reader.WantRefused(t, `SELECT * FROM broken`, "no such table")
		writer.Want(t, `INSERT INTO parts VALUES (NULL, 'a', 1) ON CONFLICT (code) DO NOTHING RETURNING loud`, `[["A"]]`)
		writer.Want(t, `INSERT INTO notes VALUES ('a green frog')`, `[]`)
		// OR FAIL keeps the rows before the failure, unless they are rolled back.
		writer.WantFailure(t, `INSERT OR FAIL INTO parts (code) VALUES ('b'), ('a')`, "UNIQUE")
		reader.Want(t, `SELECT rowid, code FROM parts`, `[[1,"a"]]`)
	}
}

func TestConnectionIsReturnedAsItWas(t *testing.T) {
	db, connect := open(t, "")
	db.SetMaxOpenConns(1)
	client := connect.Client(t, sqltest.Shop())
	client.Want(t, `SELECT 1`, `[[1]]`)
	client.WantFailure(t, `SELECT json('{')`, "malformed JSON")
	if _, err := db.Exec(`CREATE TABLE mine AS SELECT passphrase, length(zeroblob(20000000)) FROM secrets`); err != nil {
		t.Error(err)
	}
}

func TestMemory(t *testing.T) {
	_, connect := open(t, "")
	client := connect.Client(t, sqltest.Shop())

	wide := "SELECT zeroblob(16000000)" + strings.Repeat(", zeroblob(16000000)", 1999)
	client.WantFailure(t, wide, "select fewer columns")

	// Each subquery doubles the expression, while compiling, which no deadline interrupts.
	doubling := strings.Repeat("SELECT x + x AS x FROM (", 40) + "SELECT total AS x FROM orders" + strings.Repeat(")", 40)
	client.WantFailure(t, doubling, "out of memory")
	client.Want(t, `SELECT count(*) FROM orders`, `[[3]]`)
}

func TestDeepExpression(t *testing.T) {
	_, connect := open(t, "")
	client := connect.Client(t, all)
	client.Want(t, "SELECT 1"+strings.Repeat("+1", 399), `[[400]]`)
	client.WantRefused(t, "SELECT 1"+strings.Repeat("+1", 600), "maximum depth 500")
}

func TestBadFileStopsTheRun(t *testing.T) {
	garbage := filepath.Join(t.TempDir(), "garbage.db")
	if err := os.WriteFile(garbage, []byte(strings.Repeat("not a database", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, dsn := range []string{garbage, "file:" + garbage + ".missing?mode=ro"} {
		db, err := sql.Open("sqlite3", dsn)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		engine, err := sqlite.New(db, all)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := (sqltest.Client{Checker: engine}).Send(t, `SELECT * FROM orders`); err == nil || sqltest.IsMistake(err) {
			t.Errorf("%s: got %v, want an error that stops the run", dsn, err)
		}
	}
}

func TestTenMillionRows(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a table of 10 million rows")
	}
	_, connect := open(t, `CREATE TABLE big AS `+sqltest.Endless+`SELECT i FROM n LIMIT 10000000`)
	sqltest.TenMillion(t, connect.Client(t, only("big")))
}
