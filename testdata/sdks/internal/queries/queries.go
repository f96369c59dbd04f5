// Package queries is a client in the style that sqlc generates.
package queries

import (
	"context"
	"database/sql"
	"errors"
)

// DBTX is a database or a transaction.
type DBTX interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

// New takes the name that a toolset's constructor usually has.
func New(db DBTX) *Queries { return &Queries{db: db} }

// Queries holds one method for each query.
type Queries struct{ db DBTX }

// Schema makes the table.
const Schema = `CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT NOT NULL, bio TEXT, born TIMESTAMP, books INTEGER)`

// An Author is a row.
type Author struct {
	ID    int64          `json:"id"`
	Name  string         `json:"name"`
	Bio   sql.NullString `json:"bio"`
	Born  sql.NullTime   `json:"born"`
	Books sql.NullInt64  `json:"books"`
}

// CreateAuthorParams holds the columns to insert.
type CreateAuthorParams struct {
	Name  string         `json:"name"`
	Bio   sql.NullString `json:"bio"`
	Born  sql.NullTime   `json:"born"`
	Books sql.NullInt64  `json:"books"`
}

// CreateAuthor adds an author.
func (q *Queries) CreateAuthor(ctx context.Context, arg CreateAuthorParams) (sql.Result, error) {
	return q.db.ExecContext(ctx, `INSERT INTO authors (name, bio, born, books) VALUES (?, ?, ?, ?)`, arg.Name, arg.Bio, arg.Born, arg.Books)
}

// GetAuthor returns one author.
func (q *Queries) GetAuthor(ctx context.Context, id int64) (Author, error) {
	var a Author
	err := q.db.QueryRowContext(ctx, `SELECT * FROM authors WHERE id = ?`, id).Scan(&a.ID, &a.Name, &a.Bio, &a.Born, &a.Books)
	return a, err
}

// ListNames returns the names of the authors with a given biography, or with none.
func (q *Queries) ListNames(ctx context.Context, bio sql.NullString) ([]string, error) {
	rows, err := q.db.QueryContext(ctx, `SELECT name FROM authors WHERE bio IS ? ORDER BY name`, bio)
	if err != nil {
		return nil, err
	}
	var names []string
	for err == nil && rows.Next() {
		var name string
		err = rows.Scan(&name)
		names = append(names, name)
	}
	return names, errors.Join(err, rows.Err(), rows.Close())
}

// DeleteAuthor removes an author.
func (q *Queries) DeleteAuthor(ctx context.Context, id int64) error {
	_, err := q.db.ExecContext(ctx, `DELETE FROM authors WHERE id = ?`, id)
	return err
}

// Table takes no context and returns no error.
func (q *Queries) Table() string { return "authors" }
