package gate

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// A node is part of a parse tree. It is left untyped so that the walk reaches
// every member, also those that a later DuckDB adds.
type node map[string]any

func (n node) text(member string) string {
	text, _ := n[member].(string)
	return text
}

func (n node) child(member string) node {
	child, _ := n[member].(map[string]any)
	return child
}

func (n node) children(member string) []node {
	items, _ := n[member].([]any)
	children := make([]node, len(items))
	for i, item := range items {
		children[i], _ = item.(map[string]any)
	}
	return children
}

// path returns the parts of a table's or function's dotted name.
func (n node) path() []string {
	parts, _ := n.child("qualified_name")["path"].([]any)
	path := make([]string, len(parts))
	for i, part := range parts {
		path[i], _ = part.(string)
	}
	return path
}

func (n node) ctes() []node { return n.child("cte_map").children("map") }

// parse returns the tree of a SELECT.
func (c *checker) parse(ctx context.Context, text string) (node, error) {
	var serialized []byte
	query := `SELECT json_serialize_sql(` + duck.String(text) + `, skip_null := true, skip_empty := true)::VARCHAR`
	if err := c.conn.QueryRowContext(ctx, query).Scan(&serialized); err != nil {
		return nil, err
	}
	var parsed struct {
		ErrorType  string `json:"error_type"`
		Message    string `json:"error_message"`
		Statements []struct{ Node node }
	}
	if err := json.Unmarshal(serialized, &parsed); err != nil {
		return nil, sqltools.Mistakef("the statement cannot be checked, so simplify it: %w", err)
	}
	switch {
	case parsed.ErrorType == "not implemented":
		return nil, c.errNotAQuery()
	case parsed.ErrorType != "":
		return nil, sqltools.Mistakef("%s", parsed.Message)
	case len(parsed.Statements) != 1:
		return nil, errSeveralStatements
	}
	return parsed.Statements[0].Node, nil
}

func (c *checker) errNotAQuery() error {
	allowed := "a SELECT, DESCRIBE or SUMMARIZE"
	if c.scope.AllowWrites {
		allowed = "a SELECT, DESCRIBE, SUMMARIZE, CREATE TABLE, CREATE VIEW, INSERT, UPDATE, DELETE or DROP"
	}
	return sqltools.Mistakef("this kind of statement is refused: send %s (a PIVOT must list its values, as in ON year IN (2023, 2024))", allowed)
}

// names collects the names in a tree while it refuses what is not allowed.
type names struct {
	tables [][]string
	ctes   []string
}

func (found *names) visit(value any) error {
	var children []any
	switch value := value.(type) {
	case []any:
		children = value
	case map[string]any:
		return found.visit(node(value))
	case node:
		if err := found.inspect(value); err != nil {
			return err
		}
		for _, member := range slices.Sorted(maps.Keys(value)) { // so that the same refusal comes first each time
			children = append(children, value[member])
		}
	}
	for _, child := range children {
		if err := found.visit(child); err != nil {
			return err
		}
	}
	return nil
}

func (found *names) inspect(n node) error {
	for _, cte := range n.ctes() {
		if err := checkNewName(cte.text("key")); err != nil {
			return err
		}
		found.ctes = append(found.ctes, cte.text("key"))
	}
	if n.text("class") != "" {
		return checkExpression(n)
	}
	switch kind := n.text("type"); kind {
	case "", "SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE",
		"EMPTY", "JOIN", "SUBQUERY", "EXPRESSION_LIST", "PIVOT",
		"DISTINCT_MODIFIER", "LIMIT_MODIFIER", "LIMIT_PERCENT_MODIFIER", "ORDER_MODIFIER",
		"ORDER_DEFAULT", "ASCENDING", "DESCENDING":
	case "BASE_TABLE":
		found.tables = append(found.tables, n.path())
	case "TABLE_FUNCTION":
		return checkTableFunction(n.child("function"))
	case "SHOW_REF":
		if n.child("query") == nil {
			return sqltools.Mistakef("SHOW is refused: use list_tables and get_schema")
		}
	default:
		return sqltools.Mistakef("%s is refused inside a query", strings.TrimSuffix(kind, "_QUERY_NODE"))
	}
	return nil
}

func checkExpression(n node) error {
	if n.text("class") == "PARAMETER" {
		return sqltools.Mistakef("the statement has a parameter: write the value into the SQL")
	}
	if name := n.text("function_name"); name != "" {
		return checkFunction(name, n.path())
	}
	return nil
}
