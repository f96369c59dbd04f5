package sqltools

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools/internal/sql"
)

// maxStatementBytes is far more than a model writes, and little for a parser.
const maxStatementBytes = 64 << 10

// A hook answers the tools from an engine, within the limits.
type hook struct {
	engine  Engine
	options Options
}

func (h hook) ListTables(ctx context.Context, args sql.ListTablesArgs) (json.RawMessage, error) {
	return h.call(ctx, func(ctx context.Context) (json.RawMessage, error) {
		tables, err := h.engine.Tables(ctx)
		if err != nil {
			return nil, err
		}
		tables = containing(args.NameContains, tables, func(table string) string { return table })
		return h.options.encodeTables(h.engine.Dialect(), tables)
	})
}

func (h hook) GetSchema(ctx context.Context, args sql.GetSchemaArgs) (json.RawMessage, error) {
	return h.call(ctx, func(ctx context.Context) (json.RawMessage, error) {
		columns, err := h.engine.Columns(ctx, args.TableName)
		if err != nil {
			return nil, err
		}
		return h.options.encodeSchema(containing(args.NameContains, columns, func(column Column) string { return column.Name }))
	})
}

func (h hook) Query(ctx context.Context, args sql.QueryArgs) (json.RawMessage, error) {
	return h.call(ctx, func(ctx context.Context) (json.RawMessage, error) {
		if err := checkText(args.SQL); err != nil {
			return nil, err
		}
		result, err := h.engine.Query(ctx, h.terms(args.SQL))
		if err != nil {
			return nil, err
		}
		return h.options.encodeRows(result)
	})
}

func (h hook) CheckQuery(ctx context.Context, args sql.QueryArgs) (json.RawMessage, error) {
	return h.call(ctx, func(ctx context.Context) (json.RawMessage, error) {
		err := checkText(args.SQL)
		if err == nil {
			err = h.engine.(Checker).Check(ctx, h.terms(args.SQL)) // no other engine has this tool
		}
		// To find a mistake is this tool's success, and uses up no retry. To be
		// interrupted says nothing of the statement.
		if mistake, ok := errors.AsType[*Mistake](err); err == nil || ok && ctx.Err() == nil {
			return h.options.encodeVerdict(mistake)
		}
		return nil, err
	})
}

// call runs a tool within the time limit, and decides whether its error goes
// back to the model or stops the run.
func (h hook) call(ctx context.Context, tool func(context.Context) (json.RawMessage, error)) (json.RawMessage, error) {
	limited, cancel := context.WithTimeout(ctx, h.options.Timeout)
	defer cancel()
	result, err := tool(limited)
	_, mistake := errors.AsType[*Mistake](err)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil && (mistake || errors.Is(err, context.DeadlineExceeded)):
		// Told of the deadline, the runtime adds that a write's outcome is unknown.
		return nil, Mistakef("the time limit of %s has passed: filter or aggregate, so that there is less to read (%w)", h.options.Timeout, limited.Err())
	case mistake:
		return nil, err
	}
	return nil, runtime.Fatal(err)
}

func (h hook) terms(text string) Query {
	text = strings.TrimPrefix(text, "\uFEFF") // of a statement that was kept in a file
	return Query{SQL: text, AllowWrites: h.options.AllowWrites, MaxRows: h.options.MaxRows + 1, MaxBytes: h.options.MaxResultBytes}
}

// checkText refuses what no engine should be handed.
func checkText(text string) error {
	switch {
	case len(text) > maxStatementBytes:
		return Mistakef("the statement is %d bytes long and the limit is %d: shorten it", len(text), maxStatementBytes)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0): // a parser in C would stop at the NUL
		return Mistakef("the statement holds a NUL or is not UTF-8: write such characters as escapes")
	}
	return nil
}

// containing returns the items whose name contains part, in any case.
func containing[T any](part string, items []T, name func(T) string) []T {
	part = strings.ToLower(part)
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		return !strings.Contains(strings.ToLower(name(item)), part)
	})
}
