// Package duck opens a locked-down DuckDB and writes text into its SQL.
package duck

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
)

// Config is all that a database may use.
type Config struct {
	Files, Folders []string // absolute paths
	SpillDir       string
	MemoryBytes    int64
}

// spillFactor times the memory limit is how much may spill to disk.
const spillFactor = 4

// Open starts an in-memory database whose settings SQL cannot change. Closing
// one of its connections drops the connection's temporary tables.
func Open(ctx context.Context, config Config) (*sql.DB, error) {
	settings := url.Values{
		"autoinstall_known_extensions": {"false"},
		"autoload_known_extensions":    {"false"},
		"memory_limit":                 {fmt.Sprintf("%dB", config.MemoryBytes)},
		"max_temp_directory_size":      {fmt.Sprintf("%dB", spillFactor*config.MemoryBytes)},
		"temp_directory":               {config.SpillDir},
		// It would remember the holes of a partly fetched file.
		"enable_external_file_cache": {"false"},
		// One conversation's failure must not end the others, and there is no
		// database file to protect.
		"disable_database_invalidation": {"true"},
	}
	connector, err := duckdb.NewConnector("?"+settings.Encode(), nil)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	db.SetMaxIdleConns(0)
	if err := lock(ctx, db, config); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func lock(ctx context.Context, db *sql.DB, config Config) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := limitValueSizes(ctx, conn, config.MemoryBytes); err != nil {
		return err
	}
	// DuckDB checks both the pattern it is given and the file it matches.
	var files, folders []string
	for _, file := range config.Files {
		files = append(files, file, globEscaper.Replace(file))
	}
	for _, folder := range config.Folders {
		folders = append(folders, folder, globEscaper.Replace(folder))
	}
	_, err = conn.ExecContext(ctx, fmt.Sprintf(`
		SET GLOBAL TimeZone = 'UTC';
		SET GLOBAL Calendar = 'gregorian';
		SET allowed_paths = %s;
		SET allowed_directories = %s;
		SET enable_external_access = false;
		SET lock_configuration = true`, List(files), List(folders)))
	return err
}

// Select runs a query and returns what scan makes of each row.
func Select[T any](ctx context.Context, conn *sql.Conn, query string, scan func(*sql.Rows, *T) error) ([]T, error) {
	rows, err := conn.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := scan(rows, &row); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// String returns text as a string literal.
func String(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// Name returns text as a quoted identifier.
func Name(text string) string {
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// List returns texts as a list of string literals.
func List(texts []string) string {
	literals := make([]string, len(texts))
	for i, text := range texts {
		literals[i] = String(text)
	}
	return "[" + strings.Join(literals, ", ") + "]"
}

// DuckDB takes every path for a pattern: unescaped, g[1].csv reads g1.csv.
var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// Paths returns a list literal that names exactly these files.
func Paths(paths ...string) string {
	patterns := make([]string, len(paths))
	for i, path := range paths {
		patterns[i] = globEscaper.Replace(path)
	}
	return List(patterns)
}

// Message returns a DuckDB error's text without the parts that concern only the
// engine: its excerpt of the SQL, which has been rewritten, a stack trace, and
// the driver's preamble.
func Message(err error) string {
	message, _, _ := strings.Cut(err.Error(), "\n\nLINE ")
	message, _, _ = strings.Cut(message, "\n\nStack Trace")
	return strings.TrimSpace(strings.Replace(message, "database/sql/driver: API error: ", "", 1))
}
