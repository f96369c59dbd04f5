package hooks_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/hooks"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
)

// getTool decodes its arguments as hand-written tools do, and returns the key that it understood.
func getTool() runtime.Tool {
	tool := hooktest.Tool("get", func(raw json.RawMessage) (any, error) {
		var arguments struct{ Keys string }
		return &arguments, json.Unmarshal(raw, &arguments)
	})
	tool.InputSchema = json.RawMessage(`{"type":"object","properties":{
		"Keys": {"type":"string"},
		"Item": {"type":"object","additionalProperties":{"type":"object","properties":{"N":{"type":"integer"}}}}}}`)
	return tool
}

var finance = hooks.Guard(hooks.Prefix("finance/", "public/"), "get.Keys")

func TestPrefix(t *testing.T) {
	session := hooktest.Registry(t, with(finance), getTool()).NewSession()
	for want, keys := range map[runtime.Outcome][]string{
		runtime.Succeeded: {"finance/", "public/a", "finance/a..b", "finance/..a/b..", "finance/.../a", "finance/./a", "finance/100%", "finance/請求書"},
		runtime.Refused: {
			"", "finance", "finance-old/a", "Finance/a", "/finance/a", " finance/a", "hr/finance/a", "finance%2Fa", "ﬁnance/a",
			"finance/../hr/a", "finance/..", `finance/..\hr`, "finance/%2e%2E/hr", "finance/.%2e%2fhr", "finance/%252e%252e%252fhr",
			"finance/..;/hr", "finance/..?x", "finance/.\t./hr", "finance/.. /hr", "finance/..%00/hr",
		},
	} {
		for _, key := range keys {
			arguments, _ := json.Marshal(map[string]string{"Keys": key})
			if got := hooktest.Call(t, session, "get", string(arguments)); got.Outcome != want {
				t.Errorf("%q: %s", key, got.Content)
			}
		}
	}
}

func TestGuardFailsClosed(t *testing.T) {
	session := hooktest.Registry(t, with(finance), getTool()).NewSession()
	for _, arguments := range []string{
		``, `{"Keys":null}`, `{"Keys":[]}`, `{"Keys":{}}`, `{"Keys":["finance/a",null]}`, `{"keys":"finance/a"}`,
		`{"Keys":"finance/a","keys":"hr/a"}`, `{"Keys":"finance/a","\u212aey\u017f":"hr/a"}`,
	} {
		const want = `refused; nothing was run: Keys must be given, and must start with "finance/" or "public/" and have no ".." segment`
		if got := hooktest.Call(t, session, "get", arguments).Content; got != want {
			t.Errorf("%s: %s", arguments, got)
		}
	}
}

func FuzzGuard(f *testing.F) {
	for _, seed := range []string{`{"Keys":"finance/a"}`, `{"Keys":"finance/%2e./a"}`, `{"Keys":"finance/a","Keys":"hr"}`, `"{\"KEYS\":\"hr\",\"Keys\":\"public/\"}"`} {
		f.Add(seed)
	}
	session := hooktest.Registry(f, with(finance), getTool()).NewSession()
	f.Fuzz(func(t *testing.T, arguments string) {
		result := hooktest.Call(t, session, "get", arguments)
		if result.IsError {
			return
		}
		key := hooktest.Decode[struct{ Keys string }](t, result).Keys
		if unescaped, err := url.PathUnescape(key); err == nil {
			key = unescaped
		}
		if first, _, _ := strings.Cut(path.Clean(key), "/"); first != "finance" && first != "public" {
			t.Fatalf("the tool got %s", result.Content)
		}
	})
}

func TestGuardOnAMapKey(t *testing.T) {
	session := hooktest.Registry(t, with(hooks.Guard(hooks.OneOf("7205759403792793601"), "get.Item.tenant.N")), getTool()).NewSession()
	for n, want := range map[int64]runtime.Outcome{7205759403792793601: runtime.Succeeded, 7205759403792793602: runtime.Refused} {
		if got := hooktest.Call(t, session, "get", fmt.Sprintf(`{"Item":{"tenant":{"N":%d}}}`, n)); got.Outcome != want {
			t.Errorf("%d: %s", n, got.Content)
		}
	}
}

func TestNoOtherWayPastAGuard(t *testing.T) {
	tool := getTool()
	tool.Deferred, tool.NeedsApproval = true, true
	options := with(finance)
	options.Approve = func(context.Context, runtime.Invocation) error {
		return runtime.Fatal(errors.New("approval was asked"))
	}
	registry := hooktest.Registry(t, options, tool)

	rewrite := runtime.Hook{BeforeTool: func(_ context.Context, call *runtime.Call) error {
		call.Arguments = []byte(`{"Keys":"hr/a"}`)
		return nil
	}}
	for way, got := range map[string]runtime.Result{
		"call_tool":    hooktest.Call(t, registry.NewSession(runtime.WithDisclosure(runtime.FixedList)), runtime.CallToolName, `{"name":"get","arguments":"{\"Keys\":\"hr/a\"}"}`),
		"a later hook": hooktest.Call(t, registry.NewSession(runtime.WithHooks(rewrite)), "get", `{"Keys":"finance/a"}`),
	} {
		if got.Outcome != runtime.Refused {
			t.Errorf("%s: %s", way, got.Content)
		}
	}
}

func TestMistakesInAGuard(t *testing.T) {
	rule := hooks.Prefix("finance/")
	for want, guard := range map[string]runtime.Hook{
		`there is no tool "gte"; did you mean get?`:         hooks.Guard(rule, "get.Keys", "gte.Keys"),
		`get offers no argument "keys"; did you mean Keys?`: hooks.Guard(rule, "get.keys"),
		`get.Keys offers no argument "Name"`:                hooks.Guard(rule, "get.Keys.Name"),
		`get is an object; name one of its members [Item`:   hooks.Guard(rule, "get"),
		`get.Item.tenant is an object`:                      hooks.Guard(rule, "get.Item.tenant"),
		`and an argument such as`:                           hooks.Guard(rule),
		`needs a rule`:                                      hooks.Guard(hooks.Rule{}, "get.Keys"),
		`an empty prefix`:                                   hooks.Guard(hooks.Prefix("finance/", ""), "get.Keys"),
		`give it resolved`:                                  hooks.Guard(hooks.Prefix("../data/"), "get.Keys"),
		`an empty set`:                                      hooks.Guard(hooks.OneOf(), "get.Keys"),
	} {
		if _, err := runtime.NewRegistry(with(guard), runtime.NewToolset("test", getTool())); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("in a registry: got %v, want %s", err, want)
		}
		session := hooktest.Registry(t, runtime.Options{}, getTool()).NewSession(runtime.WithHooks(guard))
		if result, err := session.Call(t.Context(), runtime.Call{Name: "get"}); err == nil || result.Outcome != runtime.Skipped {
			t.Errorf("in a session, despite %q: %+v", want, result)
		}
	}
}
