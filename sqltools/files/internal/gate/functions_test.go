package gate

import (
	"database/sql"
	"slices"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// harmless are the functions that depend on more than their arguments, but show
// no path and change nothing that another statement sees.
var harmless = []string{
	"current_connection_id", "current_database", "current_date", "current_query_id", "current_schema", "current_schemas",
	"current_transaction_id", "error", "gen_random_uuid", "get_current_time", "get_current_timestamp", "in_search_path",
	"now", "random", "setseed", "stats", "today", "transaction_timestamp", "txid_current", "uuid", "uuidv4", "uuidv7", "vector_type",
}

// After an upgrade of DuckDB, this fails on what is new and must be judged.
func TestGateCoversTheCatalog(t *testing.T) {
	conn := connect(t)
	names := func(query string) []string {
		found, err := duck.Select(t.Context(), conn, query, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
		if err != nil || len(found) == 0 {
			t.Fatalf("%s: got %q, %v", query, found, err)
		}
		return found
	}

	for _, function := range names(`
		SELECT DISTINCT function_name FROM duckdb_functions()
		WHERE function_type = 'scalar' AND (has_side_effects OR stability <> 'CONSISTENT')
		OR function_type = 'macro' AND regexp_matches(macro_definition, 'duckdb_|pragma_|pg_catalog|information_schema|current_setting|query|sleep')`) {
		if checkFunction(function, nil) == nil && !slices.Contains(harmless, function) {
			t.Errorf("the function %s passes the gate", function)
		}
	}
	for _, view := range names(`SELECT view_name FROM duckdb_views() WHERE list_contains(current_schemas(true), schema_name)`) {
		if checkNewName(view) == nil {
			t.Errorf("a CTE may be named %s, and out of its scope that is a catalog view", view)
		}
	}
}
