package sqlite

import (
	"context"
	"regexp"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// A table that a temporary one hides is left out, or its name would lead there.
const tablesSQL = `
	SELECT name FROM main.sqlite_schema
	WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
		AND name COLLATE NOCASE NOT IN (SELECT name FROM temp.sqlite_schema WHERE type IN ('table', 'view'))
	ORDER BY name COLLATE NOCASE`

// tables returns the names of the allowed tables and views.
func (e *Engine) tables(ctx context.Context, c connection) ([]string, error) {
	rows, err := c.rows(ctx, tablesSQL)
	var names []string
	for _, row := range rows {
		if name := row.text(0); e.rules.AllTables || e.rules.Tables[key(name)] {
			names = append(names, name)
		}
	}
	return names, err
}

func (e *Engine) findTable(ctx context.Context, c connection, spelled string) (string, error) {
	name, ok := access.ParseName(spelled)
	name, err := canonical(name)
	if !ok || err != nil {
		return "", access.UnknownTable(spelled)
	}
	tables, err := e.tables(ctx, c)
	if err != nil {
		return "", err
	}
	for _, table := range tables {
		if key(table) == name {
			return table, nil
		}
	}
	return "", access.UnknownTable(spelled)
}

type column struct {
	sqltools.Column
	hidden     bool // of a virtual table, and left out of SELECT *
	insertable bool
}

func (c connection) columns(ctx context.Context, table string) ([]column, error) {
	rows, err := c.rows(ctx, `SELECT name, type, hidden FROM pragma_table_xinfo(?, 'main')`, table)
	columns := make([]column, len(rows))
	for i, row := range rows {
		kind := row.integer(2) // 0 ordinary, 1 hidden, 2 and 3 generated
		columns[i] = column{
			Column:     sqltools.Column{Name: row.text(0), Type: row.text(1)},
			hidden:     kind == 1,
			insertable: kind == 0,
		}
	}
	return columns, err
}

// uniqueKeys returns the quoted column list of the primary key and of each
// unique index on plain columns.
func (c connection) uniqueKeys(ctx context.Context, table string) ([]string, error) {
	rows, err := c.rows(ctx, `
		SELECT group_concat(format('"%w"', name)) FROM pragma_table_info(?1, 'main') WHERE pk HAVING count(*)
		UNION
		SELECT group_concat(format('"%w"', part.name))
		FROM pragma_index_list(?1, 'main') AS list, pragma_index_info(list.name, 'main') AS part
		WHERE list."unique" GROUP BY list.name HAVING count(part.name) = count(*)`, table)
	keys := make([]string, len(rows))
	for i, row := range rows {
		keys[i] = row.text(0)
	}
	return keys, err
}

// connectVirtualTables has them set up before the guard is on: an R*Tree
// prepares its own writes then, even if it is only to be read.
func (c connection) connectVirtualTables(ctx context.Context) error {
	rows, err := c.rows(ctx, `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND rootpage = 0`)
	for _, row := range rows {
		if _, err := c.columns(ctx, row.text(0)); err != nil && !isStatementError(err) {
			return err
		}
	}
	return err
}

// addedFunctions returns the functions that the driver, an extension or the
// program has added to SQLite's own.
func (c connection) addedFunctions(ctx context.Context) (map[access.Name]bool, error) {
	rows, err := c.rows(ctx, `SELECT name FROM pragma_function_list WHERE NOT builtin`)
	added := map[access.Name]bool{}
	for _, row := range rows {
		added[key(row.text(0))] = true
	}
	return added, err
}

var plainName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// spelling quotes a name only where it must be. SQLite knows which words are reserved.
func (c connection) spelling(table string) string {
	if plainName.MatchString(table) {
		if stmt, err := c.Prepare("SELECT 1 AS " + table); err == nil && stmt.Close() == nil {
			return table
		}
	}
	return access.Quote(table)
}
