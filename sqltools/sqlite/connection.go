package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"

	"github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// A connection is used below database/sql, which does not reach the authorizer.
type connection struct {
	*sqlite3.SQLiteConn
}

// borrow calls work with one of the pool's connections.
func (e *Engine) borrow(ctx context.Context, work func(connection) error) error {
	conn, err := e.db.Conn(ctx)
	if err != nil {
		return access.Unreachable("sqlite", err)
	}
	defer conn.Close()
	return classify(conn.Raw(func(raw any) error {
		return work(connection{raw.(*sqlite3.SQLiteConn)}) // New checked the driver
	}))
}

// transact calls work so that it changes nothing, or else all or nothing.
func (c connection) transact(ctx context.Context, allowWrites bool, work func() error) error {
	if !allowWrites {
		return c.queryOnly(ctx, work)
	}
	if _, err := c.Exec("BEGIN", nil); err != nil {
		return err
	}
	err := work()
	if err == nil {
		_, err = c.Exec("COMMIT", nil)
	}
	if c.AutoCommit() { // committed, or rolled back by the failure itself
		return err
	}
	return c.restore("ROLLBACK", err)
}

func (c connection) queryOnly(ctx context.Context, work func() error) error {
	before, err := c.rows(ctx, "PRAGMA query_only")
	if err != nil {
		return err
	}
	if _, err := c.Exec("PRAGMA query_only = 1", nil); err != nil {
		return err
	}
	return c.restore(fmt.Sprintf("PRAGMA query_only = %d", before[0].integer(0)), work())
}

// restore puts the connection back as it was, or has the pool discard it.
func (c connection) restore(sql string, outcome error) error {
	if _, err := c.Exec(sql, nil); err != nil {
		return fmt.Errorf("%w: %s: %s", driver.ErrBadConn, sql, err.Error())
	}
	return outcome
}

// lowerLimit holds one of SQLite's limits to at most value, until undo is called.
func (c connection) lowerLimit(limit, value int) (undo func()) {
	before := c.SetLimit(limit, min(value, c.GetLimit(limit)))
	return func() { c.SetLimit(limit, before) }
}

// A row answers one of this package's own queries.
type row []driver.Value

func (r row) text(i int) string {
	text, _ := r[i].(string)
	return text
}

func (r row) integer(i int) int64 {
	n, _ := r[i].(int64)
	return n
}

func (c connection) rows(ctx context.Context, sql string, args ...string) ([]row, error) {
	values := make([]driver.NamedValue, len(args))
	for i, arg := range args {
		values[i] = driver.NamedValue{Ordinal: i + 1, Value: arg}
	}
	stmt, err := c.Prepare(sql) // unlike QueryContext, it never runs a second statement
	if err != nil {
		return nil, err
	}
	defer stmt.Close()
	cursor, err := stmt.(*sqlite3.SQLiteStmt).QueryContext(ctx, values)
	if err != nil {
		return nil, err
	}
	defer cursor.Close()
	var rows []row
	for {
		next := make(row, len(cursor.Columns()))
		if err := cursor.Next(next); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		rows = append(rows, next)
	}
}

func isStatementError(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code == sqlite3.ErrError
}

// classify marks the errors that the model can correct.
func classify(err error) error {
	if _, known := errors.AsType[*sqltools.Mistake](err); known || err == nil {
		return err
	}
	failure, _ := errors.AsType[sqlite3.Error](err)
	switch failure.Code {
	case sqlite3.ErrTooBig:
		return access.ErrTooLarge
	case sqlite3.ErrNomem:
		return sqltools.Mistakef("%w: simplify the statement, or select fewer columns", err)
	case sqlite3.ErrError, sqlite3.ErrConstraint, sqlite3.ErrMismatch, sqlite3.ErrAuth, sqlite3.ErrReadonly:
		return &sqltools.Mistake{Err: err}
	case sqlite3.ErrBusy, sqlite3.ErrLocked:
		return sqltools.Mistakef("%w: try again", err)
	}
	return fmt.Errorf("sqlite: %w", err)
}
