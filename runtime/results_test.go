package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"log/slog"
	"math"
	"math/big"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/hookgen/hookgen/runtime"
)

type (
	class string
	link  struct {
		Name string
		Next *link
	}
	paging     struct{ Page int }
	cursoring  struct{ Page, After string }
	unshowable struct{}
	panicky    struct{}
)

func (unshowable) MarshalJSON() ([]byte, error) { return nil, errors.New("no form") }
func (panicky) MarshalJSON() ([]byte, error)    { panic("bad marshaller") }

func TestResultsAreEncodedForAModel(t *testing.T) {
	cycle := &link{Name: "a"}
	cycle.Next = cycle
	selfish := map[string]any{}
	selfish["me"] = selfish
	closed := make(chan int, 2)
	closed <- 1
	closed <- 2
	close(closed)
	instant := time.Date(2026, 9, 1, 8, 9, 10, 5e8, time.UTC)
	file, _ := fstest.MapFS{"a": {Data: []byte("hi"), Mode: 0o600, ModTime: instant}}.Stat("a")

	for _, test := range []struct {
		name  string
		value any
		want  string
	}{
		{"nothing", nil, `{"status":"succeeded"}`},
		{"empty struct", &struct{}{}, `{"status":"succeeded"}`},
		{"nil pointer", (*link)(nil), `{"status":"succeeded","result":null}`},
		{"empty string", "", `""`},
		{"false", false, `false`},
		{"nil list", []string(nil), `[]`},
		{"empty map", map[string]int{}, `{}`},
		{"markup", "a<b && c", `"a<b && c"`},
		{"not finite", []float64{math.NaN(), math.Inf(1), 0.1}, `["NaN","+Inf",0.1]`},
		{"large integers", []any{int64(7205759403792793601), uint64(math.MaxUint64), json.Number("1e400")}, `[7205759403792793601,18446744073709551615,1e400]`},
		{"any keys", map[any]any{1: "a", "1": "a", true: nil}, `{"1":"a","1 (2)":"a","true":null}`},
		{"pointer cycle", cycle, `{"Name":"a","Next":"[hookgen:cut cycle]"}`},
		{"map cycle", selfish, `{"me":"[hookgen:cut cycle]"}`},
		{"shared pointer", slices.Repeat([]*link{{Name: "a"}}, 2), `[{"Name":"a"},{"Name":"a"}]`},
		{"binary", struct{ Body []byte }{[]byte{0xff, 0}}, `{"Body":"/wA="}`},
		{"text bytes", struct{ Body []byte }{[]byte("é\r\n")}, `{"BodyText":"é\r\n"}`},
		{"bytes alone", []byte("hi"), `{"data_text":"hi"}`},
		{"bytes in a list", [][]byte{[]byte("hi"), {}}, `["aGk=",""]`},
		{"binary string", "\xff", `{"base64":"/w=="}`},
		{"zeros stay and nils go", struct {
			N     int
			B     bool
			S     string
			Empty []int
			Nil   []int
			P     *int
			Class class
		}{Empty: []int{}}, `{"N":0,"B":false,"S":"","Empty":[]}`},
		{"tags", struct {
			A int `json:"a,omitempty"`
			B int `json:"-"`
			C int `url:"c"`
			F func()
		}{F: func() {}}, `{"a":0,"c":0}`},
		{"promoted fields", struct{ paging }{paging{2}}, `{"Page":2}`},
		{"colliding fields", struct {
			paging
			cursoring
		}{paging{2}, cursoring{"p", "a"}}, `{"paging":{"Page":2},"cursoring":{"Page":"p","After":"a"}}`},
		{"times", []any{instant, &instant, 90 * time.Second}, `["2026-09-01T08:09:10.5Z","2026-09-01T08:09:10.5Z","1m30s"]`},
		{"own forms", []any{netip.MustParseAddr("192.0.2.1"), big.NewInt(7), errors.New("e")}, `["192.0.2.1",7,"e"]`},
		{"errors", []error{&fs.PathError{Op: "stat", Path: "a", Err: fs.ErrNotExist}, nil, (*brokenError)(nil)}, `["stat a: file does not exist",null,"<nil>"]`},
		{"file", file, `{"Name":"a","Size":2,"Mode":"-rw-------","ModTime":"2026-09-01T08:09:10.5Z","IsDir":false}`},
		{"byte array", struct{ Sum [2]byte }{[2]byte{'h', 'i'}}, `{"Sum":"aGk="}`},
		{"promoted through a pointer", []struct{ *paging }{{}, {&paging{2}}}, `[{},{"Page":2}]`},
		{"null from a marshaller", struct{ A, B json.RawMessage }{[]byte("null"), []byte("1")}, `{"B":1}`},
		{"failing marshaller", []unshowable{{}}, `["[hookgen:cut cannot be shown: no form]"]`},
		{"raw JSON", json.RawMessage(`{ "a": "\u003c" }`), `{"a":"<"}`},
		{"iterator", slices.Values([]int{1, 2}), `[1,2]`},
		{"pairs", slices.All([]string{"a"}), `[[0,"a"]]`},
		{"channel", closed, `[1,2]`},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := call(t, newSession(t, runtime.Options{}, writer("tool", returning(test.value, nil))), "tool", "")
			if result.IsError || result.Content != test.want {
				t.Errorf("got %s (%s)\nwant %s", result.Content, result.Outcome, test.want)
			}
		})
	}
}

