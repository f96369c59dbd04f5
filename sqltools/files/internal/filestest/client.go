// Package filestest holds what the tests of the engine, its formats and its
// stores have in common.
package filestest

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

// A Client sends statements to an engine and judges the answers.
type Client struct {
	*files.Engine
	AllowWrites bool
}

// Open returns a read-only client with the default limits.
func Open(t testing.TB, sources ...files.Source) Client {
	t.Helper()
	return OpenWith(t, files.Options{}, sources...)
}

// OpenWith returns a read-only client. Unless told where, its cache is its own.
func OpenWith(t testing.TB, options files.Options, sources ...files.Source) Client {
	t.Helper()
	if options.CacheDir == "" {
		options.CacheDir = t.TempDir()
	}
	engine, err := files.New(options, sources...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := engine.Close(); err != nil {
			t.Error(err)
		}
	})
	return Client{Engine: engine}
}

// Writer returns a client of the same engine that may write.
func (c Client) Writer() Client { return Client{Engine: c.Engine, AllowWrites: true} }

// Send runs a statement on the terms that the tools set by default.
func (c Client) Send(ctx context.Context, sql string) (*sqltools.Result, error) {
	return c.Query(ctx, sqltools.Query{SQL: sql, AllowWrites: c.AllowWrites, MaxRows: 51, MaxBytes: 64 << 10})
}

// Want fails the test unless the statement returns these rows.
func (c Client) Want(t testing.TB, sql, rows string) *sqltools.Result {
	t.Helper()
	result, err := c.Send(t.Context(), sql)
	if err != nil {
		t.Errorf("%s: %v", sql, err)
		return &sqltools.Result{}
	}
	if got := Rows(result); got != rows {
		t.Errorf("%s\n got %s\nwant %s", sql, got, rows)
	}
	return result
}

// WantColumns fails the test unless the table is as in "id BIGINT, name VARCHAR".
func (c Client) WantColumns(t testing.TB, table, want string) {
	t.Helper()
	columns, err := c.Columns(t.Context(), table)
	spelled := make([]string, len(columns))
	for i, column := range columns {
		spelled[i] = column.Name + " " + column.Type
	}
	if got := strings.Join(spelled, ", "); err != nil || got != want {
		t.Errorf("columns of %s: %v\n got %s\nwant %s", table, err, got, want)
	}
}

// WantMistake fails the test unless the statement goes back to the model with
// an error that mentions reason.
func (c Client) WantMistake(t testing.TB, sql, reason string) {
	t.Helper()
	_, err := c.Send(t.Context(), sql)
	sqltest.WantMistake(t, sql, err, reason)
}

// WantFatal fails the test unless the statement stops the run with an error
// that mentions reason.
func (c Client) WantFatal(t testing.TB, sql, reason string) {
	t.Helper()
	_, err := c.Send(t.Context(), sql)
	if err == nil || sqltest.IsMistake(err) || !strings.Contains(err.Error(), reason) {
		t.Errorf("%s\n got %T %v\nwant the run to stop with %q", sql, err, err, reason)
	}
}

// Rows returns a result's rows as JSON.
func Rows(result *sqltools.Result) string {
	rows := make([]json.RawMessage, len(result.Rows))
	for i, row := range result.Rows {
		rows[i] = jsonvalue.List(row)
	}
	return string(jsonvalue.List(rows))
}
