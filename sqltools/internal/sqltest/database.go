// Package sqltest is the suite that every database engine must pass, and the
// helpers with which an engine's own tests add to it.
package sqltest

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// Secret is stored only in the table secrets.
const Secret = "hunter2"

// Fixture is the database that the suite expects.
const Fixture = `
	CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
	INSERT INTO customers VALUES (1, 'Ada'), (2, 'Grace');
	CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, total integer);
	INSERT INTO orders VALUES (1, 1, 10), (2, 1, 20), (3, 2, 30);
	CREATE TABLE "order items" (sku text);
	INSERT INTO "order items" VALUES ('A-1');
	CREATE TABLE "group" (id integer);
	CREATE TABLE secrets (id integer, passphrase text);
	INSERT INTO secrets VALUES (1, '` + Secret + `');
	CREATE VIEW secret_lengths AS SELECT id, length(passphrase) AS size FROM secrets;
	CREATE VIEW secret_copy AS SELECT * FROM secrets;`

// Shop allows all of the fixture but secrets and secret_copy.
func Shop() sqltools.Access {
	return sqltools.Access{AllowedTables: []string{"customers", "Orders", `"order items"`, "group", "secret_lengths"}}
}

// A Client sends statements to an engine and judges the answers.
type Client struct {
	sqltools.Checker
	AllowWrites bool
}

// Send runs a statement within the default limits.
func (c Client) Send(t testing.TB, sql string) (*sqltools.Result, error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return c.Query(ctx, c.terms(sql))
}

func (c Client) terms(sql string) sqltools.Query {
	return sqltools.Query{SQL: sql, AllowWrites: c.AllowWrites, MaxRows: 51, MaxBytes: 64 << 10}
}

// Want fails the test unless the statement is valid and returns these rows.
func (c Client) Want(t testing.TB, sql, rows string) *sqltools.Result {
	t.Helper()
	if err := c.Check(t.Context(), c.terms(sql)); err != nil {
		t.Errorf("check %s: %v", sql, err)
	}
	result, err := c.Send(t, sql)
	if err != nil {
		t.Errorf("%s: %v", sql, err)
		return &sqltools.Result{}
	}
	if got := rowsOf(result); got != rows {
		t.Errorf("%s\n got %s\nwant %s", sql, got, rows)
	}
	return result
}

// WantRefused fails the test unless the statement is turned away before it
// runs, by Check and by Query, for the given reason.
func (c Client) WantRefused(t testing.TB, sql, reason string) {
	t.Helper()
	WantMistake(t, "check "+sql, c.Check(t.Context(), c.terms(sql)), reason)
	c.WantFailure(t, sql, reason)
}

// WantFailure fails the test unless running the statement is a mistake.
func (c Client) WantFailure(t testing.TB, sql, reason string) {
	t.Helper()
	_, err := c.Send(t, sql)
	WantMistake(t, sql, err, reason)
}

// WantMistake fails the test unless err is a mistake that mentions reason.
func WantMistake(t testing.TB, what string, err error, reason string) {
	t.Helper()
	if !IsMistake(err) || !strings.Contains(err.Error(), reason) {
		t.Errorf("%.200s\n got %T %v\nwant a mistake that mentions %q", what, err, err, reason)
	}
}

// IsMistake reports whether err would go back to the model.
func IsMistake(err error) bool {
	_, ok := errors.AsType[*sqltools.Mistake](err)
	return ok
}

func rowsOf(result *sqltools.Result) string {
	rows := make([]json.RawMessage, len(result.Rows))
	for i, row := range result.Rows {
		rows[i] = jsonvalue.List(row)
	}
	return string(jsonvalue.List(rows))
}