func TestDeepResultIsCut(t *testing.T) {
	var chain *link
	for range 100_000 {
		chain = &link{Next: chain}
	}
	result := call(t, newSession(t, runtime.Options{}, reader("tool", returning(chain, nil))), "tool", "")
	decode[any](t, result.Content)
	wantAll(t, result.Content, "nested too deeply")
}

type brokenError struct{ text string }

func (e *brokenError) Error() string { return e.text }

func TestPanicGoesToTheLogAlone(t *testing.T) {
	explode := func(context.Context, json.RawMessage) (any, error) { panic("boom") }
	body := new(stream)
	for _, test := range []struct {
		tool    runtime.Tool
		outcome runtime.Outcome
		content string
		logged  string
	}{
		{reader("read", explode), runtime.Failed, "internal error.", "boom"},
		{writer("write", explode), runtime.Failed, "outcome is unknown", "boom"},
		{reader("typed_nil", returning(nil, (*brokenError)(nil))), runtime.Failed, "internal error.", "nil pointer"},
		{reader("encode_read", returning(panicky{}, nil)), runtime.Failed, "internal error.", "bad marshaller"},
		{writer("encode_write", returning([]any{panicky{}, body}, nil)), runtime.Succeeded, `"succeeded"`, "bad marshaller"},
	} {
		t.Run(test.tool.Name, func(t *testing.T) {
			var log trace
			results := step(t, newSession(t, runtime.Options{Logger: log.logger(slog.LevelInfo)}, test.tool), test.tool.Name)
			wantOutcomes(t, results, test.outcome)
			wantAll(t, results[0].Content, test.content)
			wantNone(t, results[0].Content, test.logged, "goroutine")
			wantAll(t, log.String(), "level=ERROR", test.logged, "stack=", "results_test.go")
		})
	}
	body.wantClosedOnce(t)
}

func TestEndlessStreamIsBoundedAndClosed(t *testing.T) {
	failing := runtime.Hook{AfterTool: func(context.Context, []runtime.Result) error { return errors.New("hook failed") }}
	for name, hooks := range map[string][]runtime.Hook{"alone": nil, "before a failing hook": {failing}} {
		t.Run(name, func(t *testing.T) {
			body := new(stream)
			session := newSession(t, runtime.Options{Hooks: hooks, MaxReadBytes: 100 << 10}, reader("get", returning(download{Body: body}, nil)))
			result, err := session.Call(t.Context(), runtime.Call{Name: "get"})
			if (err != nil) != (hooks != nil) || len(result.Content) > 64<<10 || body.read.Load() > 101<<10 {
				t.Errorf("read %d bytes and gave %d, with error %v", body.read.Load(), len(result.Content), err)
			}
			body.wantClosedOnce(t)
		})
	}
}

func TestStreamsAreClosedOnEveryPath(t *testing.T) {
	for name, tool := range map[string]func(*stream) runtime.Tool{
		"beside an error": func(s *stream) runtime.Tool { return reader("get", returning(&download{Body: s}, io.ErrClosedPipe)) },
		"given twice":     func(s *stream) runtime.Tool { return reader("get", returning([]io.Reader{s, s}, nil)) },
		"in cut items": func(s *stream) runtime.Tool {
			return reader("get", returning([]download{{Body: new(stream)}, {Body: s}}, nil))
		},
		"in cut members": func(s *stream) runtime.Tool {
			return reader("get", returning(map[string]any{"a": new(stream), "b": s}, nil))
		},
		"sensitive": func(s *stream) runtime.Tool {
			tool := reader("get", returning(download{Body: s}, nil))
			tool.Sensitive = []string{"Body"}
			return tool
		},
	} {
		t.Run(name, func(t *testing.T) {
			body := &stream{source: strings.NewReader("text")}
			call(t, newSession(t, runtime.Options{}, tool(body)), "get", "")
			body.wantClosedOnce(t)
		})
	}
}

func TestStreamThatFails(t *testing.T) {
	get := func(context.Context, json.RawMessage) (any, error) {
		return download{Body: io.NopCloser(io.MultiReader(strings.NewReader("start"), iotest.ErrReader(errors.New("reset"))))}, nil
	}
	refused := iter.Seq2[int, error](func(yield func(int, error) bool) { yield(0, errors.New("denied")) })
	session := newSession(t, runtime.Options{}, reader("read", get), writer("write", get), writer("iterate", returning(refused, nil)))
	results := step(t, session, "read", "write", "iterate")
	wantOutcomes(t, results, runtime.Failed, runtime.Succeeded, runtime.Failed)
	wantAll(t, results[1].Content, `"start[hookgen:cut the rest: reset]"`)
}

