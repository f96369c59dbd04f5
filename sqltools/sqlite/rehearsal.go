package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// rehearse compiles a statement in an empty database that has a stand-in for
// each allowed table, and no other table. The authorizer alone would not do on
// the real one. It is not asked about the columns of a JOIN's USING, it cannot
// tell the model's reads from those of an allowed view, and errors would show
// which hidden tables and columns exist.
func (e *Engine) rehearse(ctx context.Context, c connection, guard guard, text string) error {
	tables, err := e.tables(ctx, c)
	if err != nil {
		return err
	}
	opened, err := new(sqlite3.SQLiteDriver).Open(":memory:")
	if err != nil {
		return err
	}
	defer opened.Close()
	stage := connection{opened.(*sqlite3.SQLiteConn)}

	if err := setStage(ctx, stage, c, mentioned(tables, text)); err != nil {
		return err
	}
	for function := range guard.added {
		if err := stage.RegisterFunc(function.Object, func(...any) bool { return false }, false); err != nil {
			return err
		}
	}

	guard.checkRead = func(table, _ string) error {
		if name := access.Fold(table); strings.HasPrefix(name, "sqlite_") || strings.HasPrefix(name, "pragma_") {
			return access.UnknownTable(table)
		}
		return nil
	}
	if err := guard.check(stage, text); err != nil {
		return err
	}
	return refuseCatalog(ctx, stage, text)
}

// mentioned spares the stand-ins that the text cannot name. It is no check: a
// table that it drops is only unknown. A quote in a name may be spelled doubled.
func mentioned(tables []string, text string) []string {
	text = access.Fold(text)
	return slices.DeleteFunc(tables, func(table string) bool {
		return !strings.Contains(text, access.Fold(table)) && !strings.ContainsAny(table, "\"'`")
	})
}

// setStage creates the stand-ins.
func setStage(ctx context.Context, stage, c connection, tables []string) error {
	for _, table := range tables {
		columns, err := c.columns(ctx, table)
		if isStatementError(err) {
			continue // a view over a dropped table, say: it must not block the others
		} else if err != nil {
			return err
		}
		keys, err := c.uniqueKeys(ctx, table)
		if err != nil {
			return err
		}
		var parts []string
		for _, column := range columns {
			part := access.Quote(column.Name)
			if !column.insertable {
				part += " AS (NULL)"
			}
			parts = append(parts, part)
		}
		for _, key := range keys { // ON CONFLICT names them
			parts = append(parts, "UNIQUE ("+key+")")
		}
		if _, err := stage.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", access.Quote(table), strings.Join(parts, ", ")), nil); err != nil {
			return err
		}
	}
	return maskBuiltInTables(ctx, stage, c)
}

// maskBuiltInTables breaks the names that exist in every database, and so on
// the stage, but lead somewhere hidden in the real one: dbstat, in builds that
// have it, and a table that took the name of json_each or the like.
func maskBuiltInTables(ctx context.Context, stage, c connection) error {
	rows, err := c.rows(ctx, `
		SELECT 'dbstat' UNION SELECT name FROM pragma_table_list
		WHERE name LIKE 'json%' OR name LIKE 'fts%' OR name LIKE 'pragma%'`)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if _, err := stage.Exec(fmt.Sprintf(`CREATE VIEW IF NOT EXISTS %s AS SELECT * FROM ""`, access.Quote(row.text(0))), nil); err != nil {
			return err
		}
	}
	return nil
}

// refuseCatalog looks in the compiled program for a cursor on page 1, the root
// of sqlite_schema: the one table that no database can be without.
func refuseCatalog(ctx context.Context, stage connection, text string) error {
	program, err := stage.rows(ctx, "EXPLAIN "+text)
	for _, instruction := range program {
		if opcode, page := instruction.text(1), instruction.integer(3); opcode == "OpenRead" && page == 1 {
			return access.UnknownTable("sqlite_schema")
		}
	}
	return err
}
