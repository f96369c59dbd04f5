package sqltools

// Access says what SQL may reach in a database. Set AllowedTables or AllTables:
// a list that came out empty is an error, never "all".
//
// Names are spelled as in SQL: orders, sales.orders, "Order Items". One without
// a schema means what it would mean in a query.
type Access struct {
	// AllowedTables are the only tables and views that the model can list,
	// describe or name in a statement. A view may itself read other tables.
	AllowedTables []string

	// AllTables allows whatever the connection can read, the catalog included.
	AllTables bool

	// AllowedFunctions may be called besides the built-in functions that only
	// compute a value. They are trusted: what they read is not checked.
	AllowedFunctions []string
}
