package gate

import (
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// tableFunctions make rows of their arguments alone.
var tableFunctions = []string{"generate_series", "json_each", "json_tree", "range", "unnest"}

// refusedFunctions are the scalar functions and macros that see or change the
// engine's own state, or feed its parser. A test holds this list against DuckDB's catalog.
var refusedFunctions = []string{
	"current_query", "current_setting", "getvariable", "json_serialize_plan", "index_key",
	"format_type", "get_block_size", "pg_get_constraintdef", "pg_get_viewdef",
	"duckdb_format_sql", "json_deserialize_sql", "json_serialize_sql", "combine", "finalize", "to_aggregate_state",
	"currval", "nextval", "setval", "sleep_ms", "pg_sleep", "write_log",
}

func checkTableFunction(call node) error {
	if name := call.text("function_name"); !slices.Contains(tableFunctions, Key(name)) {
		return sqltools.Mistakef("the table function %s is refused: read the tables that list_tables names, or use %s",
			name, strings.Join(tableFunctions, ", "))
	}
	return nil
}

func checkFunction(name string, path []string) error {
	if key := Key(name); slices.Contains(refusedFunctions, key) || strings.HasPrefix(key, "__") {
		return sqltools.Mistakef("the function %s is refused: it concerns the engine, not the data", name)
	}
	if len(path) > 1 && duck.Shadowed(Key(name)) {
		return sqltools.Mistakef("write %s(…) with nothing before its name", name)
	}
	return nil
}
