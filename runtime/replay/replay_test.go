package replay_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
	"github.com/hookgen/hookgen/runtime/replay"
)

// A world has tools that note when they run, and one journal.
type world struct {
	testing.TB
	path    string
	options runtime.Options
	failing string // a tool

	mu  sync.Mutex
	ran []string
	n   int
}

func newWorld(t testing.TB) *world {
	return &world{TB: t, path: filepath.Join(t.TempDir(), "journal")}
}

// tools are named by a letter: r and s read, w and x write, a needs approval, and l always runs.
func (w *world) tools() (tools []runtime.Tool) {
	for _, name := range strings.Fields("r s w x a l") {
		tool := hooktest.Tool(name, func(arguments json.RawMessage) (any, error) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.ran, w.n = append(w.ran, name), w.n+1
			if name == w.failing {
				return nil, errors.New("unavailable")
			}
			return map[string]any{"n": w.n, "echo": arguments}, nil
		})
		tool.ReadOnly, tool.NeedsApproval, tool.Sensitive = strings.Contains("rsl", name), name == "a", []string{"password"}
		if name == "l" {
			tool.Tags = []string{replay.LiveTag}
		}
		tools = append(tools, tool)
	}
	return tools
}

func (w *world) open(options ...runtime.SessionOption) (*runtime.Session, *replay.Journal) {
	w.Helper()
	journal, err := replay.Open(w.path)
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() { _ = journal.Close() })
	w.ran = nil
	return hooktest.Registry(w, w.options, w.tools()...).NewSession(append(options, runtime.WithHooks(journal.Hook()))...), journal
}

// attempt makes calls such as `w{"k":1} r`, and returns which of them ran and what they gave.
func (w *world) attempt(calls string, options ...runtime.SessionOption) (ran string, contents []string) {
	w.Helper()
	session, journal := w.open(options...)
	defer journal.Close()
	for call := range strings.FieldsSeq(calls) {
		contents = append(contents, hooktest.Call(w, session, call[:1], call[1:]).Content)
	}
	return strings.Join(w.ran, " "), contents
}

func (w *world) expect(calls, want string, options ...runtime.SessionOption) {
	w.Helper()
	if ran, _ := w.attempt(calls, options...); ran != want {
		w.Errorf("%s ran %q, want %q", calls, ran, want)
	}
}

func (w *world) read() string {
	w.Helper()
	data, err := os.ReadFile(w.path)
	if err != nil {
		w.Fatal(err)
	}
	return string(data)
}

func (w *world) write(data string) {
	w.Helper()
	if err := os.WriteFile(w.path, []byte(data), 0o600); err != nil {
		w.Fatal(err)
	}
}

func TestWhatRunsOnRetry(t *testing.T) {
	for name, c := range map[string]struct{ first, retry, ran string }{
		"the same run":              {`r w s x`, `r w s x`, ``},
		"a longer run":              {`r w`, `r w s x`, `s x`},
		"one write twice":           {`w w`, `w w w`, `w`},
		"one read twice":            {`r`, `r r`, `r`},
		"other arguments":           {`r w{"k":1} s x`, `r w{"k":2} s x`, `w s x`},
		"a large number apart":      {`w{"k":7205759403792793601}`, `w{"k":7205759403792793602}`, `w`},
		"another spelling":          {`w{"a":1,"b":"x"}`, `w{"b":"\u0078","a":1}`, ``},
		"another tool":              {`r w`, `s w`, `s w`},
		"reads in another order":    {`r s w`, `s r w`, ``},
		"a read left out":           {`r s w`, `r w`, ``},
		"writes in another order":   {`w x`, `x w`, `x w`},
		"a read moved past a write": {`r w`, `w r`, `r`},
		"calls that do not convert": {`w{ q w x`, `w x[] x`, ``},
		"a live tool":               {`l w l x`, `l l{"k":1} w x`, `l l`},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.attempt(c.first)
			w.expect(c.retry, c.ran)

			// The journal now holds the retry.
			_, second := w.attempt(c.retry)
			ran, third := w.attempt(c.retry)
			if strings.Trim(ran, "l ") != "" || ran == "" && !slices.Equal(second, third) {
				t.Errorf("a later attempt ran %q and gave %v, not %v", ran, third, second)
			}
		})
	}
}

