package grouplog_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/grouplog"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/replay"
)

func newLog() (*strings.Builder, *slog.Logger) {
	log := new(strings.Builder)
	return log, slog.New(grouplog.NewHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

var block = regexp.MustCompile(`(?m)^::group::(.*)\n((?:time=.*\n)+)::endgroup::\n`)

func TestConcurrentCallsDoNotInterleave(t *testing.T) {
	const sessions, calls = 5, 8
	log, logger := newLog()
	var started sync.WaitGroup
	started.Add(sessions * calls)
	registry := hooktest.Registry(t, runtime.Options{Logger: logger}, hooktest.Tool("get", func(json.RawMessage) (any, error) {
		started.Done()
		started.Wait() // every call has logged its arguments, and none its end
		logger.Info("the program's own line")
		return "a result", nil
	}))
	var running sync.WaitGroup
	for s := range sessions {
		var step []runtime.Call
		for i := range calls {
			step = append(step, runtime.Call{ID: fmt.Sprint(i), Name: "get", Arguments: fmt.Appendf(nil, `{"n":%d%d}`, s+1, i)})
		}
		running.Go(func() { _, _ = registry.NewSession(runtime.WithID(fmt.Sprint(s+1))).Step(t.Context(), step) })
	}
	running.Wait()

	lines := regexp.MustCompile(`^.* call_id=(\d) session=(\d) arguments=.*:(\d)(\d)}"\n.* call_id=(\d) session=(\d) duration=.*\n$`)
	blocks := block.FindAllStringSubmatch(log.String(), -1)
	for _, b := range blocks {
		if m := lines.FindStringSubmatch(b[2]); b[1] != "get succeeded" || m == nil || m[2]+m[1] != m[3]+m[4] || m[1]+m[2] != m[5]+m[6] {
			t.Errorf("a mixed block: %s", b[0])
		}
	}
	if outside := block.ReplaceAllString(log.String(), ""); len(blocks) != sessions*calls || strings.Count(outside, "\n") != sessions*calls {
		t.Errorf("%d blocks, and outside them: %s", len(blocks), outside)
	}
}

func FuzzModelTextForgesNothing(f *testing.F) {
	for _, text := range []string{
		"x\n::endgroup::\n::error::forged", "\r::add-mask::a", "::group::", ":::group:::", "::::endgroup::::", "##[endgroup]", "###[error]x",
		"##vso[task.complete]", "x%0A::stop-commands::y", "\x1b[2K\x1b[1A", "\u2028\u2029\u0085\v\f\u202e", "\xff:\x00:", "\x7f", ":", "",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		log, logger := newLog()
		session := hooktest.Registry(t, runtime.Options{Logger: logger},
			hooktest.Tool("stop", func(json.RawMessage) (any, error) { return nil, runtime.Fatal(errors.New(text)) }),
			hooktest.Tool("panic", func(json.RawMessage) (any, error) { panic(text) }),
		).NewSession()
		arguments, _ := json.Marshal(map[string]string{text: text})
		for _, name := range []string{text, "stop", "panic"} {
			_, _ = session.Call(t.Context(), runtime.Call{ID: text, Name: name, Arguments: arguments})
		}
		logger.WithGroup(text).With(text, text).Info(text, text, []byte(text))

		blocks := block.FindAllStringSubmatch(log.String(), -1)
		outside := block.ReplaceAllString(log.String(), "")
		if len(blocks) != 3 || strings.Count(outside, "\n") != 1 {
			t.Fatalf("log: %s", log)
		}
		for _, b := range blocks {
			rest := b[1] + " " + b[2] + outside
			hidden := func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }
			if strings.Count(b[2], "\n") != 2 || strings.Contains(b[1], "%") || strings.Contains(rest, "::") || strings.Contains(rest, "##") || strings.ContainsFunc(rest, hidden) {
				t.Fatalf("log: %q", log)
			}
		}
	})
}

func TestOtherRecordsReadAsTheTextHandlers(t *testing.T) {
	var got, want strings.Builder
	record := slog.NewRecord(time.Now(), slog.LevelWarn, "disk full", 0)
	record.Add("free", 0, "session", "1")
	for _, handler := range []slog.Handler{grouplog.NewHandler(&got, nil), slog.NewTextHandler(&want, nil)} {
		derived := handler.WithAttrs([]slog.Attr{slog.Int("try", 2)}).WithGroup("task")
		slog.New(derived).Debug("not enabled")
		if err := errors.Join(derived.Handle(context.Background(), record), handler.Handle(context.Background(), record)); err != nil {
			t.Fatal(err)
		}
	}
	if got.String() != want.String() {
		t.Errorf("got %s, want %s", &got, &want)
	}
}

func TestReplayIsSaidInsideTheBlock(t *testing.T) {
	log, logger := newLog()
	registry := hooktest.Registry(t, runtime.Options{Logger: logger.With("dag", "reports")}, hooktest.Returning("get", 1))
	path := filepath.Join(t.TempDir(), "journal")
	for range 2 {
		journal, err := replay.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		hooktest.Call(t, registry.NewSession(runtime.WithHooks(journal.Hook())), "get", `{}`)
		_ = journal.Close()
	}
	if blocks := block.FindAllString(log.String(), -1); len(blocks) != 2 || !strings.Contains(blocks[1], `"tool replayed" dag=reports`) {
		t.Errorf("log: %s", log)
	}
}
