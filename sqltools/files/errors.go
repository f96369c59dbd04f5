package files

import (
	"context"
	"errors"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// classify makes a [sqltools.Mistake] of an error that other SQL could avoid.
func (e *Engine) classify(ctx context.Context, err error) error {
	var (
		full     *cache.FullError
		source   *sourceError
		fromDuck *duckdb.Error
	)
	switch {
	case errors.As(err, &full) && errors.As(err, &source):
		return sqltools.Mistakef("table %q is too large: %w; of a Parquet table, select fewer columns", source.table, full)
	case !errors.As(err, &fromDuck):
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &source):
		return &sourceError{table: source.table, err: errors.New(duck.Message(err))}
	}
	switch fromDuck.Type {
	case duckdb.ErrorTypeIO, duckdb.ErrorTypePermission, duckdb.ErrorTypeFatal,
		duckdb.ErrorTypeConnection, duckdb.ErrorTypeNetwork, duckdb.ErrorTypeHTTP:
		return err
	case duckdb.ErrorTypeOutOfMemory:
		return sqltools.Mistakef("the statement needs more than the memory limit of %d bytes: filter or aggregate earlier, or select fewer columns", e.memoryBytes)
	}
	return sqltools.Mistakef("%s", e.withoutPaths(duck.Message(fromDuck)))
}

// withoutPaths writes a table's name in place of where its files are.
func (e *Engine) withoutPaths(message string) string {
	var pairs []string
	for _, t := range e.tables {
		pairs = append(pairs, e.cache.ShelfDir(t.shelf), t.name)
		if t.local != nil {
			pairs = append(pairs, t.local.path, t.name)
		}
	}
	return strings.NewReplacer(pairs...).Replace(message)
}
