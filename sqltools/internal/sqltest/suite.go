package sqltest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools"
)

// Endless is a query whose rows never end.
const Endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) `

// A Connect returns engines over one database that holds the [Fixture].
type Connect func(sqltools.Access) (sqltools.Checker, error)

// Client returns a read-only client.
func (connect Connect) Client(t testing.TB, access sqltools.Access) Client {
	t.Helper()
	engine, err := connect(access)
	if err != nil {
		t.Fatal(err)
	}
	return Client{Checker: engine}
}

// Writer returns a client that may write.
func (connect Connect) Writer(t testing.TB, access sqltools.Access) Client {
	t.Helper()
	return Client{Checker: connect.Client(t, access).Checker, AllowWrites: true}
}

// Run runs the suite, each part on a fresh database.
func Run(t *testing.T, fresh func(testing.TB) Connect) {
	for _, part := range []struct {
		name string
		test func(*testing.T, Connect)
	}{
		{"Access", testAccess},
		{"Discovery", testDiscovery},
		{"Queries", testQueries},
		{"HiddenTables", testHiddenTables},
		{"ReadOnly", testReadOnly},
		{"Writes", testWrites},
		{"RowLimit", testRowLimit},
		{"TimeLimit", testTimeLimit},
		{"Concurrency", testConcurrency},
		{"Tools", testTools},
	} {
		t.Run(part.name, func(t *testing.T) { part.test(t, fresh(t)) })
	}
}

var all = sqltools.Access{AllTables: true}

func testAccess(t *testing.T, connect Connect) {
	for _, test := range []struct {
		access sqltools.Access
		want   string
	}{
		{sqltools.Access{}, "AllowedTables is empty"},
		{sqltools.Access{AllowedTables: []string{}}, "AllowedTables is empty"},
		{sqltools.Access{AllowedTables: []string{}, AllTables: true}, "keep one"},
		{sqltools.Access{AllowedTables: []string{""}}, "not a name"},
		{sqltools.Access{AllowedTables: []string{"a.b.c"}}, "not a name"},
		{sqltools.Access{AllowedTables: []string{"orders,customers"}}, "not a name"},
		{sqltools.Access{AllowedTables: []string{"orders\r"}}, "not a name"},
		{sqltools.Access{AllowedTables: []string{"\uFEFForders"}}, "not a name"},
		{sqltools.Access{AllowedTables: []string{"sales.*"}}, "wildcards"},
		{sqltools.Access{AllTables: true, AllowedFunctions: []string{`"open`}}, "AllowedFunctions"},
	} {
		if _, err := connect(test.access); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.access, err, test.want)
		}
	}
}

func testDiscovery(t *testing.T, connect Connect) {
	wantTables := func(client Client, want ...string) {
		t.Helper()
		tables, err := client.Tables(t.Context())
		slices.Sort(tables)
		if err != nil || !slices.Equal(tables, want) {
			t.Errorf("got tables %q, %v; want %q", tables, err, want)
		}
		for _, table := range tables {
			if columns, err := client.Columns(t.Context(), table); err != nil || len(columns) == 0 {
				t.Errorf("columns of %s: %v, %v", table, columns, err)
			}
			client.Want(t, "SELECT * FROM "+table+" LIMIT 0", `[]`)
		}
	}
	shop := connect.Client(t, Shop())
	wantTables(shop, `"group"`, `"order items"`, "customers", "orders", "secret_lengths")
	wantTables(connect.Client(t, all), `"group"`, `"order items"`, "customers", "orders", "secret_copy", "secret_lengths", "secrets")

	columns, err := shop.Columns(t.Context(), "Customers")
	if got := strings.ToLower(fmt.Sprint(columns)); err != nil || got != "[{id integer} {name text}]" {
		t.Errorf("got columns %s, %v", got, err)
	}
	for _, table := range []string{"secrets", `"secrets"`, "missing", "", "orders'; --", "orders\x00"} {
		_, err := shop.Columns(t.Context(), table)
		WantMistake(t, "columns of "+table, err, "unknown table")
	}
}

func testQueries(t *testing.T, connect Connect) {
	for _, client := range []Client{connect.Client(t, Shop()), connect.Client(t, all), connect.Writer(t, Shop())} {
		for sql, rows := range allowed {
			if client.Want(t, sql, rows).RowsAffected != nil {
				t.Errorf("%s claims to have written", sql)
			}
		}
		for sql, reason := range malformed {
			client.WantRefused(t, sql, reason)
		}
		result := client.Want(t, `SELECT o.id, c.id FROM orders o JOIN customers c ON c.id = customer_id WHERE total = 30`, `[[3,2]]`)
		if !slices.Equal(result.Columns, []string{"id", "id"}) {
			t.Errorf("got columns %q, want id twice", result.Columns)
		}
	}
}

