// Package result reads the first rows of a SELECT as exact JSON.
//
// The driver's own Go values round the numbers in JSON and lack several types,
// so DuckDB writes each value as text, and this package spells it by its type.
package result

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// A Reader is a SELECT that is ready to run.
type Reader struct {
	// SQL is what Read runs.
	SQL string

	conn    *sql.Conn
	names   []string
	columns []column
}

// Prepare binds a SELECT, and limits it so that DuckDB builds at most maxRows.
func Prepare(conn *sql.Conn, query string, maxRows int) (*Reader, error) {
	r := &Reader{conn: conn}
	if err := conn.Raw(func(raw any) error { return r.describe(raw.(*duckdb.Conn), query) }); err != nil {
		return nil, err
	}
	list := make([]string, len(r.columns))
	for i, column := range r.columns {
		list[i] = column.asText(fmt.Sprintf("#%d", i+1))
	}
	// The function query takes its text as one SELECT, and allows no write in it.
	r.SQL = fmt.Sprintf("SELECT %s FROM (FROM query(%s) LIMIT %d)", strings.Join(list, ", "), duck.String(query), maxRows)
	return r, nil
}

// describe uses the driver's own Prepare, because that of database/sql executes
// all but the last of several statements.
func (r *Reader) describe(conn *duckdb.Conn, query string) error {
	prepared, err := conn.Prepare(query)
	if err != nil {
		return err
	}
	defer prepared.Close()
	statement := prepared.(*duckdb.Stmt)
	count, err := statement.ColumnCount()
	if err != nil {
		return err
	}
	for i := range count {
		name, err := statement.ColumnName(i)
		if err != nil {
			return err
		}
		info, _ := statement.ColumnTypeInfo(i) // nil for a type that the driver lacks
		r.names, r.columns = append(r.names, name), append(r.columns, column{info})
	}
	return nil
}

// Read runs the SELECT. It stops after the row that takes it past maxBytes.
func (r *Reader) Read(ctx context.Context, maxBytes int) (*sqltools.Result, error) {
	rows, err := r.conn.QueryContext(ctx, r.SQL)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	texts, targets := make([]sql.NullString, len(r.columns)), make([]any, len(r.columns))
	for i := range texts {
		targets[i] = &texts[i]
	}
	result := &sqltools.Result{Columns: r.names}
	for size := 0; size <= maxBytes && rows.Next(); {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		row := make([]json.RawMessage, len(texts))
		for i, text := range texts {
			if row[i], err = r.columns[i].spell(text); err != nil {
				return nil, sqltools.Mistakef("column %q cannot be written as JSON, so cast it to VARCHAR: %w", r.names[i], err)
			}
		}
		result.Rows = append(result.Rows, row)
		size += jsonvalue.Size(row)
	}
	return result, rows.Err()
}