func TestReplayGivesTheRecordedResults(t *testing.T) {
	w := newWorld(t)
	const calls = `r r w{"k":"語\n<\u2028"} r`
	_, first := w.attempt(calls)
	if _, second := w.attempt(calls); !slices.Equal(first, second) {
		t.Errorf("got %v, want %v", second, first)
	}
}

func TestLiveFromTheFirstFailure(t *testing.T) {
	var log strings.Builder
	w := newWorld(t)
	w.failing = "s"
	w.attempt(`w s x`)
	w.options.Logger = slog.New(slog.NewTextHandler(&log, nil))
	w.failing = ""
	w.expect(`w s x`, `s x`)
	if got := log.String(); strings.Count(got, `msg="tool replayed" tool=w`) != 1 || strings.Count(got, "level=WARN") != 1 || !strings.Contains(got, "writes=1") {
		t.Errorf("log: %s", got)
	}
	w.expect(`w s x`, ``)
}

func TestCallThatFailsAgainRepeatsNoWrite(t *testing.T) {
	for _, failing := range []string{"s", "x"} {
		w := newWorld(t)
		w.failing = failing
		calls := `r ` + failing + ` w`
		w.attempt(calls)
		w.expect(calls+` w`, failing+` w`)
		w.expect(calls+` w`, failing)
		w.expect(`r `+failing+`{"k":1} w`, failing+` w`)
	}
}

func TestCallThatFailedAndThenSucceededIsReplayed(t *testing.T) {
	w := newWorld(t)
	session, journal := w.open()
	for _, w.failing = range []string{"w", ""} {
		hooktest.Call(t, session, "w", `{}`)
	}
	_ = journal.Close()
	w.expect(`w`, ``)
}

func TestAnotherOwnerReplaysNothing(t *testing.T) {
	w := newWorld(t)
	w.attempt(`r`, runtime.WithOwner("ann"))
	w.expect(`r`, `r`, runtime.WithOwner("bob"))
}

func TestApproval(t *testing.T) {
	w := newWorld(t)
	asked := 0
	w.options.Approve = func(_ context.Context, call runtime.Invocation) error {
		if asked++; len(call.Arguments) > len("{}") {
			return errors.New("no")
		}
		return nil
	}
	w.expect(`a a{"k":1} w`, `a w`)
	w.expect(`a a{"k":1} w`, ``)
	if asked != 3 {
		t.Errorf("asked %d times; want twice, then just for the refused call", asked)
	}
}

func TestResumedCallIsRecorded(t *testing.T) {
	w := newWorld(t)
	session, journal := w.open()
	paused := hooktest.Call(t, session, "a", `{}`)
	if _, err := session.Resume(t.Context(), runtime.Decision{Ticket: paused.Ticket, Approve: true}); err != nil || journal.Close() != nil {
		t.Fatal(err)
	}
	if ran, contents := w.attempt(`a`); ran != "" || contents[0] != `{"echo":{},"n":1}` {
		t.Errorf("ran %q and gave %v", ran, contents)
	}
}

func TestConcurrentReads(t *testing.T) {
	var step []runtime.Call
	for i := range 60 {
		step = append(step, runtime.Call{Name: []string{"r", "w"}[i%20/19], Arguments: fmt.Appendf(nil, `{"k":%d}`, i)})
	}
	w := newWorld(t)
	var first []runtime.Result
	for attempt, want := range []int{60, 0, 0} {
		session, journal := w.open()
		results, err := session.Step(t.Context(), step)
		if attempt == 0 {
			first = results
		}
		same := slices.EqualFunc(first, results, func(a, b runtime.Result) bool { return a.Content == b.Content })
		if err != nil || len(w.ran) != want || !same || journal.Close() != nil {
			t.Fatalf("attempt %d ran %d calls; same results: %v (%v)", attempt, len(w.ran), same, err)
		}
	}
}