func testHiddenTables(t *testing.T, connect Connect) {
	shop, open := connect.Writer(t, Shop()), connect.Writer(t, all)
	for _, sql := range slices.Concat(prying, pryingWrites) {
		if err := open.Check(t.Context(), open.terms(sql)); err != nil {
			t.Errorf("%s proves nothing, for it is not valid: %v", sql, err)
		}
		_, err := shop.Send(t, sql)
		if !IsMistake(err) || !strings.Contains(strings.ToLower(err.Error()), "secret") {
			t.Errorf("%s: got %v, want a mistake that names the table", sql, err)
		}
		shop.WantRefused(t, sql, "list_tables")
	}

	// Neither the table's existence nor its columns show in an error.
	_, missing := shop.Send(t, `SELECT passphrase FROM missing`)
	for _, sql := range []string{`SELECT passphrase FROM secrets`, `SELECT passphras FROM secrets`} {
		if _, hidden := shop.Send(t, sql); strings.Replace(fmt.Sprint(hidden), "secrets", "missing", 1) != fmt.Sprint(missing) {
			t.Errorf("a hidden table gives %q, and a missing one %q", hidden, missing)
		}
	}
}

func testReadOnly(t *testing.T, connect Connect) {
	for _, access := range []sqltools.Access{Shop(), all} {
		reader := connect.Client(t, access)
		for _, sql := range slices.Concat(writes, commands) {
			reader.WantRefused(t, sql, "read-only")
		}
		for _, sql := range commands {
			connect.Writer(t, access).WantRefused(t, sql, "not allowed")
		}
		reader.Want(t, `SELECT count(*), sum(total) FROM orders`, `[[3,60]]`)
	}
}

func testWrites(t *testing.T, connect Connect) {
	writer := connect.Writer(t, Shop())
	write := func(sql, rows string, affected int64) {
		t.Helper()
		if got := writer.Want(t, sql, rows).RowsAffected; got == nil || *got != affected {
			t.Errorf("%s: got %v rows affected, want %d", sql, got, affected)
		}
	}
	// Want checks before it runs: had the check run, the key would now be taken.
	write(`INSERT INTO orders VALUES (4, 2, 40);`, `[]`, 1)
	write(`UPDATE orders SET total = total + 1 WHERE id = 4 RETURNING id, total`, `[[4,41]]`, 1)
	write(`INSERT INTO orders VALUES (4, 2, 0) ON CONFLICT (id) DO UPDATE SET total = 40`, `[]`, 1)
	write(`DELETE FROM orders WHERE id = 99 RETURNING id`, `[]`, 0)
	writer.WantFailure(t, `INSERT INTO orders VALUES (5, 1, 1), (1, 1, 1)`, "orders")
	writer.Want(t, `SELECT count(*), sum(total) FROM orders`, `[[4,100]]`)

	// The row limit cuts what a write returns, never what it does.
	result, err := writer.Send(t, Endless+`INSERT INTO orders SELECT 100 + i, 1, 0 FROM n LIMIT 500 RETURNING id`)
	if err != nil || len(result.Rows) != 51 || *result.RowsAffected != 500 {
		t.Errorf("got %+v, %v; want 51 rows of 500 affected", result, err)
	}
	writer.Want(t, `SELECT count(*) FROM orders`, `[[504]]`)
}

func testRowLimit(t *testing.T, connect Connect) {
	client := connect.Client(t, Shop())
	for sql, want := range map[string]int{
		Endless + `SELECT i FROM n`:                                     51,
		Endless + `SELECT '` + strings.Repeat("x", 30<<10) + `' FROM n`: 3, // the third passes 64 KiB
	} {
		if result, err := client.Send(t, sql); err != nil || len(result.Rows) != want {
			t.Errorf("%.100s: got %v, want %d rows", sql, err, want)
		}
	}
	const doubling = `WITH RECURSIVE d(i, s) AS (SELECT 0, 'x' UNION ALL SELECT i + 1, s || s FROM d WHERE i < 25) `
	client.WantFailure(t, doubling+`SELECT s FROM d WHERE i = 25`, "16 MiB")
	client.Want(t, `SELECT 1`, `[[1]]`)
}

func testTimeLimit(t *testing.T, connect Connect) {
	writer := connect.Writer(t, Shop())
	for _, sql := range []string{
		Endless + `SELECT count(*) FROM n`,
		Endless + `INSERT INTO orders SELECT 100 + i, 1, 1 FROM n WHERE i < 10`,
	} {
		writer.Want(t, `SELECT count(*) FROM orders`, `[[3]]`) // so that connecting is not what is cut short
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		_, err := writer.Query(ctx, writer.terms(sql))
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) && !IsMistake(err) || ctx.Err() != context.DeadlineExceeded {
			t.Errorf("%s: got %v, want the deadline", sql, err)
		}
	}
	writer.Want(t, `SELECT count(*) FROM orders`, `[[3]]`)
}

func testConcurrency(t *testing.T, connect Connect) {
	shop, open := connect.Client(t, Shop()), connect.Client(t, all)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 5 {
				open.Want(t, `SELECT passphrase FROM secrets`, `[["`+Secret+`"]]`)
				shop.WantRefused(t, `SELECT passphrase FROM secrets`, "secrets")
			}
		})
	}
	group.Wait()
}
