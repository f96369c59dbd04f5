// Package sniff works out how to read a CSV file. DuckDB's sniffer finds the
// dialect and the types; where it would guess, or drop rows to make the rest
// fit, this package checks it against the whole file.
package sniff

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// A File is how to read one version of a CSV file.
type File struct {
	path       string
	options    Options // with the dialect filled in
	columns    []column
	blankRows  bool   // some rows hold only delimiters
	spaced     bool   // a space follows each delimiter of the first row
	totalLabel string // in the first cell of the rows to leave out
}

type column struct {
	Name, Type string

	spelling *spelling // nil if read_csv converts the text itself
	sample   string    // one of its values; empty if it has none
	longest  int       // the length of its longest value
}

const text = "VARCHAR"

// Sniff reads the file at path, and returns how to read it or why it cannot.
func Sniff(ctx context.Context, conn *sql.Conn, path string, options Options) (*File, error) {
	f := &File{path: path, options: options}
	if err := f.sniff(ctx, conn); err != nil {
		return nil, explain(err)
	}
	return f, nil
}

func (f *File) sniff(ctx context.Context, conn *sql.Conn) error {
	width, err := f.findTable(ctx, conn)
	if err != nil {
		return err
	}
	found, err := runSniffer(ctx, conn, f.path, f.options.arguments()+f.options.typesArgument()+", sample_size = -1")
	if err != nil || len(found.Columns) != width {
		// The sniffer does not say which line is ragged. A strict read does.
		if ragged := f.readStrictly(ctx, conn, width); ragged != nil {
			return ragged
		}
	}
	if err != nil {
		return err
	}
	f.columns = found.Columns
	f.options.Header = &found.HasHeader
	f.options.Escape = cmp.Or(found.Escape, f.options.Quote, `"`)
	if err := f.profile(ctx, conn); err != nil {
		return err
	}
	if err := f.chooseSpellings(ctx, conn); err != nil {
		return err
	}
	if err := f.keepDigits(ctx, conn); err != nil {
		return err
	}
	return f.findTotalRow(ctx, conn)
}

type sniffed struct {
	Delimiter, Escape string
	SkipRows          int
	HasHeader         bool
	Columns           []column
}

func runSniffer(ctx context.Context, conn *sql.Conn, path, arguments string) (found sniffed, err error) {
	var row []byte
	err = conn.QueryRowContext(ctx, fmt.Sprintf(`
		SELECT to_json({Delimiter: Delimiter, "Escape": nullif("Escape", '(empty)'),
			SkipRows: SkipRows, HasHeader: HasHeader, "Columns": "Columns"})::VARCHAR
		FROM sniff_csv(%s[1], %s)`, duck.Paths(path), arguments)).Scan(&row)
	if err != nil {
		return found, err
	}
	return found, json.Unmarshal(row, &found)
}

func (f *File) readStrictly(ctx context.Context, conn *sql.Conn, width int) error {
	trial := File{path: f.path, options: f.options}
	trial.options.Escape = cmp.Or(f.options.Escape, f.options.Quote, `"`)
	for i := range width {
		trial.columns = append(trial.columns, column{Name: fmt.Sprint("column", i)})
	}
	return trial.profile(ctx, conn)
}

// profile reads every row, and so refuses a malformed one before a query meets
// it. It notes what the columns hold, and whether any row is blank.
func (f *File) profile(ctx context.Context, conn *sql.Conn) error {
	list, targets := []string{"coalesce(bool_or(" + f.isBlank() + "), false)"}, []any{&f.blankRows}
	for i, c := range f.columns {
		list = append(list, fmt.Sprintf("coalesce(max(%[1]s), ''), coalesce(max(strlen(%[1]s)), 0)", duck.Name(c.Name)))
		targets = append(targets, &f.columns[i].sample, &f.columns[i].longest)
	}
	return conn.QueryRowContext(ctx, "SELECT "+strings.Join(list, ", ")+" FROM "+f.readAsText()).Scan(targets...)
}

// explain cuts DuckDB's advice, which names its own options, and gives ours.
func explain(err error) error {
	if fromDuck, ok := errors.AsType[*duckdb.Error](err); !ok || fromDuck.Type != duckdb.ErrorTypeInvalidInput {
		return err
	}
	cause, _, _ := strings.Cut(duck.Message(err), "\nPossible ")
	cause, _, _ = strings.Cut(cause, "\nThe search space")
	return fmt.Errorf("%s\nMend the file, or set CSVOptions: Encoding if it is not UTF-8, NullPadding if rows are short, Lax if line ends are mixed, else Delimiter, Quote or Skip",
		strings.TrimSpace(cause))
}
