package sqltest

import (
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools"
)

// testTools holds a conversation, whose results must read the same on every engine.
func testTools(t *testing.T, connect Connect) {
	engine := connect.Client(t, Shop()).Checker
	model := NewModel(t, engine, sqltools.Options{MaxRows: 2})

	model.Want(t, "list_tables", `{"name_contains":"ORDER"}`,
		`{"dialect":"`+engine.Dialect()+`","tables":["\"order items\"","orders"],"table_count":2}`)
	for _, table := range []string{`\"order items\"`, "order items"} {
		schema := model.Answer(t, "get_schema", `{"table_name":"`+table+`"}`)
		if want := `{"columns":[{"name":"sku","type":"text"}],"column_count":1}`; !strings.EqualFold(schema, want) {
			t.Errorf("got %s, want %s", schema, want)
		}
	}
	model.WantError(t, "get_schema", `{"table_name":"secrets"}`, "unknown table")

	model.Want(t, "check_query", SQL(`SELECT total FROM orders`), `{"valid":true}`)
	model.Want(t, "check_query", SQL(`DELETE FROM orders`), `{"valid":false,"error":"the database is read-only here: send a SELECT"}`)

	model.WantError(t, "query", SQL(`SELECT totl FROM orders`), "totl")
	model.Want(t, "query", SQL("\uFEFF-- saved on Windows\r\nSELECT id, 9007199254740993 AS id FROM orders\r\nWHERE id < 3 ORDER BY 1;\r\n"),
		`{"columns":["id","id"],"rows":[[1,9007199254740993],[2,9007199254740993]],"row_count":2}`)
	model.Want(t, "query", SQL(Endless+`SELECT i FROM n`),
		`{"columns":["i"],"rows":[[1],[2]],"row_count":2,"truncated":true,"truncated_by":"max_rows",`+
			`"hint":"There are more rows. Filter or aggregate, or page with ORDER BY and OFFSET."}`)

	hasty := NewModel(t, engine, sqltools.Options{Timeout: time.Second})
	hasty.WantError(t, "query", SQL(Endless+`SELECT count(*) FROM n`), "time limit of 1s")

	writer := NewModel(t, engine, sqltools.Options{AllowWrites: true})
	writer.Want(t, "query", SQL(`UPDATE orders SET total = 0`), `{"columns":[],"rows":[],"row_count":0,"rows_affected":3}`)
}
