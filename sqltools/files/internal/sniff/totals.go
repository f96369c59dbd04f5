package sniff

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// totalLabels matches what spreadsheets write before a sum.
const totalLabels = `(?i)^\s*(grand total|total|totals|totale|totaal|sum|summe|gesamt|gesamtergebnis|итого|合计|合計):?\s*$`

// findTotalRow looks for a row that every SUM would count twice: it has such a
// label in its first cell, and in another the sum of the other rows.
func (f *File) findTotalRow(ctx context.Context, conn *sql.Conn) error {
	if keep := f.options.TotalRow != nil && !*f.options.TotalRow; keep || f.columns[0].Type != text {
		return nil
	}
	labels, err := duck.Select(ctx, conn, fmt.Sprintf("SELECT %[1]s FROM (%s) WHERE regexp_matches(%[1]s, %[3]s) LIMIT 1",
		duck.Name(f.columns[0].Name), f.rows(), duck.String(totalLabels)),
		func(rows *sql.Rows, label *string) error { return rows.Scan(label) })
	if err != nil || len(labels) == 0 {
		return err
	}
	tests := []string{"false"}
	for _, c := range f.columns {
		if c.Type == "BIGINT" || c.Type == "DOUBLE" || strings.HasPrefix(c.Type, "DECIMAL") {
			tests = append(tests, fmt.Sprintf("abs(sum(%[1]s) FILTER (%[2]s) / sum(%[1]s) FILTER (NOT (%[2]s)) - 1) < 1e-4",
				duck.Name(c.Name), f.isLabelled(labels[0])))
		}
	}
	var addsUp bool
	err = conn.QueryRowContext(ctx, fmt.Sprintf("SELECT coalesce(%s, false) FROM (%s)", strings.Join(tests, " OR "), f.rows())).Scan(&addsUp)
	switch {
	case err != nil:
		return err
	case f.options.TotalRow != nil:
		f.totalLabel = labels[0]
	case addsUp:
		return fmt.Errorf("its row %q adds up the others, so a sum would count them twice: set CSVOptions.TotalRow to true to leave it out, or to false to keep it", labels[0])
	}
	return nil
}

func (f *File) rows() string { return Select([]*File{f}, false) }

func (f *File) isLabelled(label string) string {
	return "trim(" + duck.Name(f.columns[0].Name) + ") IS NOT DISTINCT FROM trim(" + duck.String(label) + ")"
}
