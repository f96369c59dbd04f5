package postgres

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/hookgen/hookgen/sqltools"
)

// A dataType can read the catalog: a cast to regclass or its like spells the
// name of any object, and a table's row type shows its columns.
type dataType struct {
	object
	ReadsCatalog bool
	Composite    bool // x.f is never a cast to such a type
}

// catalogTypes selects the types whose values are spelled as the names of tables,
// roles and the like. Those that name a language for text search are harmless.
const catalogTypes = `
	SELECT oid FROM pg_catalog.pg_type WHERE typnamespace = 'pg_catalog'::pg_catalog.regnamespace
		AND typname ~ '^_?(aclitem|reg(?!config|dictionary))'`

const typesSQL = `
	SELECT n.nspname AS schema, t.typname AS name, pg_catalog.pg_type_is_visible(t.oid) AS visible,
		t.typrelid <> 0 AS composite,
		coalesce(c.relkind <> 'c', t.oid IN (` + catalogTypes + `)) AS reads_catalog
	FROM pg_catalog.pg_type t JOIN pg_catalog.pg_namespace n ON n.oid = t.typnamespace
		JOIN pg_catalog.pg_type item ON item.oid = coalesce(nullif(t.typelem, 0), t.oid)
		LEFT JOIN pg_catalog.pg_class c ON c.oid = item.typrelid
	WHERE t.typname = ANY($1::name[])`

func checkTypes(ctx context.Context, tx pgx.Tx, stmt *statement) error {
	found, err := lookUp[dataType](ctx, tx, typesSQL, slices.Concat(stmt.types, stmt.fields))
	if err != nil {
		return err
	}
	const refusal = "type %q is unknown or not allowed: cast to a data type, such as text"
	for _, name := range stmt.types {
		if types := found[name]; len(types) == 0 || types[0].ReadsCatalog {
			return sqltools.Mistakef(refusal, name)
		}
	}
	for _, name := range stmt.fields {
		if types := found[name]; len(types) > 0 && types[0].ReadsCatalog && !types[0].Composite {
			return sqltools.Mistakef(refusal, name)
		}
	}
	return nil
}
