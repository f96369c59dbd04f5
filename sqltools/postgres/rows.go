package postgres

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// run executes a statement that was admitted, and whose result has these fields.
func run(ctx context.Context, tx pgx.Tx, stmt *statement, fields []pgconn.FieldDescription, query sqltools.Query) (*sqltools.Result, error) {
	conn := tx.Conn().PgConn()
	result := &sqltools.Result{}
	if stmt.writes {
		result.RowsAffected = new(int64)
	}
	if stmt.writes && len(fields) == 0 {
		tag, err := conn.ExecParams(ctx, stmt.sql, nil, nil, nil, nil).Close()
		*result.RowsAffected = tag.RowsAffected()
		return result, err
	}

	for _, field := range fields {
		result.Columns = append(result.Columns, field.Name)
	}
	reader := conn.ExecParams(ctx, limited(stmt, fields, query.MaxRows), nil, nil, nil, nil)
	readErr := readRows(reader, fields, query.MaxBytes, result)
	if _, err := reader.Close(); err != nil {
		return nil, err
	}
	return result, readErr
}

// limited nests a statement in one that returns at most maxRows rows. With a
// LIMIT, unlike a cursor, the server can still run in parallel and sort only the
// top rows. It also spells the values as JSON, as only it can for every type. A
// write runs to its end regardless, and its count follows as a last column.
func limited(stmt *statement, fields []pgconn.FieldDescription, maxRows int) string {
	var aliases, values []string
	for i, field := range fields {
		alias := "c" + strconv.Itoa(i)
		aliases = append(aliases, alias)
		if field.DataTypeOID == pgtype.ByteaOID {
			values = append(values, alias)
		} else {
			values = append(values, "pg_catalog.to_json("+alias+")")
		}
	}
	name := "result"
	if len(aliases) > 0 {
		name += "(" + strings.Join(aliases, ", ") + ")"
	}
	// The statement may end in a comment, so a line ends after it.
	if stmt.writes {
		return fmt.Sprintf("WITH %s AS (%s\n) SELECT %s, (SELECT pg_catalog.count(*) FROM result) FROM result LIMIT %d",
			name, stmt.sql, strings.Join(values, ", "), maxRows)
	}
	return fmt.Sprintf("SELECT %s FROM (%s\n) AS %s LIMIT %d", strings.Join(values, ", "), stmt.sql, name, maxRows)
}

func readRows(reader *pgconn.ResultReader, fields []pgconn.FieldDescription, maxBytes int, result *sqltools.Result) (err error) {
	for size := 0; size <= maxBytes && reader.NextRow(); {
		texts := reader.Values()
		row := make([]json.RawMessage, len(fields))
		for i, field := range fields {
			if row[i], err = value(field, texts[i]); err != nil {
				return sqltools.Mistakef("column %q cannot be returned as JSON (%w): cast it to text", field.Name, err)
			}
		}
		if result.RowsAffected != nil {
			if *result.RowsAffected, err = strconv.ParseInt(string(texts[len(fields)]), 10, 64); err != nil {
				return err
			}
		}
		result.Rows = append(result.Rows, row)
		size += jsonvalue.Size(row)
	}
	return nil
}

func value(field pgconn.FieldDescription, text []byte) (json.RawMessage, error) {
	switch {
	case text == nil:
		return jsonvalue.Null(), nil
	case field.DataTypeOID == pgtype.ByteaOID:
		data, err := hex.AppendDecode(nil, bytes.TrimPrefix(text, []byte(`\x`)))
		return jsonvalue.Bytes(data), err
	}
	return jsontext.AppendFormat(nil, text, jsontext.AllowDuplicateNames(true)) // compact; the type json keeps repeated names
}
