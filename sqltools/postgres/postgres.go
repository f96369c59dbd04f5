// Package postgres runs the SQL tools on PostgreSQL, through a pgx pool.
//
// A statement is read by PostgreSQL's own parser, the names in it are looked up
// in the server's catalog, and it runs in a transaction of its own that is
// read-only unless writes are allowed. A role with the least privilege is still
// the real boundary: connect as one.
package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// An Engine is a [sqltools.Engine] and a [sqltools.Checker] for one database.
type Engine struct {
	pool  *pgxpool.Pool
	rules access.Rules
}

// New returns an engine that reaches what allowed names. It does not connect,
// and the pool stays the caller's to use and to close.
func New(pool *pgxpool.Pool, allowed sqltools.Access) (*Engine, error) {
	if pool == nil {
		return nil, errors.New("postgres: the pool is nil")
	}
	rules, err := access.Parse(allowed, func(name access.Name) (access.Name, error) { return name, nil })
	if err != nil {
		return nil, fmt.Errorf("postgres: %w", err)
	}
	return &Engine{pool: pool, rules: rules}, nil
}

// Dialect returns "PostgreSQL".
func (e *Engine) Dialect() string { return "PostgreSQL" }

// Tables lists the allowed tables and views that the role can read.
func (e *Engine) Tables(ctx context.Context) (names []string, err error) {
	err = e.transact(ctx, pgx.ReadOnly, func(tx pgx.Tx) error {
		names, err = e.listTables(ctx, tx)
		return err
	})
	return names, err
}

// Columns describes an allowed table or view.
func (e *Engine) Columns(ctx context.Context, table string) (columns []sqltools.Column, err error) {
	name, ok := access.ParseName(table)
	if !ok {
		return nil, access.UnknownTable(table)
	}
	err = e.transact(ctx, pgx.ReadOnly, func(tx pgx.Tx) error {
		tables, err := e.findTables(ctx, tx, []access.Name{name})
		if err != nil {
			return err
		}
		columns, err = tables[0].columns(ctx, tx)
		return err
	})
	return columns, err
}

// Check has the server analyse the statement, but neither plan nor run it.
func (e *Engine) Check(ctx context.Context, query sqltools.Query) error {
	stmt, err := parse(query)
	if err != nil {
		return err
	}
	return e.transact(ctx, pgx.ReadOnly, func(tx pgx.Tx) error {
		_, err := e.admit(ctx, tx, stmt)
		return err
	})
}

// Query runs one statement in a transaction of its own.
func (e *Engine) Query(ctx context.Context, query sqltools.Query) (result *sqltools.Result, err error) {
	stmt, err := parse(query)
	if err != nil {
		return nil, err
	}
	mode := pgx.ReadOnly
	if query.AllowWrites {
		mode = pgx.ReadWrite
	}
	err = e.transact(ctx, mode, func(tx pgx.Tx) error {
		fields, err := e.admit(ctx, tx, stmt)
		if err != nil {
			return err
		}
		result, err = run(ctx, tx, stmt, fields, query)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}
