package sqltools_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

// A reply has the members of all the tools' results.
type reply struct {
	Tables        []string
	TableCount    int `json:"table_count"`
	Columns       []json.RawMessage
	ColumnCount   int               `json:"column_count"`
	TypeHistogram map[string]int    `json:"type_histogram"`
	SampleColumns []sqltools.Column `json:"sample_columns"`
	Rows          [][]json.RawMessage
	RowCount      int `json:"row_count"`
	Error         string
	Truncated     bool
	TruncatedBy   string `json:"truncated_by"`
	Hint          string
}

// ask decodes a result, which must be within budget and explain any cut.
func ask(t *testing.T, model sqltest.Model, tool, arguments string, budget int) reply {
	t.Helper()
	content := model.Answer(t, tool, arguments)
	var r reply
	if err := json.Unmarshal([]byte(content), &r); err != nil || len(content) > budget {
		t.Fatalf("got %d bytes for a budget of %d, %v: %.300s", len(content), budget, err, content)
	}
	if r.Truncated != (r.TruncatedBy != "") || r.Truncated != (r.Hint != "") || r.RowCount != len(r.Rows) {
		t.Fatalf("the result contradicts itself: %.300s", content)
	}
	return r
}

func numberedColumns(n int, typeOf func(i int) string) []sqltools.Column {
	columns := make([]sqltools.Column, n)
	for i := range columns {
		columns[i] = sqltools.Column{Name: fmt.Sprintf("Col_%d", i), Type: typeOf(i)}
	}
	return columns
}

func TestEmptyResults(t *testing.T) {
	model := sqltest.NewModel(t, &canned{result: column()}, sqltools.Options{})
	model.Want(t, "list_tables", `{}`, `{"dialect":"Canned","tables":[],"table_count":0}`)
	model.Want(t, "get_schema", `{"table_name":"t"}`, `{"columns":[],"column_count":0}`)
	model.Want(t, "query", selectOne, `{"columns":["v"],"rows":[],"row_count":0}`)
}

func TestValuesReachTheModelUnchanged(t *testing.T) {
	for _, value := range []string{`123456789012345678901234567890.10`, `1e400`, `null`, `""`, `"<é&>"`, `{"b":null,"a":[],"a":{}}`} {
		model := sqltest.NewModel(t, &canned{result: column(json.RawMessage(value))}, sqltools.Options{})
		model.Want(t, "query", selectOne, `{"columns":["v"],"rows":[[`+value+`]],"row_count":1}`)
	}
}

func TestRowLimit(t *testing.T) {
	for rows, by := range map[int]string{50: "", 51: "max_rows"} {
		engine := &canned{result: column(slices.Repeat([]json.RawMessage{jsonvalue.Int(1)}, rows)...)}
		if r := ask(t, sqltest.NewModel(t, engine, sqltools.Options{}), "query", selectOne, 64<<10); r.RowCount != 50 || r.TruncatedBy != by {
			t.Errorf("%d rows: got %d, cut by %q", rows, r.RowCount, r.TruncatedBy)
		}
	}
}

// The default budget is the registry's too, which must find nothing more to cut.
func TestByteLimitIsExact(t *testing.T) {
	const frame = len(`{"columns":["v"],"rows":[[1],[""]],"row_count":2}`)
	for excess, rows := range []int{2, 1} {
		engine := &canned{result: column(jsonvalue.Int(1), jsonvalue.String(strings.Repeat("<", 64<<10-frame+excess)))}
		r := ask(t, sqltest.NewModel(t, engine, sqltools.Options{}), "query", selectOne, 64<<10)
		if r.RowCount != rows || (r.TruncatedBy == "max_result_bytes") != (rows == 1) {
			t.Errorf("%d bytes over: got %d rows, cut by %q", excess, r.RowCount, r.TruncatedBy)
		}
	}
}

func TestWideTable(t *testing.T) {
	types := []string{"text", "int", "int", "int"}
	engine := &canned{columns: numberedColumns(3000, func(i int) string { return types[i%len(types)] })}
	model := sqltest.NewModel(t, engine, sqltools.Options{})

	r := ask(t, model, "get_schema", `{"table_name":"t"}`, 64<<10)
	if r.TruncatedBy != "max_columns" || r.ColumnCount != 3000 || r.Columns != nil ||
		fmt.Sprint(r.TypeHistogram) != "map[int:2250 text:750]" || !slices.Equal(r.SampleColumns, engine.columns[:20]) {
		t.Errorf("got %+v", r)
	}
	model.Want(t, "get_schema", `{"table_name":"t","name_contains":"cOL_2999"}`, `{"columns":[{"name":"Col_2999","type":"int"}],"column_count":1}`)

	engine.columns = engine.columns[:100]
	if r := ask(t, model, "get_schema", `{"table_name":"t"}`, 64<<10); len(r.Columns) != 100 {
		t.Errorf("got %d of 100 columns", len(r.Columns))
	}
}

// FuzzResults gives every tool too much to say. It must stay within its budget,
// keep what it shows whole, and own up to the rest.
func FuzzResults(f *testing.F) {
	f.Add("a", uint8(1), uint8(3), uint16(0))
	f.Add("\u2028\"\x01<é", uint8(40), uint8(49), uint16(0))
	f.Add("long", uint8(255), uint8(200), uint16(3000))
	f.Add("\xff", uint8(9), uint8(99), uint16(64512))
	f.Fuzz(func(t *testing.T, word string, repeats, items uint8, spare uint16) {
		text, n := strings.Repeat(word[:min(len(word), 16)], int(repeats)), int(items)
		budget := min(1024+int(spare), 64<<10)
		value := jsonvalue.String(text)
		engine := &checking{canned{
			tables:  slices.Repeat([]string{text}, n),
			columns: numberedColumns(n, func(i int) string { return fmt.Sprint(i, text) }),
			result:  column(slices.Repeat([]json.RawMessage{value}, n)...),
		}}
		engine.result.Columns[0] = text
		model := sqltest.NewModel(t, engine, sqltools.Options{MaxResultBytes: budget})

		if r := ask(t, model, "list_tables", `{}`, budget); r.TableCount != n || r.Truncated != (len(r.Tables) < n) {
			t.Errorf("got %d of %d tables, truncated: %t", len(r.Tables), r.TableCount, r.Truncated)
		}

		r := ask(t, model, "get_schema", `{"table_name":"t"}`, budget)
		counted := len(r.Columns)
		for _, count := range r.TypeHistogram {
			counted += count
		}
		if r.ColumnCount != n || counted != n {
			t.Errorf("of %d columns, %d are reported and %d counted", n, r.ColumnCount, counted)
		}

		r = ask(t, model, "query", selectOne, budget)
		if r.Truncated != (r.RowCount < n || len(r.Columns) == 0) {
			t.Errorf("got %d of %d rows, truncated: %t", r.RowCount, n, r.Truncated)
		}
		for _, row := range r.Rows {
			if string(row[0]) != string(value) {
				t.Errorf("got %s, want %s", row[0], value)
			}
		}

		engine.fail = failWith(sqltools.Mistakef("%s", text))
		if r = ask(t, model, "check_query", selectOne, budget); r.Truncated != (r.Error != string([]rune(text))) {
			t.Errorf("got the error %q, truncated: %t", r.Error, r.Truncated)
		}
	})
}
