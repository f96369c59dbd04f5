package offload_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
)

type receipt struct {
	Handle, Note    string
	Bytes           int
	Preview, Cursor json.RawMessage
}

func hooked(store offload.Store, options offload.Options) runtime.Options {
	return runtime.Options{Hooks: []runtime.Hook{offload.New(store, options)}}
}

var always = offload.Options{Default: offload.Always}

func offloaded(t testing.TB, session *runtime.Session, tool string) receipt {
	t.Helper()
	r := hooktest.Decode[receipt](t, hooktest.Call(t, session, tool, `{}`))
	if r.Handle == "" {
		t.Fatalf("the result of %s was not offloaded", tool)
	}
	return r
}

func read(t testing.TB, session *runtime.Session, handle string) runtime.Result {
	t.Helper()
	return hooktest.Call(t, session, offload.ToolName, fmt.Sprintf(`{"handle":%q}`, handle))
}

func openDir(t *testing.T, path string) offload.Store {
	t.Helper()
	store, err := offload.Dir(path, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func TestPolicies(t *testing.T) {
	for name, c := range map[string]struct {
		options offload.Options
		size    int
		want    bool
	}{
		"at the budget":       {offload.Options{}, 64 << 10, false},
		"over the budget":     {offload.Options{}, 64<<10 + 1, true},
		"always":              {always, 3, true},
		"over nothing":        {offload.Options{Default: offload.Over(0)}, 3, true},
		"never":               {offload.Options{Default: offload.Never}, 1 << 20, false},
		"at the size":         {offload.Options{Default: offload.Over(100)}, 100, false},
		"over the size":       {offload.Options{Default: offload.Over(100)}, 101, true},
		"the tool's never":    {offload.Options{Default: offload.Always, Tools: map[string]offload.Policy{"get": offload.Never}}, 100, false},
		"the tool's always":   {offload.Options{Tools: map[string]offload.Policy{"get": offload.Always}}, 100, true},
		"the tool's own zero": {offload.Options{Default: offload.Always, Tools: map[string]offload.Policy{"get": 0}}, 100, false},
	} {
		t.Run(name, func(t *testing.T) {
			get := hooktest.Returning("get", strings.Repeat("x", c.size-len(`""`)))
			result := hooktest.Call(t, hooktest.Registry(t, hooked(offload.Memory(1<<20), c.options), get).NewSession(), "get", `{}`)
			if got := strings.HasPrefix(result.Content, `{"handle":`); got != c.want {
				t.Errorf("got %.100s", result.Content)
			}
		})
	}
}

func TestErrorsSearchesAndReadsStayInPlace(t *testing.T) {
	get := hooktest.Returning("get_report", "text")
	get.Deferred = true
	fail := hooktest.Tool("fail", func(json.RawMessage) (any, error) { return nil, errors.New("no such report") })
	session := hooktest.Registry(t, hooked(offload.Memory(1<<20), always), get, fail).NewSession()

	if result := hooktest.Call(t, session, "fail", `{}`); result.Content != "no such report" {
		t.Errorf("error: %s", result.Content)
	}
	if result := hooktest.Call(t, session, runtime.SearchToolName, `{"query":"report"}`); !strings.HasPrefix(result.Content, `{"tools":`) {
		t.Errorf("search: %s", result.Content)
	}
	if result := read(t, session, offloaded(t, session, "get_report").Handle); result.Content != `{"text":"\"text\"","total_bytes":6}` {
		t.Errorf("read: %s", result.Content)
	}
}

func TestPreviewKeepsTheShapeWithinItsSize(t *testing.T) {
	get := hooktest.Returning("get", listing(1000))
	for _, c := range []struct{ budget, preview, most int }{{64 << 10, 0, 2048}, {64 << 10, 300, 300}, {512, 0, 400}} {
		options := hooked(offload.Memory(1<<20), offload.Options{Default: offload.Always, PreviewBytes: c.preview})
		options.MaxResultBytes = c.budget
		result := hooktest.Call(t, hooktest.Registry(t, options, get).NewSession(), "get", `{}`)
		r := hooktest.Decode[receipt](t, result)
		if len(r.Preview) > c.most || len(r.Preview) < c.most/3 || !strings.HasPrefix(string(r.Preview), `{"Items":[{"Key":"reports/0000.csv"`) ||
			!strings.Contains(string(r.Preview), "more items") || strings.Contains(result.Content, `"_cut"`) {
			t.Errorf("%+v: %s", c, result.Content)
		}
	}
}

func TestReceiptSaysWhenTheStoredResultIsCut(t *testing.T) {
	options := hooked(offload.Memory(1<<20), always)
	options.MaxResultBytes, options.MaxReadBytes = 1000, 5000
	session := hooktest.Registry(t, options, hooktest.Returning("long", listing(1000)), hooktest.Returning("short", listing(50))).NewSession()
	for tool, want := range map[string]bool{"long": true, "short": false} {
		if note := offloaded(t, session, tool).Note; strings.Contains(note, "cut before it was stored") != want {
			t.Errorf("%s: %s", tool, note)
		}
	}
}

func TestWhoMayRead(t *testing.T) {
	type identity struct{ owner, id string }
	for name, c := range map[string]struct {
		share          bool
		writer, reader identity
		want           bool
	}{
		"the same conversation":   {false, identity{"ann", "1"}, identity{"ann", "1"}, true},
		"another session":         {false, identity{"", "1"}, identity{"", "2"}, false},
		"the owner's other":       {false, identity{"ann", "1"}, identity{"ann", "2"}, false},
		"another owner's same id": {false, identity{"ann", "1"}, identity{"bob", "1"}, false},
		"names that run together": {false, identity{"a/b", "c"}, identity{"a", "b/c"}, false},
		"shared, same owner":      {true, identity{"ann", "1"}, identity{"ann", "2"}, true},
		"shared, another owner":   {true, identity{"ann", "1"}, identity{"bob", "1"}, false},
		"shared, no owner":        {true, identity{"", "1"}, identity{"", "2"}, false},
		"shared, id like owner":   {true, identity{"ann", "1"}, identity{"", "ann"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			store := offload.Memory(1 << 20)
			replica := func(who identity) *runtime.Session {
				options := hooked(store, offload.Options{Default: offload.Always, ShareByOwner: c.share})
				return hooktest.Registry(t, options, hooktest.Returning("get", "private")).NewSession(runtime.WithOwner(who.owner), runtime.WithID(who.id))
			}
			reader := replica(c.reader)
			got := read(t, reader, offloaded(t, replica(c.writer), "get").Handle)
			if c.want && !strings.Contains(got.Content, "private") || !c.want && got.Content != read(t, reader, "../unknown").Content {
				t.Errorf("got %s", got.Content)
			}
		})
	}
}

func TestHandlesAreRandomAndSurviveARestore(t *testing.T) {
	registry := hooktest.Registry(t, hooked(offload.Memory(1<<20), always), hooktest.Returning("get", "same"))
	session := registry.NewSession()
	first, second := offloaded(t, session, "get").Handle, offloaded(t, session, "get").Handle
	if first == second || len(first) < 26 {
		t.Errorf("handles %s and %s", first, second)
	}
	saved, _ := session.Save()
	restored, err := registry.RestoreSession(saved)
	if err != nil || read(t, restored, first).IsError {
		t.Errorf("the restored session cannot read its result (%v)", err)
	}
}

func TestStoreFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hunter2-results")
	var log strings.Builder
	options := hooked(openDir(t, path), always)
	options.MaxResultBytes, options.Secrets, options.Logger = 1000, []string{"hunter2"}, slog.New(slog.NewTextHandler(&log, nil))
	session := hooktest.Registry(t, options, hooktest.Returning("long", listing(1000)), hooktest.Returning("short", 7)).NewSession()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}

	for tool, want := range map[string]string{"long": `"result":{"Items":[{"Key":"reports/0000.csv"`, "short": `"result":7}`} {
		result := hooktest.Call(t, session, tool, `{}`)
		r := hooktest.Decode[receipt](t, result)
		if r.Handle != "" || !strings.Contains(r.Note, "could not be stored") || !strings.Contains(result.Content, want) ||
			strings.Count(result.Content, `"_cut"`) > 1 || strings.Contains(result.Content, "-results") {
			t.Errorf("%s: %s", tool, result.Content)
		}
	}
	if !strings.Contains(log.String(), `level=ERROR msg="result not stored"`) || !strings.Contains(log.String(), "[hookgen:masked]-results") {
		t.Errorf("log: %s", &log)
	}
}