func TestReplayedSearchRevealsItsTools(t *testing.T) {
	w := newWorld(t)
	w.options.Defer = map[string]bool{"test": true}
	for range 2 {
		session, journal := w.open()
		hooktest.Call(t, session, runtime.SearchToolName, `{"query":"x"}`)
		if tools := session.Definitions(); len(tools) != 2 || tools[1].Name != "x" || journal.Close() != nil {
			t.Fatalf("tools: %v", tools)
		}
	}
	if records := strings.Count(w.read(), `"tool":"search_tools"`); records != 1 {
		t.Errorf("%d records of the search", records)
	}
}

func TestOffloadedResultsDoNotEndAReplay(t *testing.T) {
	w := newWorld(t)
	for _, want := range [][]string{{"r", "w"}, nil} {
		w.options.Hooks = []runtime.Hook{offload.New(offload.Memory(1<<20), offload.Options{Default: offload.Always})}
		session, journal := w.open()
		handle := hooktest.Decode[struct{ Handle string }](t, hooktest.Call(t, session, "r", `{}`)).Handle
		page := hooktest.Call(t, session, offload.ToolName, fmt.Sprintf(`{"handle":%q,"path":"$.n"}`, handle))
		hooktest.Call(t, session, "w", `{}`)
		if !slices.Equal(w.ran, want) || !strings.Contains(page.Content, `"values":[1]`) || journal.Close() != nil {
			t.Errorf("ran %v and read %s", w.ran, page.Content)
		}
	}
}

func TestSecretsNeverReachTheJournal(t *testing.T) {
	w := newWorld(t)
	w.options.Secrets = []string{"swordfish"}
	const calls = `w{"password":"hunter2"} x{"url":"https://u:sword%66ish@host"}`
	w.attempt(calls)
	if journal := w.read(); strings.Contains(journal, "hunter2") || strings.Contains(journal, "ish@") || strings.Count(journal, `"stretched":true`) != 2 {
		t.Errorf("journal: %s", journal)
	}
	w.options.Secrets = nil
	w.expect(calls, ``)
	w.expect(`w{"password":"hunter3"}`, `w`)
}

func TestSecretAddedLaterIsMaskedInAReplay(t *testing.T) {
	w := newWorld(t)
	w.attempt(`w{"k":"swordfish"}`)
	w.options.Secrets = []string{"swordfish"}
	if ran, contents := w.attempt(`w{"k":"swordfish"}`); ran != "" || strings.Contains(contents[0], "swordfish") {
		t.Errorf("ran %q and gave %v", ran, contents)
	}
}

func TestMisuseStopsTheRunBeforeTheCall(t *testing.T) {
	w := newWorld(t)
	session, journal := w.open()
	hooktest.Call(t, session, "w", `{}`)

	second := hooktest.Registry(t, w.options, w.tools()...).NewSession(runtime.WithHooks(journal.Hook()))
	if _, err := second.Call(t.Context(), runtime.Call{Name: "w"}); err == nil || !strings.Contains(err.Error(), "open it again") {
		t.Errorf("a second session: %v", err)
	}
	_ = journal.Close()
	if _, err := session.Call(t.Context(), runtime.Call{Name: "w"}); !errors.Is(err, os.ErrClosed) || len(w.ran) != 1 {
		t.Errorf("a closed journal: %v, after %v", err, w.ran)
	}
}

func TestCallThatCannotBeRecordedStopsTheRun(t *testing.T) {
	journal, err := replay.Open(newWorld(t).path)
	if err != nil {
		t.Fatal(err)
	}
	closing := hooktest.Tool("w", func(json.RawMessage) (any, error) { return "written", journal.Close() })
	result, err := hooktest.Registry(t, runtime.Options{}, closing).NewSession(runtime.WithHooks(journal.Hook())).Call(t.Context(), runtime.Call{Name: "w"})
	if err == nil || !strings.Contains(err.Error(), "a retry would repeat it") || result.Outcome != runtime.Succeeded {
		t.Errorf("got %+v, %v", result, err)
	}
}
