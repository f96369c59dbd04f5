package postgres

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// outages are the SQLSTATE codes and classes that no other statement would avoid.
var outages = []string{
	"08",    // connection exception, here of a foreign server
	"28",    // invalid authorization
	"53100", // disk full
	"58",    // system error
	"XX001", // data corrupted
	"XX002", // index corrupted
}

// classify marks the errors that the model can correct.
func classify(err error) error {
	if _, known := errors.AsType[*sqltools.Mistake](err); known || err == nil {
		return err
	}
	if _, ok := errors.AsType[*pgproto3.ExceededMaxBodyLenErr](err); ok {
		return access.ErrTooLarge
	}
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || isOutage(refusal) {
		return fmt.Errorf("postgres: %w", err)
	}
	// Detail is left out: it can quote rows of tables that are not allowed.
	if refusal.Hint == "" {
		return &sqltools.Mistake{Err: refusal}
	}
	return sqltools.Mistakef("%w. %s", refusal, refusal.Hint)
}

func isOutage(err *pgconn.PgError) bool {
	for _, prefix := range outages {
		if strings.HasPrefix(err.Code, prefix) {
			return true
		}
	}
	return err.SeverityUnlocalized != "ERROR" // FATAL and PANIC end the connection
}