func TestDamagedOrNewerResultIsNotShown(t *testing.T) {
	for want, change := range map[string][2]string{"is damaged": {"1200", "9200"}, "format 2": {"hookgen-result 1", "hookgen-result 2"}} {
		dir := t.TempDir()
		var log strings.Builder
		options := hooked(openDir(t, dir), always)
		options.Logger = slog.New(slog.NewTextHandler(&log, nil))
		session := hooktest.Registry(t, options, hooktest.Returning("get", "total 1200")).NewSession()
		handle := offloaded(t, session, "get").Handle

		path, data := onlyFile(t, dir)
		if err := os.WriteFile(path, []byte(strings.Replace(data, change[0], change[1], 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		if result := read(t, session, handle); !result.IsError || !strings.Contains(log.String(), want) {
			t.Errorf("got %s, with log %s", result.Content, &log)
		}
	}
}

func onlyFile(t *testing.T, dir string) (path, data string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(paths) != 1 {
		t.Fatalf("files: %v", paths)
	}
	content, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return paths[0], string(content)
}

func TestSecretsNeverReachTheStore(t *testing.T) {
	const secret = `p@ss/"w0rd`
	login := hooktest.Tool("login", func(arguments json.RawMessage) (any, error) {
		return map[string]any{
			"plain": secret, "url": url.QueryEscape(secret), "base64": base64.StdEncoding.EncodeToString([]byte(secret)),
			"token": "a-sensitive-field", "echo": string(arguments), "kept": "visible",
		}, nil
	})
	login.Sensitive = []string{"token", "pin"}
	careless := runtime.Hook{AfterTool: func(_ context.Context, results []runtime.Result) error {
		results[0].Content += " fetched with " + secret
		return nil
	}}
	dir := t.TempDir()
	options := runtime.Options{Secrets: []string{secret}, Hooks: []runtime.Hook{careless, offload.New(openDir(t, dir), always)}}
	hooktest.Call(t, hooktest.Registry(t, options, login).NewSession(), "login", `{"pin":"a-sensitive-argument"}`)

	_, stored := onlyFile(t, dir)
	if strings.Contains(stored, "w0rd") || strings.Contains(stored, "cEBzcy8i") || strings.Contains(stored, "a-sensitive") || !strings.Contains(stored, "visible") {
		t.Errorf("stored: %s", stored)
	}
}

func TestSecretAddedLaterCannotBeReadInParts(t *testing.T) {
	registry := hooktest.Registry(t, hooked(offload.Memory(1<<20), always), hooktest.Returning("get", "key=swordfish;"))
	session := registry.NewSession()
	r := reader{t, session, offloaded(t, session, "get").Handle}
	if err := registry.AddSecrets("swordfish"); err != nil {
		t.Fatal(err)
	}
	var text string
	for page := range r.pages(`"limit":3`) {
		text += page.Text
	}
	if text != `"key=[hookgen:masked];"` || r.page(`"search":"sword"`).TotalMatches != 0 {
		t.Errorf("got %s", text)
	}
}

func TestMistakesInTheSetup(t *testing.T) {
	for want, hook := range map[string]runtime.Hook{
		"did you mean get_report?": offload.New(offload.Memory(1), offload.Options{Tools: map[string]offload.Policy{"get_reprot": offload.Always}}),
		"the store is nil":         offload.New(nil, offload.Options{}),
	} {
		_, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{hook}}, runtime.NewToolset("test", hooktest.Returning("get_report", 1)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestConcurrentSessions(t *testing.T) {
	whoAmI := hooktest.Returning("get", nil)
	whoAmI.Run = func(ctx context.Context, _ json.RawMessage) (any, error) { return runtime.SessionID(ctx), nil }
	for _, store := range []offload.Store{offload.Memory(1 << 20), openDir(t, t.TempDir())} {
		registry := hooktest.Registry(t, hooked(store, always), whoAmI)
		var sessions sync.WaitGroup
		for range 50 {
			sessions.Go(func() {
				session := registry.NewSession()
				if got := read(t, session, offloaded(t, session, "get").Handle); !strings.Contains(got.Content, session.ID()) {
					t.Errorf("session %s read %s", session.ID(), got.Content)
				}
			})
		}
		sessions.Wait()
	}
}
