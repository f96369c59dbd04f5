package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hookgen/hookgen/runtime"
)

// takesASecond answers with the second, of a synctest bubble's clock, at which it started.
func takesASecond(context.Context, json.RawMessage) (any, error) {
	started := time.Now().Second()
	time.Sleep(time.Second)
	return started, nil
}

func TestOnlyNeighbouringReadsRunTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sequential := reader("seq", takesASecond)
		sequential.Sequential = true
		session := newSession(t, runtime.Options{MaxConcurrent: 2}, reader("get", takesASecond), writer("put", takesASecond), sequential)
		var got []string
		for _, result := range step(t, session, "get", "get", "get", "put", "put", "get", "seq", "get", "get") {
			got = append(got, result.ID+"@"+result.Content)
		}
		if want := "1@0 2@0 3@1 4@2 5@3 6@4 7@5 8@6 9@6"; strings.Join(got, " ") != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestWriteRunsAloneAcrossConcurrentSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		session := newSession(t, runtime.Options{}, reader("get", takesASecond), writer("put", takesASecond))
		started := time.Now()
		var callers sync.WaitGroup
		for _, name := range []string{"get", "get", "put", "put"} {
			callers.Go(func() { call(t, session, name, "") })
			synctest.Wait()
		}
		if callers.Wait(); time.Since(started) != 3*time.Second {
			t.Errorf("took %s, want 3s", time.Since(started))
		}
	})
}

func TestTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late := &stream{source: strings.NewReader("text")}
		stubborn := func(context.Context, json.RawMessage) (any, error) {
			time.Sleep(time.Hour)
			return download{Body: late}, nil
		}
		obedient := writer("put", func(ctx context.Context, _ json.RawMessage) (any, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		})
		obedient.Timeout = time.Minute
		results := step(t, newSession(t, runtime.Options{Timeout: time.Second}, reader("get", stubborn), obedient), "get", "put")
		wantOutcomes(t, results, runtime.Failed, runtime.Failed)
		wantAll(t, results[0].Content, "timed out after 1s")
		wantNone(t, results[0].Content, "unknown")
		wantAll(t, results[1].Content, "timed out after 1m0s", "outcome is unknown", "Check")
		time.Sleep(time.Hour)
		late.wantClosedOnce(t)
	})
}

func TestWriteWhoseAnswerWasLostSaysSo(t *testing.T) {
	for cause, unknown := range map[error]bool{context.DeadlineExceeded: true, io.ErrUnexpectedEOF: true, errors.New("access denied"): false} {
		result := call(t, newSession(t, runtime.Options{}, writer("put", returning(nil, fmt.Errorf("put: %w", cause)))), "put", "")
		if strings.Contains(result.Content, "outcome is unknown") != unknown || !strings.Contains(result.Content, cause.Error()) {
			t.Errorf("got %s", result.Content)
		}
	}
}

func TestCancellationStopsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var ran trace
	session := newSession(t, runtime.Options{}, writer("put", ran.records("put")), writer("hang", func(ctx context.Context, _ json.RawMessage) (any, error) {
		cancel()
		return nil, ctx.Err()
	}))
	results, err := session.Step(ctx, calls("put", "hang", "put"))
	wantOutcomes(t, results, runtime.Succeeded, runtime.Failed, runtime.Skipped)
	wantAll(t, results[1].Content, "outcome is unknown")
	results, errAfter := session.Step(ctx, calls("put"))
	wantOutcomes(t, results, runtime.Skipped)
	if !errors.Is(err, context.Canceled) || !errors.Is(errAfter, context.Canceled) || ran.String() != "put" {
		t.Errorf("got %v and %v after running %q", err, errAfter, &ran)
	}
}

func TestFatalStopsTheRestOfAStep(t *testing.T) {
	cause := errors.New("disk gone")
	session := newSession(t, runtime.Options{}, writer("fails", returning(nil, cause)), writer("stops", returning(nil, runtime.Fatal(cause))), reader("get", echo))
	results, err := session.Step(t.Context(), calls("fails", "get", "stops", "get"))
	wantOutcomes(t, results, runtime.Failed, runtime.Succeeded, runtime.Failed, runtime.Skipped)
	wantNone(t, results[2].Content, "disk gone")
	if !errors.Is(err, cause) || runtime.Fatal(nil) != nil {
		t.Errorf("got %v", err)
	}
}

func TestMaxRetriesCountsFailuresInARow(t *testing.T) {
	fails := returning(nil, errors.New("no"))
	limited := runtime.NewToolset("limited", reader("works", echo), reader("fails", fails))
	limited.MaxRetries = 2
	registry := newRegistry(t, runtime.Options{}, limited, runtime.NewToolset("free", reader("other", fails)))
	session := registry.NewSession()
	step(t, session, "fails", "fails", "works", "fails", "other", "other", "other", "works {")
	step(t, registry.NewSession(), "fails")
	if _, err := restore(t, registry, session).Step(t.Context(), calls("fails")); !errors.Is(err, runtime.ErrTooManyRetries) {
		t.Errorf("got %v", err)
	}
}

// A bubble does not end while a goroutine that began in it is left.
func TestThousandSessionsLeakNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var streams sync.Map
		open := func(source io.Reader) download {
			body := &stream{source: source}
			streams.Store(body, true)
			return download{Body: body}
		}
		tools := []runtime.Tool{
			reader("endless", func(context.Context, json.RawMessage) (any, error) { return open(nil), nil }),
			reader("stalls", func(context.Context, json.RawMessage) (any, error) {
				r, _ := io.Pipe()
				return open(r), nil
			}),
			reader("late", func(ctx context.Context, _ json.RawMessage) (any, error) {
				<-ctx.Done()
				return open(nil), ctx.Err()
			}),
			writer("whoami", func(ctx context.Context, _ json.RawMessage) (any, error) { return runtime.SessionOwner(ctx), nil }),
		}
		tools[3].Deferred, tools[3].NeedsApproval = true, true
		options := withHooks(after(func([]runtime.Result) error { return nil }))
		options.Timeout, options.MaxResultBytes, options.MaxReadBytes = time.Second, 512, 1024
		options.Logger = slog.New(slog.NewJSONHandler(io.Discard, &slog.HandlerOptions{Level: slog.LevelDebug}))
		registry := newRegistry(t, options, runtime.NewToolset("test", tools...))

		var sessions sync.WaitGroup
		for i := range 1000 {
			sessions.Go(func() {
				owner := fmt.Sprint("owner ", i)
				session := registry.NewSession(runtime.WithOwner(owner))
				results, err := session.Step(t.Context(), calls(`search_tools {"query":"whoami"}`, "endless", "stalls", "late", "whoami"))
				if err = errors.Join(err, registry.AddSecrets(fmt.Sprint("secret-", i))); err == nil {
					results, err = session.Resume(t.Context(), runtime.Decision{Ticket: results[4].Ticket, Approve: true})
				}
				if err != nil || results[4].Content != `"`+owner+`"` || !strings.HasSuffix(namesOf(session.Definitions()), "whoami") {
					t.Errorf("%s got %+v and %v", owner, results, err)
				}
			})
		}
		sessions.Wait()
		synctest.Wait()
		count := 0
		for body := range streams.Range {
			body.(*stream).wantClosedOnce(t)
			count++
		}
		if count != 3000 {
			t.Errorf("%d streams were opened, want 3000", count)
		}
	})
}
