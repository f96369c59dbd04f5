package postgres

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// A function is one overload of a name.
type function struct {
	object
	BuiltIn      bool
	Extension    bool
	Immutable    bool
	ReadsCatalog bool // it takes or returns one of the catalogTypes
	Unary        bool // x.f could call it
}

// Objects that initdb makes have OIDs below 16384, FirstNormalObjectId.
const functionsSQL = `
	SELECT n.nspname AS schema, p.proname AS name, n.nspname = ANY(pg_catalog.current_schemas(true)) AS visible,
		p.oid < 16384 AND n.nspname = 'pg_catalog' AS built_in, p.provolatile = 'i' AS immutable,
		EXISTS (SELECT FROM pg_catalog.pg_depend d WHERE d.classid = p.tableoid AND d.objid = p.oid AND d.deptype = 'e') AS extension,
		(p.prorettype || p.proargtypes::oid[]) && ARRAY(` + catalogTypes + `) AS reads_catalog,
		p.pronargs >= 1 AND p.pronargs - p.pronargdefaults <= 1 AND p.proargtypes[0] <> 'pg_catalog.internal'::pg_catalog.regtype AS unary
	FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
	WHERE p.proname = ANY($1::name[])`

// harmless are the built-in functions that only compute a value although they
// are not immutable: they depend on the clock, chance, the time zone or the locale.
var harmless = strings.Fields(`
	age clock_timestamp date date_add date_part date_subtract date_trunc extract generate_series
	make_timestamptz now overlaps statement_timestamp time timeofday timestamp timestamptz timetz
	timezone to_char to_date to_number to_timestamp transaction_timestamp

	array_sample array_shuffle gen_random_uuid random random_normal uuidv4 uuidv7

	array_to_string concat concat_ws convert convert_from convert_to enum_first enum_last enum_range
	format length money numeric quote_literal quote_nullable xml xml_is_well_formed

	array_to_json row_to_json to_json to_jsonb
	json_agg json_agg_strict json_build_array json_build_object json_object_agg json_object_agg_strict
	json_object_agg_unique json_object_agg_unique_strict json_populate_record json_populate_recordset
	json_to_record json_to_recordset
	jsonb_agg jsonb_agg_strict jsonb_build_array jsonb_build_object jsonb_path_exists_tz
	jsonb_path_match_tz jsonb_path_query_array_tz jsonb_path_query_first_tz jsonb_path_query_tz
	jsonb_populate_record jsonb_populate_record_valid jsonb_populate_recordset jsonb_to_record jsonb_to_recordset

	json_to_tsvector jsonb_to_tsvector phraseto_tsquery plainto_tsquery to_tsquery to_tsvector
	ts_headline websearch_to_tsquery

	current_database current_schema pg_collation_for version`)

func (f function) computes() bool {
	pure := f.Immutable && f.Name != "satisfies_hash_partition" // which opens a table by its OID
	return f.BuiltIn && !f.ReadsCatalog && (pure || slices.Contains(harmless, f.Name))
}

func (e *Engine) checkFunctions(ctx context.Context, tx pgx.Tx, stmt *statement) error {
	found, err := lookUp[function](ctx, tx, functionsSQL, slices.Concat(stmt.functions, stmt.fields))
	if err != nil {
		return err
	}
	for _, name := range stmt.functions {
		if len(found[name]) == 0 || !e.mayCall(found[name]) {
			return access.UnknownFunction(name.String())
		}
	}
	for _, name := range stmt.fields {
		unary := slices.DeleteFunc(slices.Clone(found[name]), func(f function) bool { return !f.Unary })
		if !e.mayCall(unary) {
			return sqltools.Mistakef("%q after a dot could call a function that is not allowed: if it is a column, write it without its table", name)
		}
	}
	return nil
}

// mayCall holds only if the server may pick any of the overloads. An extension
// may extend a harmless built-in to its own types, as citext does max.
func (e *Engine) mayCall(overloads []function) bool {
	extendable := slices.ContainsFunc(overloads, function.computes)
	for _, f := range overloads {
		if allowed := f.computes() || f.Extension && extendable || f.in(e.rules.Functions); !allowed {
			return false
		}
	}
	return true
}
