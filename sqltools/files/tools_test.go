package files_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func newRegistry(t testing.TB, engine sqltools.Engine, options sqltools.Options) *runtime.Registry {
	t.Helper()
	toolset, err := sqltools.New(engine, options)
	filestest.Must(t, err)
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolset)
	filestest.Must(t, err)
	return registry
}

func queryCall(sql string) runtime.Call {
	arguments, _ := json.Marshal(map[string]string{"sql": sql})
	return runtime.Call{ID: "1", Name: "query", Arguments: arguments}
}

// wantAnswer fails the test unless what the model is told holds want.
func wantAnswer(t testing.TB, session *runtime.Session, call runtime.Call, want string) {
	t.Helper()
	if result, err := session.Call(t.Context(), call); err != nil || !strings.Contains(result.Content, want) {
		t.Errorf("%s %s\n got %s, %v\nwant %s", call.Name, call.Arguments, result.Content, err, want)
	}
}

func TestTools(t *testing.T) {
	local := filestest.Local(t)
	local.Put(t, "wide.parquet", filestest.Parquet(t, filestest.Wide(100, 150)))
	client := filestest.Open(t, append(shop(t, local), local.Source("wide", files.Parquet(), "wide.parquet"))...)
	session := newRegistry(t, client.Engine, sqltools.Options{}).NewSession()
	call := func(name, arguments string) runtime.Call {
		return runtime.Call{ID: "1", Name: name, Arguments: json.RawMessage(arguments)}
	}
	wantAnswer(t, session, call("list_tables", `{}`), `"tables":["sales","returns","wide"]`)
	wantAnswer(t, session, call("get_schema", `{"table_name":"wide"}`), `"column_count":151,"type_histogram":{"BIGINT":1,"INTEGER":150}`)
	wantAnswer(t, session, call("get_schema", `{"table_name":"wide","name_contains":"C149"}`), `{"columns":[{"name":"c149","type":"INTEGER"}]`)
	wantAnswer(t, session, queryCall(`SELECT region, sum(total) AS total FROM sales GROUP BY ALL ORDER BY ALL`),
		`{"columns":["region","total"],"rows":[["north",30.75],["south",30.00]],"row_count":2}`)
	wantAnswer(t, session, queryCall(`SELECT id FROM wide`), `[49]],"row_count":50,"truncated":true,"truncated_by":"max_rows"`)
	wantAnswer(t, session, queryCall(`FROM wide`), `"truncated_by":"max_result_bytes"`)

	for range 3 {
		wantAnswer(t, session, queryCall(`SELECT totl FROM sales`), "totl")
	}
	if _, err := session.Call(t.Context(), queryCall(`DELETE FROM sales`)); !errors.Is(err, runtime.ErrTooManyRetries) {
		t.Errorf("the fourth mistake in a row gave %v", err)
	}

	hasty := newRegistry(t, client.Engine, sqltools.Options{Timeout: 200 * time.Millisecond}).NewSession()
	wantAnswer(t, hasty, queryCall(`SELECT sum(i) FROM `+endless), "time limit of 200ms")

	local.Put(t, "sales.parquet", []byte("no longer Parquet"))
	if result, err := newRegistry(t, client.Engine, sqltools.Options{}).NewSession().Call(t.Context(), queryCall(`FROM sales`)); err == nil {
		t.Errorf("a damaged source did not stop the run: %+v", result)
	}
}

func TestSessionsAreApart(t *testing.T) {
	client := filestest.OpenWith(t, files.Options{MaxSessions: 2}, shop(t, filestest.Local(t))...)
	registry := newRegistry(t, client.Engine, sqltools.Options{AllowWrites: true})
	var sessions []*runtime.Session
	for _, who := range [][2]string{{"ann", "1"}, {"ann", "2"}, {"bob", "1"}} {
		session := registry.NewSession(runtime.WithOwner(who[0]), runtime.WithID(who[1]))
		wantAnswer(t, session, queryCall(`FROM notes`), "unknown table")
		wantAnswer(t, session, queryCall(`CREATE TABLE notes AS SELECT '`+who[0]+who[1]+`'`), `"row_count":0`)
		sessions = append(sessions, session)
	}
	wantAnswer(t, sessions[0], queryCall(`FROM notes`), "unknown table") // it was idle for longest
	wantAnswer(t, sessions[1], queryCall(`FROM notes`), `[["ann2"]]`)
	wantAnswer(t, sessions[2], queryCall(`FROM notes`), `[["bob1"]]`)

	client.EndSession("bob", "1")
	wantAnswer(t, sessions[2], queryCall(`FROM notes`), "unknown table")
	wantAnswer(t, sessions[1], queryCall(`FROM notes`), `[["ann2"]]`)
}
