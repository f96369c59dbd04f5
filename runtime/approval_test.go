package runtime_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/fixture"
	"github.com/hookgen/hookgen/runtime/internal/fixture/tools"
)

// guarded has "drop", which needs approval and takes a sensitive "password", beside "get" and a deferred "put".
func guarded(t *testing.T, options runtime.Options) (*runtime.Registry, *trace) {
	ran := new(trace)
	drop, put := writer("drop", ran.records("drop")), writer("put", ran.records("put"))
	drop.NeedsApproval, drop.Sensitive, put.Deferred = true, []string{"password"}, true
	set := runtime.NewToolset("test", drop, put, reader("get", ran.records("get")))
	set.MaxRetries = 2
	return newRegistry(t, options, set), ran
}

func restore(t *testing.T, registry *runtime.Registry, session *runtime.Session) *runtime.Session {
	t.Helper()
	saved, err := session.Save()
	if err == nil {
		session, err = registry.RestoreSession(saved)
	}
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func resume(t *testing.T, session *runtime.Session, decisions ...runtime.Decision) []runtime.Result {
	t.Helper()
	results, err := session.Resume(t.Context(), decisions...)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func approve(result runtime.Result) runtime.Decision {
	return runtime.Decision{Ticket: result.Ticket, Approve: true}
}

func TestApprovalByCallback(t *testing.T) {
	var asked trace
	options := withHooks(before(func(call *runtime.Call) error {
		call.Arguments = []byte(strings.ReplaceAll(string(call.Arguments), "draft", "final"))
		return nil
	}))
	options.Approve = func(_ context.Context, call runtime.Invocation) error {
		if asked.add(string(call.MaskedArguments)); strings.Contains(string(call.Arguments), "hunter2") {
			return nil
		}
		return errors.New("ask Ann first")
	}
	registry, ran := guarded(t, options)
	results := step(t, registry.NewSession(), `drop {"a":"draft","password":"hunter2"}`, "drop", "drop {", "get")
	wantOutcomes(t, results, runtime.Succeeded, runtime.Refused, runtime.Retry, runtime.Succeeded)
	wantAll(t, results[1].Content, "ask Ann first")
	if asked.String() != `{"a":"final","password":"`+masked+`"} {}` || ran.String() != "drop get" {
		t.Errorf("asked about %s and ran %s", &asked, ran)
	}
}

func TestPauseAndResumeKeepOrder(t *testing.T) {
	var seen trace
	registry, ran := guarded(t, withHooks(
		before(func(call *runtime.Call) error { seen.add("before" + call.ID); return nil }),
		after(func(results []runtime.Result) error {
			for _, result := range results {
				seen.add("after" + result.ID)
			}
			return nil
		})))
	session := registry.NewSession()
	results := step(t, session, "put", `drop {"n":7205759403792793601,"s":"<é>"}`, "get", "drop")
	wantOutcomes(t, results, runtime.Succeeded, runtime.AwaitingApproval, runtime.Postponed, runtime.AwaitingApproval)

	session = restore(t, registry, session)
	results = resume(t, session, approve(results[1]), runtime.Decision{Ticket: results[3].Ticket, Reason: "once is enough"})
	wantOutcomes(t, results, runtime.Succeeded, runtime.Succeeded, runtime.Succeeded, runtime.Refused)
	wantAll(t, results[1].Content, `{"n":7205759403792793601,"s":"<é>"}`)
	wantAll(t, results[3].Content, "once is enough")
	if ran.String() != "put drop get" || seen.String() != "before1 before2 before3 before4 after1 after2 after3 after4" || session.Pending() != nil {
		t.Errorf("ran %s; hooks saw %s; pending: %v", ran, &seen, session.Pending())
	}
}

func TestCallbackPausesOneCallAtATime(t *testing.T) {
	registry, ran := guarded(t, runtime.Options{Approve: func(context.Context, runtime.Invocation) error { return runtime.ErrPause }})
	session := registry.NewSession()
	results := step(t, session, "drop", "drop")
	wantOutcomes(t, results, runtime.AwaitingApproval, runtime.Postponed)
	results = resume(t, session, approve(results[0]))
	wantOutcomes(t, results, runtime.Succeeded, runtime.AwaitingApproval)
	wantOutcomes(t, resume(t, session, approve(results[1])), runtime.Succeeded, runtime.Succeeded)
	if ran.String() != "drop drop" {
		t.Errorf("ran %s", ran)
	}
}

func TestBadResumeLosesNothing(t *testing.T) {
	registry, ran := guarded(t, runtime.Options{})
	session := registry.NewSession()
	results := step(t, session, "drop", "drop")
	first, second := approve(results[0]), approve(results[1])
	for message, decisions := range map[string][]runtime.Decision{
		"needs a decision": nil, "no pending call": {{Ticket: "other"}}, "awaits approval too": {first}, "repeated": {first, first},
	} {
		_, err := session.Resume(t.Context(), decisions...)
		wantError(t, err, message)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := session.Resume(cancelled, first, second)
	wantError(t, err, "canceled")

	resume(t, session, first, second)
	_, err = session.Resume(t.Context(), first, second)
	wantError(t, err, "settled already")
	if ran.String() != "drop drop" {
		t.Errorf("ran %s", ran)
	}
}

func TestAbandonedAndStoppedStepsAreNotPending(t *testing.T) {
	registry, ran := guarded(t, withHooks(before(func(call *runtime.Call) error {
		return map[string]error{"get": runtime.Fatal(errors.New("stop"))}[call.Name]
	})))
	session := registry.NewSession()
	session.Abandon(call(t, session, "drop", "").Ticket)
	results, err := session.Step(t.Context(), calls("drop", "get"))
	wantError(t, err, "stop")
	wantOutcomes(t, results, runtime.Skipped, runtime.Failed)
	if session.Pending() != nil || ran.events != nil {
		t.Errorf("ran %s; pending: %v", ran, session.Pending())
	}
}

func TestSensitiveArgumentsAreGivenAgain(t *testing.T) {
	registry, ran := guarded(t, runtime.Options{})
	session := registry.NewSession()
	decision := approve(call(t, session, "drop", `{"table":"<a>","password":"hunter2","note":"later-secret"}`))
	if err := registry.AddSecrets("later-secret"); err != nil {
		t.Fatal(err)
	}
	saved, _ := session.Save()
	wantNone(t, string(saved), "hunter2", "later-secret")
	wantNone(t, string(session.Pending()[0].Arguments), "hunter2", "later-secret")

	wantOutcomes(t, resume(t, restore(t, registry, session), runtime.Decision{Ticket: decision.Ticket}), runtime.Refused)
	session = restore(t, registry, restore(t, registry, session))
	if pending := session.Pending(); len(pending) != 1 || !pending[0].NeedsArguments {
		t.Fatalf("pending: %+v", pending)
	}
	_, err := session.Resume(t.Context(), decision)
	wantError(t, err, "Decision.Arguments")
	decision.Arguments = []byte(`{"table":"b","password":"hunter2","note":"later-secret"}`)
	_, err = session.Resume(t.Context(), decision)
	wantError(t, err, "differ")
	decision.Arguments = []byte(`{"password":"hunter2","note":"later-secret","table":"<a>"}`)
	wantOutcomes(t, resume(t, session, decision), runtime.Succeeded)
	if ran.String() != "drop" {
		t.Errorf("ran %s", ran)
	}
}

func TestRestoreRefusesWhatIsNotASession(t *testing.T) {
	registry, _ := guarded(t, runtime.Options{})
	saved, _ := registry.NewSession(runtime.WithOwner("ann")).Save()
	for data, message := range map[string]string{
		string(saved): "another owner", string(saved[:20]): "damaged", "": "damaged", "{}": "not a saved session", `{"format":2,"id":[]}`: "upgrade",
	} {
		_, err := registry.RestoreSession([]byte(data), runtime.WithOwner("bob"))
		wantError(t, err, message)
	}
}

// The file was saved by the first release and must never be rewritten.
func TestSessionOfFormat1Opens(t *testing.T) {
	saved, err := os.ReadFile("../testdata/compat/v1/session.json")
	if err != nil {
		t.Fatal(err)
	}
	registry, ran := guarded(t, runtime.Options{})
	session, err := registry.RestoreSession(saved, runtime.WithOwner("ann"))
	if err != nil {
		t.Fatal(err)
	}
	if got := session.ID() + ": " + namesOf(session.Definitions()); got != "chat-1: drop get search_tools put" {
		t.Errorf("got %s", got)
	}
	results := resume(t, session, runtime.Decision{Ticket: session.Pending()[0].Ticket, Approve: true, Arguments: []byte(`{"table":"a","password":"hunter2"}`)})
	wantOutcomes(t, results, runtime.Succeeded, runtime.Retry, runtime.Succeeded, runtime.Succeeded)
	if ran.String() != "drop put" || results[3].Content != `{"n":7205759403792793601}` {
		t.Errorf("ran %s and got %+v", ran, results)
	}
}

func TestAPostponedCallCanBeRefused(t *testing.T) {
	registry, ran := guarded(t, runtime.Options{})
	session := registry.NewSession()
	paused, err := session.Step(t.Context(), calls("drop", "put"))
	if err != nil {
		t.Fatal(err)
	}
	results := resume(t, session, runtime.Decision{Ticket: paused[0].Ticket}, runtime.Decision{Ticket: paused[1].Ticket})
	if results[0].Outcome != runtime.Refused || results[1].Outcome != runtime.Refused || ran.String() != "" {
		t.Errorf("got %v, and %q ran", results, ran)
	}
}

func TestACancelledRunDoesNotPause(t *testing.T) {
	registry, _ := guarded(t, runtime.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := registry.NewSession().Call(ctx, runtime.Call{Name: "drop"}); !errors.Is(err, context.Canceled) || result.Pending() {
		t.Errorf("got %v and %v", result, err)
	}
}

func TestLargeMarkupSurvivesASave(t *testing.T) {
	registry, _ := guarded(t, runtime.Options{})
	session := registry.NewSession()
	paused := call(t, session, "drop", `{"page":"`+strings.Repeat("<>", 1<<20)+`"}`)
	if result := resume(t, restore(t, registry, session), approve(paused))[0]; result.IsError {
		t.Errorf("%.200s", result.Content)
	}
}

func TestAnApprovalKeepsToItsTenant(t *testing.T) {
	type tenantKey struct{}
	client := new(fixture.Client)
	set := tools.NewPerCall(func(ctx context.Context) (tools.Client, tools.Pinned, error) {
		return client, tools.Pinned{Bucket: ctx.Value(tenantKey{}).(string)}, nil
	}).Edit(func(tool *runtime.Definition) bool {
		tool.NeedsApproval = true
		return true
	})
	registry := newRegistry(t, runtime.Options{}, set)
	ours, theirs := context.WithValue(t.Context(), tenantKey{}, "ours"), context.WithValue(t.Context(), tenantKey{}, "theirs")
	session := registry.NewSession()
	paused, err := session.Call(ours, runtime.Call{Name: "put"})
	if err != nil {
		t.Fatal(err)
	}
	session = restore(t, registry, session)
	_, err = session.Resume(theirs, approve(paused))
	wantError(t, err, "other pins")
	if _, err := session.Resume(ours, approve(paused)); err != nil || len(client.Received) != 1 || *client.Received[0].Bucket != "ours" {
		t.Errorf("got %v, and the client got %v", err, client.Received)
	}
}
