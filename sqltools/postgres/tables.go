package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// A table is anything that SELECT reads rows from, a view included.
type table struct {
	object
	OID      uint32
	Spelling string // quoted and qualified only where it must be
	Plumbing bool   // part of the catalog, or a partition of another table
}

const tablesSQL = `
	SELECT n.nspname AS schema, c.relname AS name, pg_catalog.pg_table_is_visible(c.oid) AS visible,
		c.oid, c.oid::pg_catalog.regclass::text AS spelling,
		c.relispartition OR n.nspname IN ('pg_catalog', 'information_schema') AS plumbing
	FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
	WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT pg_catalog.pg_is_other_temp_schema(n.oid)
		AND pg_catalog.has_schema_privilege(n.oid, 'USAGE')
		AND pg_catalog.has_any_column_privilege(c.oid, 'SELECT, INSERT, UPDATE')`

func (e *Engine) listTables(ctx context.Context, tx pgx.Tx) ([]string, error) {
	rows, _ := tx.Query(ctx, tablesSQL+` ORDER BY visible DESC, schema, name`) // CollectRows reports the error
	tables, err := pgx.CollectRows(rows, pgx.RowToStructByName[table])
	if err != nil {
		return nil, err
	}
	var names []string
	for _, table := range tables {
		if table.in(e.rules.Tables) || e.rules.AllTables && !table.Plumbing {
			names = append(names, table.Spelling)
		}
	}
	return names, nil
}

// findTables resolves names as the server would, and refuses any that is not allowed.
func (e *Engine) findTables(ctx context.Context, tx pgx.Tx, names []access.Name) ([]table, error) {
	found, err := lookUp[table](ctx, tx, tablesSQL+` AND c.relname = ANY($1::name[])`, names)
	if err != nil {
		return nil, err
	}
	tables := make([]table, len(names))
	for i, name := range names {
		if len(found[name]) == 0 || !e.rules.AllTables && !found[name][0].in(e.rules.Tables) {
			return nil, access.UnknownTable(name.String())
		}
		tables[i] = found[name][0]
	}
	return tables, nil
}

func (t table) columns(ctx context.Context, tx pgx.Tx) ([]sqltools.Column, error) {
	rows, _ := tx.Query(ctx, `
		SELECT attname, pg_catalog.format_type(atttypid, atttypmod) FROM pg_catalog.pg_attribute
		WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`, t.OID)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[sqltools.Column])
}
