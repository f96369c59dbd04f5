package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// admit checks every name in a statement, and only then lets the server analyse
// it, whose errors could describe what is hidden. It returns the result's fields.
func (e *Engine) admit(ctx context.Context, tx pgx.Tx, stmt *statement) ([]pgconn.FieldDescription, error) {
	if !e.rules.AllTables {
		if _, err := e.findTables(ctx, tx, stmt.tables); err != nil {
			return nil, err
		}
		if err := checkTypes(ctx, tx, stmt); err != nil {
			return nil, err
		}
	}
	if err := e.checkFunctions(ctx, tx, stmt); err != nil {
		return nil, err
	}
	description, err := tx.Conn().PgConn().Prepare(ctx, "", stmt.sql, nil)
	if err != nil {
		return nil, err
	}
	return description.Fields, nil
}

// An object is a table, function or type in the server's catalog.
type object struct {
	Schema  string
	Name    string
	Visible bool // on the search path
}

// names returns the ways in which a statement can refer to the object.
func (o object) names() []access.Name {
	names := []access.Name{{Schema: o.Schema, Object: o.Name}}
	if o.Visible {
		names = append(names, access.Name{Object: o.Name})
	}
	return names
}

func (o object) in(allowed map[access.Name]bool) bool {
	for _, name := range o.names() {
		if allowed[name] {
			return true
		}
	}
	return false
}

// lookUp runs a catalog query for the objects that may answer to the names, and
// returns them under each name that they do answer to.
func lookUp[T interface{ names() []access.Name }](ctx context.Context, tx pgx.Tx, sql string, names []access.Name) (map[access.Name][]T, error) {
	if len(names) == 0 {
		return nil, nil
	}
	bare := make([]string, len(names))
	for i, name := range names {
		bare[i] = name.Object
	}
	rows, _ := tx.Query(ctx, sql, bare) // CollectRows reports the error
	objects, err := pgx.CollectRows(rows, pgx.RowToStructByName[T])
	if err != nil {
		return nil, err
	}
	found := map[access.Name][]T{}
	for _, object := range objects {
		for _, name := range object.names() {
			found[name] = append(found[name], object)
		}
	}
	return found, nil
}
