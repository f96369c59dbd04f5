// Package sql declares the SQL tools as the model sees them, and holds the
// toolset that hookgen generates from that declaration.
package sql

import (
	"context"
	"encoding/json"
)

//go:generate go tool hookgen

// A Hook answers the tools. Its results are JSON that already fits the limits.
type Hook interface {
	// ListTables lists the tables that SQL can use, and names the SQL dialect.
	ListTables(ctx context.Context, args ListTablesArgs) (json.RawMessage, error)

	// GetSchema returns the names and types of a table's columns.
	GetSchema(ctx context.Context, args GetSchemaArgs) (json.RawMessage, error)

	// Query runs one SQL statement and returns its first rows. Filter, join and
	// aggregate in SQL instead of reading many rows.
	Query(ctx context.Context, args QueryArgs) (json.RawMessage, error)

	// CheckQuery reports whether one SQL statement is valid and allowed, without
	// running it.
	CheckQuery(ctx context.Context, args QueryArgs) (json.RawMessage, error)
}

// ListTablesArgs are the arguments of list_tables.
type ListTablesArgs struct {
	// Only tables whose name contains this text, in any case.
	NameContains string `json:"name_contains,omitempty"`
}

// GetSchemaArgs are the arguments of get_schema.
type GetSchemaArgs struct {
	// The table, as list_tables spells it.
	TableName string `json:"table_name"`

	// Only columns whose name contains this text, in any case.
	NameContains string `json:"name_contains,omitempty"`
}

// QueryArgs are the arguments of query and check_query.
type QueryArgs struct {
	// One SQL statement.
	SQL string `json:"sql"`
}
