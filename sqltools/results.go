package sqltools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"
)

const (
	sampleColumns  = 20 // in the summary of a wide table
	histogramTypes = 20 // the rest are counted as "other"
)

// A cut tells the model that it has not seen everything, and what to do.
type cut struct {
	Truncated bool   `json:"truncated,omitzero"`
	By        string `json:"truncated_by,omitzero"`
	Hint      string `json:"hint,omitzero"`
}

func cutByBytes(hint string) cut {
	return cut{Truncated: true, By: "max_result_bytes", Hint: hint}
}

type tableList struct {
	Dialect    string   `json:"dialect"`
	Tables     []string `json:"tables"`
	TableCount int      `json:"table_count"`
	cut
}

type tableSchema struct {
	Columns     []Column `json:"columns"`
	ColumnCount int      `json:"column_count"`
}

type schemaSummary struct {
	ColumnCount   int            `json:"column_count"`
	TypeHistogram map[string]int `json:"type_histogram"`
	SampleColumns []Column       `json:"sample_columns"`
	cut
}

type queryResult struct {
	Columns      []string            `json:"columns"`
	Rows         [][]json.RawMessage `json:"rows"`
	RowCount     int                 `json:"row_count"`
	RowsAffected *int64              `json:"rows_affected,omitzero"`
	cut
}

type verdict struct {
	Valid bool   `json:"valid"`
	Error string `json:"error,omitzero"`
	cut
}

func (o Options) encodeTables(dialect string, tables []string) (json.RawMessage, error) {
	return fit(o.MaxResultBytes, len(tables), func(n int) tableList {
		list := tableList{Dialect: dialect, Tables: first(n, tables), TableCount: len(tables)}
		if n < len(tables) {
			list.cut = cutByBytes("Pass name_contains to find the other tables.")
		}
		return list
	})
}

func (o Options) encodeSchema(columns []Column) (json.RawMessage, error) {
	why := cutByBytes("The table is too wide to list. Pass name_contains to find the columns you need.")
	if len(columns) > o.MaxColumns {
		why.By = "max_columns"
	} else {
		whole, err := encode(tableSchema{Columns: first(len(columns), columns), ColumnCount: len(columns)})
		if err != nil || len(whole) <= o.MaxResultBytes {
			return whole, err
		}
	}
	return fit(o.MaxResultBytes, max(sampleColumns, histogramTypes), func(n int) schemaSummary {
		return schemaSummary{
			ColumnCount:   len(columns),
			TypeHistogram: histogram(columns, min(n, histogramTypes)),
			SampleColumns: first(min(n, sampleColumns, o.MaxColumns), columns),
			cut:           why,
		}
	})
}

func (o Options) encodeRows(result *Result) (json.RawMessage, error) {
	columns, rows := result.Columns, first(o.MaxRows, result.Rows)
	// The names are cut too, once there is no row left to cut.
	return fit(o.MaxResultBytes, len(columns)+len(rows), func(n int) queryResult {
		shown := first(max(n-len(columns), 0), rows)
		page := queryResult{Columns: first(n, columns), Rows: shown, RowCount: len(shown), RowsAffected: result.RowsAffected}
		switch {
		case n < len(columns)+len(rows):
			page.cut = cutByBytes("The rest did not fit. Select fewer columns, shorten long values, or aggregate.")
		case len(rows) < len(result.Rows):
			page.cut = cut{Truncated: true, By: "max_rows", Hint: "There are more rows. Filter or aggregate, or page with ORDER BY and OFFSET."}
		}
		return page
	})
}

func (o Options) encodeVerdict(mistake *Mistake) (json.RawMessage, error) {
	if mistake == nil {
		return encode(verdict{Valid: true})
	}
	message := []rune(mistake.Error())
	return fit(o.MaxResultBytes, len(message), func(n int) verdict {
		invalid := verdict{Error: string(message[:n])}
		if n < len(message) {
			invalid.cut = cutByBytes("The error is longer than this.")
		}
		return invalid
	})
}

// histogram counts the columns of the n commonest types, and the rest together.
func histogram(columns []Column, n int) map[string]int {
	counts := map[string]int{}
	for _, column := range columns {
		counts[column.Type]++
	}
	types := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	kept := map[string]int{}
	for i, name := range types {
		if i < n {
			kept[name] += counts[name]
		} else {
			kept["other"] += counts[name]
		}
	}
	return kept
}

// fit encodes the result with the most items, of total, that is within budget.
func fit[T any](budget, total int, withItems func(n int) T) (json.RawMessage, error) {
	whole, err := encode(withItems(total))
	if err != nil || len(whole) <= budget {
		return whole, err
	}
	tooMany := sort.Search(total, func(n int) bool {
		part, err := encode(withItems(n))
		return err != nil || len(part) > budget
	})
	return encode(withItems(max(tooMany-1, 0)))
}

// first returns at most n items, and never nil, which JSON would spell null.
func first[T any](n int, items []T) []T {
	if len(items) == 0 {
		return []T{}
	}
	return items[:min(n, len(items))]
}

func encode[T any](result T) (json.RawMessage, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return nil, fmt.Errorf("the engine returned a value that is not JSON: %w", err)
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), nil
}
