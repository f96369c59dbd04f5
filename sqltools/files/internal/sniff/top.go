package sniff

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// maxTitleLines is how far down the table may start without Options.Skip.
const maxTitleLines = 32

// findTable settles the delimiter and the line on which the table starts, and
// returns the number of cells in that line.
func (f *File) findTable(ctx context.Context, conn *sql.Conn) (width int, err error) {
	o := &f.options
	lines, err := f.topLines(ctx, conn)
	if err != nil {
		return 0, err
	}
	found, err := runSniffer(ctx, conn, f.path, o.arguments())
	if err != nil && ctx.Err() != nil {
		return 0, err
	}
	// Given one ragged row, the sniffer gives up or sees a single column.
	if o.Delimiter == "" {
		o.Delimiter = found.Delimiter
		if len(found.Columns) <= 1 {
			o.Delimiter = cmp.Or(o.commonestDelimiter(lines[0]), found.Delimiter, ",")
		}
	}
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = o.cells(line, o.Delimiter)
	}
	first := 0
	if o.Skip == nil {
		// A header above typed columns is evidence. Without one, the sniffer may
		// have skipped data to reach a wider row.
		if found.HasHeader && found.SkipRows < len(rows) && slices.ContainsFunc(found.Columns, func(c column) bool { return c.Type != text }) {
			first = found.SkipRows
		}
		if o.Header == nil || *o.Header {
			first += titleRows(rows[first:], len(found.Columns))
		}
		o.Skip = &first
	}
	if rows[first] == nil {
		return max(len(found.Columns), 1), nil
	}
	f.spaced = len(rows[first]) > 1 && !slices.ContainsFunc(rows[first][1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
	return len(rows[first]), nil
}

// topLines returns the first lines after Options.Skip: at least one.
func (f *File) topLines(ctx context.Context, conn *sql.Conn) ([]string, error) {
	whole := Options{Delimiter: "\x1f", Quote: "\x1e", Escape: "\x1e", Header: new(false), Skip: f.options.Skip, Encoding: f.options.Encoding, Lax: true}
	lines, err := duck.Select(ctx, conn, fmt.Sprintf(`
		SELECT coalesce(line, '')
		FROM read_csv(%s, %s, auto_detect = false, columns = {line: 'VARCHAR'})
		LIMIT %d`, duck.Paths(f.path), whole.arguments(), maxTitleLines),
		func(rows *sql.Rows, line *string) error { return rows.Scan(line) })
	if err == nil && len(lines) == 0 {
		err = errors.New("it has no lines to read")
	}
	return lines, err
}

func (o Options) commonestDelimiter(line string) string {
	best, most := "", 1
	for _, delimiter := range []string{",", ";", "\t", "|"} {
		if count := len(o.cells(line, delimiter)); count > most {
			best, most = delimiter, count
		}
	}
	return best
}

// cells splits a line. It returns nil if the row goes on in the next line.
func (o Options) cells(line, delimiter string) []string {
	if o.Quote != "" {
		line = strings.NewReplacer(o.Quote, `"`, `"`, o.Quote).Replace(line) // encoding/csv knows one quote
	}
	if !strings.Contains(line, `"`) || utf8.RuneCountInString(delimiter) != 1 {
		return strings.Split(line, delimiter)
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, _ = utf8.DecodeRuneInString(delimiter)
	row, err := reader.Read()
	if err != nil {
		return nil
	}
	return row
}

// titleRows counts the rows above the header: a spreadsheet pads them to the
// table's width, which makes the sniffer take the first for the header. Such a
// row ends early and fills at most half of the width, and the header below it
// holds no number.
func titleRows(rows [][]string, width int) int {
	for i, row := range rows {
		filled, last, numbers := 0, 0, false
		for j, cell := range row {
			if cell = strings.TrimSpace(cell); cell != "" {
				filled, last = filled+1, j+1
				numbers = numbers || strings.Trim(cell, "+-.,0123456789") == ""
			}
		}
		if row == nil || filled > 0 && (last >= width || 2*filled > width) {
			if numbers && !allBlank(rows[:i]) && !allBlank(rows[i-1:i]) {
				return 0
			}
			return i
		}
	}
	return 0
}

func allBlank(rows [][]string) bool {
	return !slices.ContainsFunc(rows, func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) != "" })
}
