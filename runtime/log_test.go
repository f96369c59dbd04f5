package runtime_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

func TestEachCallIsLoggedOnce(t *testing.T) {
	asks, hidden := writer("asks", echo), reader("hidden", echo)
	asks.NeedsApproval, hidden.Deferred = true, true
	tools := []runtime.Tool{
		asks, hidden, reader("works", returning("the result", nil)),
		reader("fails", returning(nil, errors.New("the result"))), reader("stops", returning(nil, runtime.Fatal(errors.New("no disk")))),
	}
	hook := runtime.Hook{BeforeTool: func(_ context.Context, call *runtime.Call) error {
		return map[string]error{"skips": runtime.Skip("the result"), "refuses": errors.New("no")}[call.Name]
	}}
	for spec, want := range map[string][]string{
		`works {"a":"an argument"}`:       {"level=INFO", "tool=works", "outcome=succeeded"},
		"fails":                           {"level=INFO", "outcome=failed"},
		"works {":                         {"level=INFO", "outcome=retry"},
		"skips":                           {"level=INFO", "outcome=skipped"},
		"refuses":                         {"level=INFO", "outcome=refused"},
		"asks":                            {"level=INFO", "outcome=awaiting_approval"},
		"hidden":                          {"level=INFO", "tool=hidden"},
		`search_tools {"query":"hidden"}`: {"level=INFO", "tool=search_tools", "found=[hidden]"},
		"stops":                           {"level=ERROR", "no disk"},
	} {
		t.Run(spec, func(t *testing.T) {
			var log trace
			session := newSession(t, runtime.Options{Logger: log.logger(slog.LevelInfo), Hooks: []runtime.Hook{hook}}, tools...)
			_, _ = session.Step(t.Context(), calls(spec))
			if len(log.events) != 1 {
				t.Fatalf("got %d records: %s", len(log.events), &log)
			}
			wantAll(t, log.String(), append(want, "call_id=1", "duration=", "session="+session.ID())...)
			wantNone(t, log.String(), "the result", "an argument")
		})
	}
}

func TestArgumentsAreLoggedShortAtDebug(t *testing.T) {
	var log trace
	session := newSession(t, runtime.Options{Logger: log.logger(slog.LevelDebug)}, reader("get", returning("the result", nil)))
	call(t, session, "get", `{"body":"`+strings.Repeat("x", 1<<20)+`","key":"a.txt"}`)
	call(t, session, "get", `{"many":[`+strings.Repeat("1,", 1<<16)+`1]}`)
	call(t, session, "get", `{"a":1,"a":2}`)
	call(t, session, strings.Repeat("n", 1<<20), ``)
	wantAll(t, log.String(), "level=DEBUG", "a.txt", "more bytes]", "given twice")
	wantNone(t, log.String(), "the result")
	if n := len(log.String()); n > 8<<10 {
		t.Errorf("logged %d bytes", n)
	}
}

func TestDefaultLoggerServesOnlyWhenNoneIsGiven(t *testing.T) {
	var fallback, own trace
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(fallback.logger(slog.LevelInfo))
	for _, logger := range []*slog.Logger{nil, own.logger(slog.LevelInfo)} {
		registry, err := runtime.NewRegistry(runtime.Options{Logger: logger}, runtime.NewToolset("test", reader("get", echo)))
		if err != nil {
			t.Fatal(err)
		}
		call(t, registry.NewSession(), "get", "")
	}
	if len(fallback.events) != 1 || len(own.events) != 1 {
		t.Errorf("the default logger got %q and the given one %q", fallback.events, own.events)
	}
}
