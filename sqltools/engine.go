package sqltools

import (
	"context"
	"encoding/json"
	"fmt"
)

// An Engine runs SQL for the tools. It decides what SQL can reach; the tools
// shape, cut and time what it returns. Implement it to add a warehouse.
//
// An error that the model can correct must be a [*Mistake]; any other error
// stops the run. The time limit arrives as the context's deadline: an error that
// wraps [context.DeadlineExceeded] tells the model that its statement was too
// slow. State that belongs to one conversation is keyed by
// runtime.SessionID(ctx). An Engine must be safe for concurrent use.
type Engine interface {
	// Dialect names the SQL that the model should write, such as "SQLite".
	Dialect() string

	// Tables lists the tables and views within reach, as a query spells them.
	Tables(ctx context.Context) ([]string, error)

	// Columns describes one of those tables.
	Columns(ctx context.Context, table string) ([]Column, error)

	// Query runs one statement.
	Query(ctx context.Context, query Query) (*Result, error)
}

// A Checker is an [Engine] that can validate a statement without running it.
// Only its toolset has the check_query tool.
type Checker interface {
	Engine

	// Check returns the [*Mistake] that the statement would be refused with.
	Check(ctx context.Context, query Query) error
}

// A Column is one column of a table.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"` // as the engine spells it
}

// A Query is one untrusted statement and the terms on which it may run.
type Query struct {
	SQL string

	// AllowWrites is false if the statement must change nothing.
	AllowWrites bool

	// MaxRows is the most rows to fetch. It is one more than the model is
	// shown, which is how the tools know that there were more.
	MaxRows int

	// MaxBytes lets the engine stop early, after the row that takes the total
	// length of the values past it.
	MaxBytes int
}

// A Result is what a statement returned.
type Result struct {
	// Columns holds the names in order. They need not be distinct.
	Columns []string

	// Rows holds one compact JSON value for each column. Numbers keep every
	// digit that the engine has.
	Rows [][]json.RawMessage

	// RowsAffected is nil unless the statement inserts, updates or deletes.
	RowsAffected *int64
}

// A Mistake is an error that goes back to the model to correct: a refused
// statement, a syntax error, an unknown table or column.
type Mistake struct {
	Err error
}

// Mistakef returns a [*Mistake], formatted as by [fmt.Errorf].
func Mistakef(format string, args ...any) error {
	return &Mistake{Err: fmt.Errorf(format, args...)}
}

func (m *Mistake) Error() string { return m.Err.Error() }

func (m *Mistake) Unwrap() error { return m.Err }