func TestLiveDataIsShownWhenTheWaitEnds(t *testing.T) {
	for name, follow := range map[string]runFunc{
		"stream": func(context.Context, json.RawMessage) (any, error) {
			r, w := io.Pipe()
			go io.WriteString(w, "first\xe8") //nolint:errcheck // the reader takes it all
			return r, nil
		},
		"channel": func(context.Context, json.RawMessage) (any, error) {
			events := make(chan string, 1)
			events <- "first"
			return events, nil
		},
		"iterator": func(ctx context.Context, _ json.RawMessage) (any, error) {
			return iter.Seq2[string, error](func(yield func(string, error) bool) {
				if yield("first", nil) {
					<-ctx.Done()
					yield("", ctx.Err())
				}
			}), nil
		},
	} {
		for timeout, wait := range map[time.Duration]time.Duration{0: 30 * time.Second, 100 * time.Second: 90 * time.Second} {
			t.Run(fmt.Sprint(name, " with timeout ", timeout), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					started := time.Now()
					results := step(t, newSession(t, runtime.Options{Timeout: timeout}, reader("follow", follow)), "follow")
					wantOutcomes(t, results, runtime.Succeeded)
					wantAll(t, results[0].Content, `"first`, "still open")
					if waited := time.Since(started); waited != wait {
						t.Errorf("waited %s, want %s", waited, wait)
					}
				})
			})
		}
	}
}

func TestEndlessIteratorStops(t *testing.T) {
	count := iter.Seq[int](func(yield func(int) bool) {
		for i := 0; yield(i); i++ {
		}
	})
	result := call(t, newSession(t, runtime.Options{MaxResultBytes: 512}, reader("count", returning(count, nil))), "count", "")
	decode[any](t, result.Content)
	wantAll(t, result.Content, `{"result":[0,1,2,`, `"[hookgen:cut more items]"`)
}

func TestCutFallsBetweenCharacters(t *testing.T) {
	text := strings.Repeat("語", 500)
	for _, content := range []string{text, `"` + text + `"`, `{"a":"` + text + `"}`} {
		result := runtime.Result{Content: content}
		result.Cut(100)
		if len(result.Content) > 100 || !utf8.ValidString(result.Content) || json.Valid([]byte(content)) != json.Valid([]byte(result.Content)) {
			t.Errorf("cut to %q", result.Content)
		}
		wantAll(t, result.Content, fmt.Sprintf("語[hookgen:cut %d more bytes]", 3*(500-strings.Count(result.Content, "語"))))
	}
}

func TestLargeMemberLeavesTheSmallOnesWhole(t *testing.T) {
	value := struct {
		Body     io.Reader
		Text     string
		Items    []int
		Metadata map[string]string
		Owner    *link
	}{new(stream), strings.Repeat("y", 1<<20), make([]int, 100_000), map[string]string{"a": "b"}, &link{Name: "ann"}}
	result := call(t, newSession(t, runtime.Options{}, reader("get", returning(value, nil))), "get", "")
	if len(result.Content) > 64<<10 || len(result.Content) < 60<<10 {
		t.Errorf("got %d bytes, want nearly all of the budget", len(result.Content))
	}
	got := decode[struct {
		Text  string
		Items []any
		Cut   string `json:"_cut"`
	}](t, result.Content)
	wantAll(t, result.Content, `"Metadata":{"a":"b"},"Owner":{"Name":"ann"}`, fmt.Sprintf("cut %d more items]", 100_000-(len(got.Items)-1)))
	wantAll(t, got.Text, fmt.Sprintf("cut %d more bytes]", 1<<20-strings.Index(got.Text, "[")))
	wantAll(t, got.Cut, "BodyText, Text, Items")
}

func TestLongErrorIsCut(t *testing.T) {
	session := newSession(t, runtime.Options{MaxResultBytes: 512}, reader("get", returning(nil, errors.New("\xff"+strings.Repeat("e", 9000)))))
	if result := call(t, session, "get", ""); len(result.Content) > 512 || !result.IsError || !utf8.ValidString(result.Content) {
		t.Errorf("got %+v", result)
	}
}

func TestACutWithholdsAHandWrittenCursorAndWarnsAWriter(t *testing.T) {
	page := returning(struct {
		Items     []int
		NextToken string
	}{make([]int, 1000), "page-two"}, nil)
	session := newSession(t, runtime.Options{MaxResultBytes: 1000}, reader("peek", page), writer("pop", page))
	for name, warned := range map[string]bool{"peek": false, "pop": true} {
		content := call(t, session, name, `{}`).Content
		if strings.Contains(content, "page-two") || !strings.Contains(content, "cursor is withheld") || strings.Contains(content, "The call has run") != warned {
			t.Errorf("%s: %s", name, content)
		}
	}
}
