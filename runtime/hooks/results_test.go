package hooks_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/hooks"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
)

func with(all ...runtime.Hook) runtime.Options { return runtime.Options{Hooks: all} }

var (
	email = regexp.MustCompile(`\S+@\S+`)
	card  = regexp.MustCompile(`\b\d{16}\b`)
)

func TestRedact(t *testing.T) {
	hook := hooks.Redact(email, card, regexp.MustCompile(`z*`), regexp.MustCompile(`one two`), regexp.MustCompile(`two three`))
	for content, want := range map[string]string{
		`{"to":"ann@example.com","n":7205759403792793601}`: `{"to":"#","n":7205759403792793601}`,
		`{"ann@example.com":[true,null,{}]}`:               `{"#":[true,null,{}]}`,
		`{"a@b":1,"c@d":2}`:                                `{"#":1,"#":2}`,
		`["line\n4111111111111111\n\"<\""]`:                `["line\n#\n\"<\""]`,
		`{"card":4111111111111111}`:                        `{"card":"#"}`,
		`"ann\u0040example.com"`:                           `"#"`,
		`"one two three four"`:                             `"# four"`,
		`{"a": "b@c" }`:                                    `{"a": "#" }`,
		`plain text for ann@example.com`:                   `plain text for #`,
		`4111111111111111 is not JSON`:                     `# is not JSON`,
	} {
		results := []runtime.Result{{Content: content}}
		if err := hook.AfterTool(t.Context(), results); err != nil || results[0].Content != strings.ReplaceAll(want, "#", "[hookgen:masked]") {
			t.Errorf("%s: got %s (%v)", content, results[0].Content, err)
		}
	}
}

func TestRedactCoversErrorsAndComesBeforeCutAndStore(t *testing.T) {
	fail := hooktest.Tool("fail", func(json.RawMessage) (any, error) { return nil, errors.New("no mailbox ann@example.com") })
	cards := hooktest.Returning("cards", strings.Repeat("4111111111111111 ", 10_000))
	spy := &spyStore{Store: offload.Memory(1 << 20)}
	for _, options := range []runtime.Options{with(hooks.Redact(email, card)), with(hooks.Redact(email, card), offload.New(spy, offload.Options{}))} {
		session := hooktest.Registry(t, options, fail, cards).NewSession()
		if got := hooktest.Call(t, session, "fail", `{}`); got.Content != "no mailbox [hookgen:masked]" || !got.IsError {
			t.Errorf("error: %+v", got)
		}
		if got := hooktest.Call(t, session, "cards", `{}`).Content; strings.Contains(got, " 41") {
			t.Errorf("result: %s", got[len(got)-300:])
		}
	}
	if strings.Count(spy.seen, "[hookgen:masked]") != 10_000 {
		t.Errorf("stored: %.200s", spy.seen)
	}
}

type spyStore struct {
	offload.Store
	seen string
}

func (s *spyStore) Put(ctx context.Context, key string, data []byte) error {
	s.seen += string(data)
	return s.Store.Put(ctx, key, data)
}

func TestTruncate(t *testing.T) {
	long := strings.Repeat("語", 500)
	session := hooktest.Registry(t, with(hooks.Truncate(100, "cut")), hooktest.Returning("cut", long), hooktest.Returning("whole", long)).NewSession()
	result := hooktest.Call(t, session, "cut", `{}`)
	if text := hooktest.Decode[string](t, result); len(result.Content) > 100 || !regexp.MustCompile(`^語+\[hookgen:cut \d+ more bytes\]$`).MatchString(text) {
		t.Errorf("got %s", result.Content)
	}
	if hooktest.Decode[string](t, hooktest.Call(t, session, "whole", `{}`)) != long {
		t.Error("a tool that was not named was cut")
	}
}

func TestSummarize(t *testing.T) {
	unavailable := errors.New("the summarizer is unavailable")
	summarize := hooks.Summarize(20, func(_ context.Context, result runtime.Result) (string, error) {
		switch result.Name {
		case "declined":
			return "", nil
		case "stopping":
			return "", unavailable
		}
		return fmt.Sprintf("<%.22s>", result.Content), nil
	})
	long := strings.Repeat("x", 30)
	options := with(summarize)
	options.Secrets, options.Defer = []string{"hunter2"}, map[string]bool{"short": true}
	session := hooktest.Registry(t, options,
		hooktest.Returning("long", "hunter2 "+long), hooktest.Returning("short", "x"), hooktest.Returning("declined", long), hooktest.Returning("stopping", long),
		hooktest.Tool("failing", func(json.RawMessage) (any, error) { return nil, errors.New(long) }),
	).NewSession()

	for tool, want := range map[string]string{
		"long":     `{"summary":"<\"[hookgen:masked] xxxx>","original_bytes":49}`,
		"short":    `"x"`,
		"declined": `"` + long + `"`,
		"failing":  long,
	} {
		if got := hooktest.Call(t, session, tool, `{}`).Content; got != want {
			t.Errorf("%s: got %s, want %s", tool, got, want)
		}
	}
	if got := hooktest.Call(t, session, runtime.SearchToolName, `{"query":"short"}`).Content; !strings.HasPrefix(got, `{"tools":`) {
		t.Errorf("search: %s", got)
	}
	if _, err := session.Call(t.Context(), runtime.Call{Name: "stopping"}); !errors.Is(err, unavailable) {
		t.Errorf("got %v", err)
	}
}

func TestMistakesInResultHooks(t *testing.T) {
	for want, hook := range map[string]runtime.Hook{
		`Truncate: there is no tool "gte"; did you mean get?`: hooks.Truncate(100, "gte"),
		`Truncate: the size must be`:                          hooks.Truncate(0),
		`Summarize: there is no tool "put"`:                   hooks.Summarize(100, nil, "put"),
	} {
		_, err := runtime.NewRegistry(with(hook), runtime.NewToolset("test", hooktest.Returning("get", 1)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTruncateLeavesPagesOfAnOffloadedResultWhole(t *testing.T) {
	store := offload.New(offload.Memory(1<<20), offload.Options{Default: offload.Always})
	session := hooktest.Registry(t, with(store, hooks.Truncate(4000)), hooktest.Returning("report", strings.Repeat("x", 20_000))).NewSession()
	handle := hooktest.Decode[struct{ Handle string }](t, hooktest.Call(t, session, "report", `{}`)).Handle
	if page := hooktest.Call(t, session, offload.ToolName, `{"handle":"`+handle+`"}`).Content; len(page) < 4000 || strings.Contains(page, "hookgen:cut") {
		t.Errorf("the page has %d bytes and ends in %s", len(page), page[max(len(page)-200, 0):])
	}
}
