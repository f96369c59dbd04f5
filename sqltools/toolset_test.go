package sqltools_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

var selectOne = sqltest.SQL("SELECT 1")

// offered names a session's tools, with a star on those that write.
func offered(session *runtime.Session) string {
	var names []string
	for _, tool := range session.Definitions() {
		if !tool.ReadOnly {
			tool.Name += "*"
		}
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestToolsOffered(t *testing.T) {
	for want, model := range map[string]sqltest.Model{
		"get_schema list_tables query":             sqltest.NewModel(t, &canned{}, sqltools.Options{}),
		"get_schema list_tables query*":            sqltest.NewModel(t, &canned{}, sqltools.Options{AllowWrites: true}),
		"check_query get_schema list_tables query": sqltest.NewModel(t, &checking{}, sqltools.Options{}),
	} {
		if got := offered(model.Session); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBadConstruction(t *testing.T) {
	for _, test := range []struct {
		engine  sqltools.Engine
		options sqltools.Options
		want    string
	}{
		{nil, sqltools.Options{}, "engine is nil"},
		{(*canned)(nil), sqltools.Options{}, "engine is nil"},
		{&canned{}, sqltools.Options{MaxRows: -1}, "negative"},
		{&canned{}, sqltools.Options{Timeout: -1}, "negative"},
		{&canned{}, sqltools.Options{MaxResultBytes: 64}, "the least is 1024"},
	} {
		if _, err := sqltools.New(test.engine, test.options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.options, err, test.want)
		}
	}
	if _, err := sqltools.NewPerCall[*canned](nil, sqltools.Options{}); err == nil {
		t.Error("a nil function was accepted")
	}
}

func TestTermsReachTheEngine(t *testing.T) {
	for options, want := range map[sqltools.Options]sqltools.Query{
		{}: {SQL: "SELECT 1", MaxRows: 51, MaxBytes: 65536},
		{MaxRows: 7, MaxResultBytes: 2000, AllowWrites: true}: {SQL: "SELECT 1", MaxRows: 8, MaxBytes: 2000, AllowWrites: true},
		{MaxRows: math.MaxInt}:                                {SQL: "SELECT 1", MaxRows: 65536, MaxBytes: 65536},
	} {
		engine := &canned{}
		sqltest.NewModel(t, engine, options).Answer(t, "query", selectOne)
		if !slices.Equal(engine.asked, []sqltools.Query{want}) {
			t.Errorf("%+v: got %+v, want %+v", options, engine.asked, want)
		}
	}
}

func TestBadArgumentsReachNoEngine(t *testing.T) {
	engine := &canned{}
	model := sqltest.NewModel(t, engine, sqltools.Options{MaxRetries: 10})
	model.WantError(t, "query", `{}`, "sql")
	model.WantError(t, "query", `{"sql":"SELECT 1","allow_writes":true}`, "allow_writes")
	model.WantError(t, "get_schema", `{"name_contains":"id"}`, "table_name")
	model.WantError(t, "query", sqltest.SQL("SELECT 1\x00; DELETE FROM orders"), "NUL")
	model.WantError(t, "query", sqltest.SQL(strings.Repeat(" ", 65537)), "the limit is 65536")
	if engine.asked != nil {
		t.Errorf("the engine got %+v", engine.asked)
	}
}

func TestMistakesUseUpRetries(t *testing.T) {
	engine := &checking{canned{fail: failWith(fmt.Errorf("binding: %w", sqltools.Mistakef("no such column")))}}
	model := sqltest.NewModel(t, engine, sqltools.Options{})
	for range 5 {
		model.Want(t, "check_query", selectOne, `{"valid":false,"error":"no such column"}`)
	}
	for range 3 {
		model.WantError(t, "query", selectOne, "no such column")
	}
	if _, err := model.Call(t, "query", selectOne); !errors.Is(err, runtime.ErrTooManyRetries) {
		t.Errorf("the fourth mistake gave %v", err)
	}
}

func TestOtherErrorsStopTheRun(t *testing.T) {
	outage := errors.New("db.internal is down")
	model := sqltest.NewModel(t, &checking{canned{fail: failWith(outage)}}, sqltools.Options{})
	for _, tool := range []string{"query", "check_query"} {
		if result, err := model.Call(t, tool, selectOne); !errors.Is(err, outage) || strings.Contains(result.Content, "db.internal") {
			t.Errorf("%s: got %q, %v; want the outage, kept from the model", tool, result.Content, err)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	// Some engines report an interruption as an error of the statement.
	for _, interrupted := range []error{context.DeadlineExceeded, sqltools.Mistakef("interrupted")} {
		engine := &checking{canned{fail: func(ctx context.Context) error {
			<-ctx.Done()
			return interrupted
		}}}
		reader := sqltest.NewModel(t, engine, sqltools.Options{Timeout: time.Millisecond})
		reader.WantError(t, "query", selectOne, "time limit of 1ms")
		reader.WantError(t, "check_query", selectOne, "time limit of 1ms")
		writer := sqltest.NewModel(t, engine, sqltools.Options{Timeout: time.Millisecond, AllowWrites: true})
		writer.WantError(t, "query", selectOne, "outcome is unknown")
	}
}

func TestCancellationStopsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	model := sqltest.NewModel(t, &canned{fail: func(context.Context) error {
		cancel()
		return sqltools.Mistakef("interrupted")
	}}, sqltools.Options{})
	if _, err := model.Session.Call(ctx, runtime.Call{Name: "query", Arguments: []byte(selectOne)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestPerCall(t *testing.T) {
	engines := map[string]*checking{"acme": {canned{tables: []string{"anvils"}}}, "globex": {canned{tables: []string{"lasers"}}}}
	toolset, err := sqltools.NewPerCall(func(ctx context.Context) (*checking, error) {
		return engines[runtime.SessionOwner(ctx)], nil
	}, sqltools.Options{})
	if err != nil {
		t.Fatal(err)
	}
	registry := sqltest.NewRegistry(t, toolset)
	for owner, engine := range engines {
		model := sqltest.Model{Session: registry.NewSession(runtime.WithOwner(owner))}
		model.Want(t, "list_tables", `{}`, `{"dialect":"Canned","tables":["`+engine.tables[0]+`"],"table_count":1}`)
	}
	stranger := sqltest.Model{Session: registry.NewSession()}
	if _, err := stranger.Call(t, "list_tables", `{}`); err == nil || !strings.Contains(err.Error(), "engine is nil") {
		t.Errorf("got %v, want the run to stop", err)
	}
	if got := offered(stranger.Session); !strings.Contains(got, "check_query") {
		t.Errorf("got %s, want check_query among them", got)
	}
}

func TestCallsRunOneAtATime(t *testing.T) {
	var running atomic.Int32
	model := sqltest.NewModel(t, &checking{canned{fail: func(context.Context) error {
		if running.Add(1) > 1 {
			t.Error("two calls overlap")
		}
		time.Sleep(10 * time.Millisecond)
		running.Add(-1)
		return nil
	}}}, sqltools.Options{})
	call := runtime.Call{Name: "check_query", Arguments: []byte(selectOne)}
	if _, err := model.Session.Step(t.Context(), []runtime.Call{call, call, call}); err != nil {
		t.Error(err)
	}
}
