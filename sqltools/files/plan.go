package files

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
)

// usedColumns returns a test of which Parquet columns a statement reads. It
// asks the optimizer, which sees through *, views and CTEs from the footers
// alone. The test errs only towards yes: it goes by name, whatever the table.
func usedColumns(ctx context.Context, conn *sql.Conn, statement string) (func(column string) bool, error) {
	var label string
	var plan []byte
	if err := conn.QueryRowContext(ctx, "EXPLAIN (FORMAT JSON) "+statement).Scan(&label, &plan); err != nil {
		return nil, err
	}
	var roots []operator
	if err := json.Unmarshal(plan, &roots); err != nil {
		return nil, fmt.Errorf("read DuckDB's plan: %w", err)
	}
	var scans strings.Builder
	writeScans(&scans, roots)
	text := strings.ToLower(scans.String())
	known := map[string]bool{}
	return func(column string) bool {
		used, ok := known[column]
		if !ok {
			used = mentions(text, strings.ToLower(strings.TrimSpace(column)))
			known[column] = used
		}
		return used
	}, nil
}

type operator struct {
	Children []operator
	Info     struct{ Function, Projections, Filters lines } `json:"extra_info"`
}

// lines is text that a plan writes as one string, or as an array of its lines.
type lines string

func (l *lines) UnmarshalJSON(data []byte) error {
	var each []string
	if json.Unmarshal(data, &each) != nil {
		return json.Unmarshal(data, (*string)(l))
	}
	*l = lines(strings.Join(each, "\n"))
	return nil
}

func writeScans(text *strings.Builder, operators []operator) {
	for _, op := range operators {
		if op.Info.Function == "READ_PARQUET" {
			fmt.Fprintln(text, op.Info.Projections, op.Info.Filters)
		}
		writeScans(text, op.Children)
	}
}

// mentions reports whether name is in text other than as part of a longer word.
func mentions(text, name string) bool {
	inWord := func(i int) bool {
		return 0 <= i && i < len(text) && strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789_", text[i]) >= 0
	}
	for start := 0; start <= len(text); start++ {
		found := strings.Index(text[start:], name)
		if found < 0 {
			break
		}
		if start += found; !inWord(start-1) && !inWord(start+len(name)) {
			return true
		}
	}
	return false
}
