// Package sqlite runs the SQL tools on SQLite, through a database/sql pool that
// was opened with the driver of github.com/mattn/go-sqlite3. Importing this
// package registers that driver as "sqlite3".
//
// SQLite's own authorizer decides what a statement may do, and the connection
// is query_only unless writes are allowed.
//
// SQLite runs inside the program, and only a limit on the whole process bounds
// its memory. A short statement can exhaust that memory, so set the limit once
// with PRAGMA hard_heap_limit, as the example does.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// An Engine is a [sqltools.Engine] and a [sqltools.Checker] for the main
// database of a pool.
type Engine struct {
	db    *sql.DB
	rules access.Rules
}

// New returns an engine that reaches what allowed names. It does not connect,
// and the pool stays the caller's to use and to close. The engine replaces the
// authorizer of a connection that it borrows, and leaves it with none.
func New(db *sql.DB, allowed sqltools.Access) (*Engine, error) {
	if db == nil {
		return nil, errors.New("sqlite: the database is nil")
	}
	if _, ok := db.Driver().(*sqlite3.SQLiteDriver); !ok {
		return nil, fmt.Errorf("sqlite: the database's driver is %T: open it with github.com/mattn/go-sqlite3", db.Driver())
	}
	rules, err := access.Parse(allowed, canonical)
	if err != nil {
		return nil, fmt.Errorf("sqlite: %w", err)
	}
	return &Engine{db: db, rules: rules}, nil
}

// canonical ignores case, as SQLite does even between quotes.
func canonical(name access.Name) (access.Name, error) {
	if schema := access.Fold(name.Schema); schema != "" && schema != "main" {
		return name, fmt.Errorf("%s is not in the schema main, the only one supported: put a name that holds a dot in double quotes", name)
	}
	return key(name.Object), nil
}

func key(name string) access.Name { return access.Name{Object: access.Fold(name)} }

// Dialect returns "SQLite".
func (e *Engine) Dialect() string { return "SQLite" }

// Tables lists the allowed tables and views.
func (e *Engine) Tables(ctx context.Context) (names []string, err error) {
	err = e.borrow(ctx, func(c connection) error {
		tables, err := e.tables(ctx, c)
		for _, table := range tables {
			names = append(names, c.spelling(table))
		}
		return err
	})
	return names, err
}

// Columns describes an allowed table or view.
func (e *Engine) Columns(ctx context.Context, table string) (columns []sqltools.Column, err error) {
	err = e.borrow(ctx, func(c connection) error {
		name, err := e.findTable(ctx, c, table)
		if err != nil {
			return err
		}
		all, err := c.columns(ctx, name)
		for _, column := range all {
			if !column.hidden {
				columns = append(columns, column.Column)
			}
		}
		return err
	})
	return columns, err
}

// Check compiles the statement and does not run it.
func (e *Engine) Check(ctx context.Context, query sqltools.Query) error {
	return e.borrow(ctx, func(c connection) error {
		text, guard, err := e.admit(ctx, c, query)
		if err != nil {
			return err
		}
		return guard.check(c, text)
	})
}

// Query runs one statement. A write that fails changes nothing.
func (e *Engine) Query(ctx context.Context, query sqltools.Query) (result *sqltools.Result, err error) {
	err = e.borrow(ctx, func(c connection) error {
		text, guard, err := e.admit(ctx, c, query)
		if err != nil {
			return err
		}
		return c.transact(ctx, query.AllowWrites, func() error {
			result, err = run(ctx, c, guard, text, query)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// admit returns the text of the one statement, if it names only allowed tables,
// and the guard under which to compile it.
func (e *Engine) admit(ctx context.Context, c connection, query sqltools.Query) (string, guard, error) {
	text, err := oneStatement(query)
	if err != nil {
		return "", guard{}, err
	}
	if err := c.connectVirtualTables(ctx); err != nil {
		return "", guard{}, err
	}
	added, err := c.addedFunctions(ctx)
	if err != nil {
		return "", guard{}, err
	}
	guard := guard{allowWrites: query.AllowWrites, added: added, allowedFunctions: e.rules.Functions}
	if !e.rules.AllTables {
		if err := e.rehearse(ctx, c, guard, text); err != nil {
			return "", guard, err
		}
	}
	if strict := strictQuotes(text); strict != text {
		err = guard.check(c, strict)
	}
	return text, guard, err
}
