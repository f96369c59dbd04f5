package sqlite

import (
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// actionRecursive is SQLITE_RECURSIVE, which the driver does not export.
const actionRecursive = 33

// maxDepth is half of SQLite's own limit on an expression, which can overflow a
// thread's stack of 512 KiB.
const maxDepth = 500

// searchFunctions come with full-text search, and read only the row at hand.
var searchFunctions = []string{"bm25", "highlight", "match", "matchinfo", "offsets", "snippet"}

// A guard is the authorizer that SQLite consults for each thing a statement does.
type guard struct {
	allowWrites      bool
	added            map[access.Name]bool // the functions that are not SQLite's own
	allowedFunctions map[access.Name]bool

	// checkRead judges each table that is read. If it is nil, any may be.
	checkRead func(table, column string) error
}

// compile calls use with the compiled statement. The guard stays on meanwhile,
// because SQLite also compiles while it runs: after a change of schema, and
// inside virtual tables.
func (g guard) compile(c connection, text string, use func(*sqlite3.SQLiteStmt) error) (err error) {
	defer c.lowerLimit(sqlite3.SQLITE_LIMIT_EXPR_DEPTH, maxDepth)()

	var refusal error
	c.RegisterAuthorizer(func(action int, first, second, _ string) int {
		if err := g.authorize(action, first, second); err != nil {
			refusal = err
			return sqlite3.SQLITE_DENY
		}
		return sqlite3.SQLITE_OK
	})
	defer c.RegisterAuthorizer(nil)
	defer func() {
		if err != nil && refusal != nil {
			err = refusal // SQLite says only "not authorized"
		}
	}()

	stmt, err := c.Prepare(text)
	if isStatementError(err) {
		return sqltools.Mistakef("%w (list_tables and get_schema show the names you can use; text goes in single quotes)", err)
	} else if err != nil {
		return err
	}
	defer stmt.Close()
	if stmt.NumInput() > 0 {
		return access.ErrParameter
	}
	return use(stmt.(*sqlite3.SQLiteStmt))
}

func (g guard) check(c connection, text string) error {
	return g.compile(c, text, func(*sqlite3.SQLiteStmt) error { return nil })
}

func (g guard) authorize(action int, first, second string) error {
	switch action {
	case sqlite3.SQLITE_SELECT, actionRecursive:
		return nil
	case sqlite3.SQLITE_READ:
		if g.checkRead != nil {
			return g.checkRead(first, second)
		}
		return nil
	case sqlite3.SQLITE_FUNCTION:
		if !g.mayCall(key(second)) {
			return access.UnknownFunction(second)
		}
		return nil
	case sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE:
		if g.allowWrites && !strings.HasPrefix(access.Fold(first), "sqlite_") {
			return nil
		}
	case sqlite3.SQLITE_PRAGMA:
		if second == "" && (first == "data_version" || first == "page_size") { // full-text search asks
			return nil
		}
		return sqltools.Mistakef("pragmas are not allowed: call list_tables or get_schema")
	}
	return access.WrongKind(g.allowWrites)
}

func (g guard) mayCall(function access.Name) bool {
	builtIn := !g.added[function] && function.Object != "load_extension"
	return builtIn || g.allowedFunctions[function] || slices.Contains(searchFunctions, function.Object)
}
