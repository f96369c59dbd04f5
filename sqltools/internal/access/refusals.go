package access

import (
	"context"
	"errors"
	"fmt"

	"github.com/hookgen/hookgen/sqltools"
)

// Refusals of a statement as a whole.
var (
	ErrEmpty     = sqltools.Mistakef("there is no statement: send one, such as SELECT 1")
	ErrSeveral   = sqltools.Mistakef("there is more than one statement: send one statement a call")
	ErrReadOnly  = sqltools.Mistakef("the database is read-only here: send a SELECT")
	ErrParameter = sqltools.Mistakef("parameters are not supported: write the values into the statement")
	ErrTooLarge  = sqltools.Mistakef("a value or row is larger than %d MiB: select fewer columns, or a part with substr", MaxRowBytes>>20)
)

// Unreachable reports a failure to get a connection. It does not wrap a passed
// deadline, or a server that never answers would pass for a slow statement.
func Unreachable(engine string, err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s: no connection in time: %s", engine, err.Error())
	}
	return fmt.Errorf("%s: %w", engine, err)
}

// WrongKind refuses a statement that neither reads nor changes rows.
func WrongKind(allowWrites bool) error {
	if !allowWrites {
		return ErrReadOnly
	}
	return sqltools.Mistakef("this kind of statement is not allowed: send a SELECT, INSERT, UPDATE or DELETE")
}

// UnknownTable does not tell a table that is hidden from one that is missing.
func UnknownTable(name string) error {
	return sqltools.Mistakef("unknown table %q: call list_tables for the tables you can use, and spell them as it does", name)
}

// UnknownFunction refuses a function that is missing or not allowed.
func UnknownFunction(name string) error {
	return sqltools.Mistakef("function %q is unknown or not allowed: use built-in functions that only compute a value", name)
}
