package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

type nextFunc = func(context.Context) (runtime.Result, error)

func before(hook func(*runtime.Call) error) runtime.Hook {
	return runtime.Hook{BeforeTool: func(_ context.Context, call *runtime.Call) error { return hook(call) }}
}

func after(hook func([]runtime.Result) error) runtime.Hook {
	return runtime.Hook{AfterTool: func(_ context.Context, results []runtime.Result) error { return hook(results) }}
}

func withHooks(hooks ...runtime.Hook) runtime.Options { return runtime.Options{Hooks: hooks} }

func TestHooksRunInOrder(t *testing.T) {
	var events trace
	hook := func(name string) runtime.Hook {
		return runtime.Hook{
			BeforeTool: func(context.Context, *runtime.Call) error { events.add("before:" + name); return nil },
			AroundTool: func(ctx context.Context, _ runtime.Invocation, next nextFunc) (runtime.Result, error) {
				events.add("in:" + name)
				defer events.add("out:" + name)
				_, _ = next(ctx)
				return next(ctx)
			},
			AfterTool: func(context.Context, []runtime.Result) error { events.add("after:" + name); return nil },
		}
	}
	registry := newRegistry(t, withHooks(hook("r")), runtime.NewToolset("test", writer("put", events.records("put"))))
	call(t, registry.NewSession(runtime.WithHooks(hook("s"))), "put", "")
	if want := "before:r before:s in:r in:s put out:s out:r after:r after:s"; events.String() != want {
		t.Errorf("got  %s\nwant %s", &events, want)
	}
}

func TestBeforeToolChangesACall(t *testing.T) {
	hook := before(func(call *runtime.Call) error {
		*call = runtime.Call{ID: "other", Name: "get", Arguments: []byte(`{"n":7205759403792793601}`)}
		return nil
	})
	result := call(t, newSession(t, withHooks(hook), reader("get", echo)), "old_name", "broken")
	if result.ID != "1" || result.Name != "get" || result.Content != `{"n":7205759403792793601}` {
		t.Errorf("got %+v", result)
	}
}

func TestHookSettlesACall(t *testing.T) {
	for _, test := range []struct {
		answer  func() error
		outcome runtime.Outcome
		content string
		stops   bool
	}{
		{func() error { return runtime.Skip("cached") }, runtime.Skipped, "cached", false},
		{func() error { return runtime.Skip("") }, runtime.Skipped, `{"status":"skipped"}`, false},
		{func() error { return errors.New("not today") }, runtime.Refused, "nothing was run: not today", false},
		{func() error { return fmt.Errorf("wrapped: %w", runtime.Fatal(errors.New("private"))) }, runtime.Failed, "stopped", true},
		{func() error { panic("private") }, runtime.Failed, "stopped", true},
	} {
		for _, hook := range []runtime.Hook{
			before(func(*runtime.Call) error { return test.answer() }),
			{AroundTool: func(context.Context, runtime.Invocation, nextFunc) (runtime.Result, error) {
				return runtime.Result{}, test.answer()
			}},
		} {
			var ran trace
			result, err := newSession(t, withHooks(hook), writer("put", ran.records("put"))).Call(t.Context(), runtime.Call{Name: "put"})
			if result.Outcome != test.outcome || result.IsError != (test.outcome != runtime.Skipped) || (err != nil) != test.stops || ran.events != nil {
				t.Errorf("got %+v and %v after running %q; want %s", result, err, &ran, test.outcome)
			}
			wantAll(t, result.Content, test.content)
			wantNone(t, result.Content, "private")
		}
	}
}

func TestAroundToolCannotUndoWhatRan(t *testing.T) {
	cause := errors.New("cause")
	for name, test := range map[string]struct {
		methodErr, hookErr error
		outcome            runtime.Outcome
	}{
		"hides a fatal error": {runtime.Fatal(cause), nil, runtime.Failed},
		"refuses too late":    {nil, cause, runtime.Succeeded},
	} {
		hook := runtime.Hook{AroundTool: func(ctx context.Context, _ runtime.Invocation, next nextFunc) (runtime.Result, error) {
			result, _ := next(ctx)
			return result, test.hookErr
		}}
		result, err := newSession(t, withHooks(hook), writer("put", returning(nil, test.methodErr))).Call(t.Context(), runtime.Call{Name: "put"})
		if !errors.Is(err, cause) || result.Outcome != test.outcome {
			t.Errorf("%s: got %+v and %v", name, result, err)
		}
	}
}

func TestAfterToolSeesEachStepOnceAndUncut(t *testing.T) {
	var events trace
	options := withHooks(after(func(results []runtime.Result) error {
		for i, result := range results {
			events.add(fmt.Sprint(result.Name, ":", len(result.Content)))
			results[i].Content = strings.ToUpper(result.Content)
		}
		events.add(";")
		return nil
	}))
	options.MaxResultBytes = 512
	session := newSession(t, options, reader("big", returning(strings.Repeat("x", 9998), nil)), writer("put", returning(1, nil)))
	results := step(t, session, "big", "put", "big")
	step(t, session)
	step(t, session, "put")
	if want := "big:10000 put:1 big:10000 ; put:1 ;"; events.String() != want {
		t.Errorf("got  %s\nwant %s", &events, want)
	}
	if content := results[0].Content; len(content) > 512 || !strings.Contains(content, "XXX") {
		t.Errorf("want the rewritten result within the budget, got %s", content)
	}
}

func TestFailedAfterToolWithholdsResults(t *testing.T) {
	session := newSession(t, withHooks(after(func([]runtime.Result) error { panic("boom") })), writer("put", returning("unredacted", nil)))
	result, err := session.Call(t.Context(), runtime.Call{Name: "put"})
	wantError(t, err, "AfterTool", "boom")
	wantAll(t, result.Content, "withheld", "succeeded")
	wantNone(t, result.Content, "unredacted")
}

func TestHookChecksTheTools(t *testing.T) {
	var ran trace
	set := runtime.NewToolset("test", reader("get", ran.records("get")), writer("put", echo))
	picky := runtime.Hook{Check: func(tools []runtime.Definition) error { return errors.New("saw " + namesOf(tools)) }}
	_, err := runtime.NewRegistry(runtime.Options{ReadOnly: true, Hooks: []runtime.Hook{picky}}, set)
	wantError(t, err, "saw get put")

	for message, hook := range map[string]runtime.Hook{"saw get put": picky, "belongs in Options.Hooks": {Toolset: set}} {
		results, err := newRegistry(t, runtime.Options{}, set).NewSession(runtime.WithHooks(hook)).Step(t.Context(), calls("get"))
		wantError(t, err, message)
		wantOutcomes(t, results, runtime.Skipped)
	}
	wantNone(t, ran.String(), "get")
}

func TestContextDescribesTheSession(t *testing.T) {
	describe := func(ctx context.Context) string {
		return fmt.Sprint(runtime.SessionID(ctx), "/", runtime.SessionOwner(ctx), "/", runtime.ResultBudget(ctx), "/", runtime.Logger(ctx).Enabled(ctx, 0))
	}
	hook := runtime.Hook{BeforeTool: func(ctx context.Context, _ *runtime.Call) error { return runtime.Skip(describe(ctx)) }}
	registry := newRegistry(t, runtime.Options{MaxResultBytes: 600, Hooks: []runtime.Hook{hook}})
	wantAll(t, call(t, registry.NewSession(runtime.WithID("s1"), runtime.WithOwner("ann")), "any", "").Content, "s1/ann/600/false")
	wantAll(t, describe(t.Context()), "//65536/true")
}
