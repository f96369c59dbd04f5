package files_test

import (
	"slices"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func TestTablesOfASession(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...).Writer()
	change := func(sql string, want int64) {
		t.Helper()
		if got := client.Want(t, sql, `[]`).RowsAffected; got == nil || *got != want {
			t.Errorf("%s: got %v rows affected, want %d", sql, got, want)
		}
	}
	client.Want(t, `CREATE TABLE "North sales" AS SELECT id, total FROM sales WHERE region = 'north';`, `[]`)
	client.Want(t, `CREATE TEMP TABLE notes (id INTEGER PRIMARY KEY, price DECIMAL(5, 2) DEFAULT -1.5, note TEXT DEFAULT 'none' NOT NULL)`, `[]`)
	change(`INSERT INTO notes (id) SELECT id FROM sales`, 3)
	change(`INSERT INTO notes (id) VALUES (1) ON CONFLICT DO UPDATE SET note = 'again' -- twice`, 1)
	change(`UPDATE notes SET note = reason FROM returns WHERE id = sale_id AND id > 1`, 1)
	change(`WITH gone AS (SELECT 2 AS id) DELETE FROM notes WHERE id IN (FROM gone)`, 1)
	client.WantMistake(t, `INSERT INTO notes (id) VALUES (7), (1)`, "primary key")
	client.Want(t, `FROM notes ORDER BY id`, `[[1,-1.50,"again"],[3,-1.50,"broken"]]`)
	client.WantColumns(t, `"North sales"`, "id INTEGER, total DECIMAL(4,2)")

	client.WantMistake(t, `CREATE TABLE notes (a INTEGER)`, "already exists")
	client.Want(t, `DROP TABLE notes`, `[]`)
	client.Want(t, `DROP TABLE IF EXISTS notes`, `[]`)
	client.WantMistake(t, `FROM notes`, "unknown table")
	if tables, err := client.Tables(t.Context()); err != nil || !slices.Equal(tables, []string{"sales", "returns", `"North sales"`}) {
		t.Errorf("got tables %q, %v", tables, err)
	}
}

func TestViewFollowsItsSource(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		client := filestest.Open(t, shop(t, place)...).Writer()
		client.Want(t, `CREATE VIEW reasons AS SELECT reason FROM returns`, `[]`)
		client.Want(t, `CREATE VIEW tally (n) AS SELECT count(*) FROM reasons`, `[]`)
		client.Want(t, `CREATE VIEW IF NOT EXISTS reasons AS SELECT 1`, `[]`)
		client.Want(t, `CREATE TABLE frozen AS FROM tally`, `[]`)
		place.Put(t, "returns/2027.csv", []byte("sale_id,reason\n2,lost\n"))
		client.Want(t, `SELECT tally.n, frozen.n FROM tally, frozen`, `[[3,2]]`)
	})
}
