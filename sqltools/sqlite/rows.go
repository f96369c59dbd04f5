package sqlite

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// run executes a statement that was admitted.
func run(ctx context.Context, c connection, guard guard, text string, query sqltools.Query) (result *sqltools.Result, err error) {
	defer c.lowerLimit(sqlite3.SQLITE_LIMIT_LENGTH, access.MaxRowBytes)()

	var writes bool
	err = guard.compile(c, text, func(stmt *sqlite3.SQLiteStmt) error {
		writes = !stmt.Readonly()
		// A write makes all its changes in the first step, so this completes it.
		cursor, err := stmt.QueryContext(ctx, nil)
		if err != nil {
			return err
		}
		result, err = readRows(cursor.(*sqlite3.SQLiteRows), query)
		return errors.Join(err, cursor.Close())
	})
	if err != nil || !writes {
		return result, err
	}
	changes, err := c.rows(ctx, "SELECT changes()")
	if err != nil {
		return nil, err
	}
	result.RowsAffected = new(changes[0].integer(0))
	return result, nil
}

func readRows(cursor *sqlite3.SQLiteRows, query sqltools.Query) (*sqltools.Result, error) {
	// The driver converts by declared type, and loses data: in a DATE column,
	// text that it cannot parse becomes the year 1. Without the types it returns
	// what is stored.
	clear(cursor.DeclTypes())

	result := &sqltools.Result{Columns: cursor.Columns()}
	stored := make([]driver.Value, len(result.Columns))
	for size := 0; len(result.Rows) < query.MaxRows && size <= query.MaxBytes; {
		if err := cursor.Next(stored); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		row, err := values(stored)
		if err != nil {
			return nil, err
		}
		result.Rows = append(result.Rows, row)
		size += jsonvalue.Size(row)
	}
	return result, nil
}

func values(stored []driver.Value) ([]json.RawMessage, error) {
	row := make([]json.RawMessage, len(stored))
	size := 0
	for i, value := range stored {
		switch value := value.(type) {
		case nil:
			row[i] = jsonvalue.Null()
		case int64:
			row[i] = jsonvalue.Int(value)
		case float64:
			row[i] = jsonvalue.Float(value, 64)
		case string:
			row[i] = jsonvalue.String(value)
		case []byte:
			row[i] = jsonvalue.Bytes(value)
		default:
			return nil, fmt.Errorf("the driver converted a value to %T", value)
		}
		if size += len(row[i]); size > access.MaxRowBytes {
			return nil, access.ErrTooLarge
		}
	}
	return row, nil
}
