// Package gate decides whether an untrusted statement may run, and finds the
// tables it names. It judges by DuckDB's own tokenizer and parser, and executes
// nothing of the statement.
package gate

import (
	"context"
	"database/sql"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/hookgen/hookgen/sqltools"
)

// The parser cannot be interrupted, and is quadratic in the depth of brackets.
const (
	maxBytes   = 64 << 10
	maxNesting = 64
)

// Kind is what a statement does.
type Kind int

// The kinds of statement that pass.
const (
	Select Kind = iota
	Change      // INSERT, UPDATE or DELETE
	CreateTable
	CreateView
	Drop
)

// A Statement has passed the gate.
type Statement struct {
	Kind Kind

	// SQL is what to run. Whatever it creates is temporary.
	SQL string

	// Tables holds the keys of the known tables that it names.
	Tables []string

	// Target is the table or view that it creates, changes or drops.
	Target string

	// KeepsExisting is true of CREATE … IF NOT EXISTS.
	KeepsExisting bool
}

// Scope is what a statement may reach.
type Scope struct {
	AllowWrites bool
	Sources     []string // may be read
	Scratch     []string // may be read, changed and dropped
}

// Key returns the form under which DuckDB compares names: it folds only ASCII.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, name)
}

// Check returns the statement in text, or a [sqltools.Mistake] that says why it
// may not run.
func Check(ctx context.Context, conn *sql.Conn, text string, scope Scope) (*Statement, error) {
	if len(text) > maxBytes {
		return nil, sqltools.Mistakef("the statement has %d bytes and the limit is %d: send a shorter one", len(text), maxBytes)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, sqltools.Mistakef("the statement holds a NUL or bytes that are not UTF-8: remove them")
	}
	tokens, err := tokenize(ctx, conn, text)
	if err != nil {
		return nil, err
	}
	c := &checker{conn: conn, scope: scope, text: text}
	if tokens, c.text, err = oneStatement(tokens, text); err != nil {
		return nil, err
	}
	switch verb := tokens.verb(); verb {
	case "create", "drop", "insert", "update", "delete":
		if !scope.AllowWrites {
			return nil, sqltools.Mistakef("%s is refused because the tables are read-only: send a SELECT", strings.ToUpper(verb))
		}
		return c.write(ctx, verb, tokens)
	}
	tables, err := c.query(ctx, c.text)
	if err != nil {
		return nil, err
	}
	return &Statement{Kind: Select, SQL: c.text, Tables: tables}, nil
}

type checker struct {
	conn  *sql.Conn
	scope Scope
	text  string
}

// query checks a SELECT and returns the keys of the tables it reads.
func (c *checker) query(ctx context.Context, text string) ([]string, error) {
	root, err := c.parse(ctx, text)
	if err != nil {
		return nil, err
	}
	return c.tables(root)
}

func (c *checker) tables(tree node) ([]string, error) {
	var found names
	if err := found.visit(tree); err != nil {
		return nil, err
	}
	var tables []string
	for _, path := range found.tables {
		name, ok := tableName(path)
		switch {
		case ok && (has(c.scope.Sources, name) || has(c.scope.Scratch, name)):
			tables = append(tables, Key(name))
		case len(path) != 1 || !has(found.ctes, name):
			return nil, UnknownTable(strings.Join(path, "."))
		}
	}
	return tables, nil
}

// UnknownTable is the mistake of naming what is not a table.
func UnknownTable(name string) error {
	return sqltools.Mistakef("unknown table %q: SQL can reach only the tables that list_tables names, and no path or URL", name)
}

// tableName returns t for the paths t and main.t.
func tableName(path []string) (string, bool) {
	if len(path) == 1 || len(path) == 2 && Key(path[0]) == "main" {
		return path[len(path)-1], true
	}
	return "", false
}

func has(names []string, name string) bool {
	for _, candidate := range names {
		if Key(candidate) == Key(name) {
			return true
		}
	}
	return false
}

var (
	plainName  = regexp.MustCompile(`^[\pL\pN_ ]+$`)
	systemName = regexp.MustCompile(`^(duckdb|pg|pragma|sqlite)_`)
)

// checkNewName refuses a name that DuckDB could take for a file or a catalog
// view. Wherever a CTE is out of scope, its name then finds nothing at all.
func checkNewName(name string) error {
	if !plainName.MatchString(name) || systemName.MatchString(Key(name)) {
		return sqltools.Mistakef("the name %q is refused: use letters, digits and underscores, and do not start with duckdb_, pg_, pragma_ or sqlite_", name)
	}
	return nil
}
