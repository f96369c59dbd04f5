package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/fixture"
	"github.com/hookgen/hookgen/runtime/internal/fixture/tools"
)

func TestResultCanBeWrittenBack(t *testing.T) {
	cases := []string{`{"Item":{"s":{"S":""},"l":{"L":[]},"b":{"BS":["aGk=","","/w=="]},"m":{"M":{"x":{"L":[{"M":{}}]}}}}}`}
	for arguments, want := range accepted {
		if !reflect.DeepEqual(want, values{}) { // an empty result says that it succeeded
			cases = append(cases, arguments)
		}
	}
	for _, arguments := range cases {
		session, client := generated(t, runtime.Options{})
		shown := call(t, session, "put", arguments).Content
		wantOutcomes(t, step(t, session, "put "+shown), runtime.Succeeded)
		if !reflect.DeepEqual(client.Received[0], client.Received[1]) {
			t.Errorf("%s is shown as %s, which is something else", arguments, shown)
		}
	}
}

func TestFollowingTheAdviceVisitsEveryKey(t *testing.T) {
	advice := regexp.MustCompile(`MaxKeys at most (\d+)`)
	for _, budget := range []int{1024, 5000, 64 << 10} {
		session, _ := generated(t, runtime.Options{MaxResultBytes: budget})
		request := struct {
			MaxKeys           int
			ContinuationToken *string
		}{MaxKeys: 900}
		visited := 0
		for requests := 0; visited < 1000; requests++ {
			arguments, _ := json.Marshal(request)
			content := call(t, session, "list", string(arguments)).Content
			page := decode[fixture.Page](t, content)
			if len(content) > budget || requests > 2000 {
				t.Fatalf("request %d gives %d bytes", requests, len(content))
			}
			if smaller := advice.FindStringSubmatch(content); smaller != nil {
				wantNone(t, content, "NextContinuationToken")
				request.MaxKeys, _ = strconv.Atoi(smaller[1])
				continue
			}
			for _, key := range page.Keys {
				if n, _ := strconv.Atoi(key); n != visited {
					t.Fatalf("got key %s, want number %d", key, visited)
				}
				visited++
			}
			request.ContinuationToken = page.NextContinuationToken
		}
	}
}

func TestHookGetsTheCursorUnlessItemsWereCut(t *testing.T) {
	var cursors trace
	options := withHooks(after(func(results []runtime.Result) error {
		cursors.add(string(results[0].Cursor()))
		return nil
	}))
	options.MaxReadBytes = 100 << 10
	session, _ := generated(t, options)
	call(t, session, "list", `{"MaxKeys":500}`)
	call(t, session, "list", `{"MaxKeys":900}`)
	if want := `{"NextContinuationToken":"500"} `; cursors.String() != want {
		t.Errorf("got %q, want %q", &cursors, want)
	}
}

func TestMissIsNoError(t *testing.T) {
	session, _ := generated(t, runtime.Options{})
	if result := call(t, session, "get", `{"key":"a"}`); result.IsError || result.Content != `{"found":false}` {
		t.Errorf("got %+v", result)
	}
}

func TestSensitiveMemberIsMaskedAtAnyDepth(t *testing.T) {
	for _, depth := range depths {
		var log trace
		session, client := generated(t, runtime.Options{Logger: log.logger(slog.LevelDebug)})
		result := call(t, session, "put", fmt.Sprintf(depth.format, `{"pass_word":"hunter2","Prefix":"is hunter2"}`))
		wantNone(t, result.Content+log.String(), "hunter2")
		wantAll(t, result.Content, `"Password":"`+masked, `"is `+masked)
		if got := *depth.find(client.Received[0].Values).Password; got != "hunter2" {
			t.Errorf("the client got %s", got)
		}
	}
}

func TestSensitiveNameCoversMapKeys(t *testing.T) {
	var log trace
	session, _ := generated(t, runtime.Options{Logger: log.logger(slog.LevelDebug)})
	results := step(t, session, `put {"Labels":{"password":"hunter2"},"Extra":[{"Password":{"a":"xyz"}}]}`, `put {"Item":{"Password":"hunter2"}}`)
	wantOutcomes(t, results, runtime.Succeeded, runtime.Retry)
	wantNone(t, fmt.Sprint(results, &log), "hunter2", "xyz")
}

func TestClientAndPinsPerCall(t *testing.T) {
	clients := map[string]*fixture.Client{"ann": {}, "bob": {}, "": {}}
	registry := newRegistry(t, runtime.Options{}, tools.NewPerCall(func(ctx context.Context) (tools.Client, tools.Pinned, error) {
		owner := runtime.SessionOwner(ctx)
		if clients[owner] == nil {
			return nil, tools.Pinned{}, errors.New("no such tenant")
		}
		return clients[owner], tools.Pinned{Bucket: owner}, nil
	}))
	for owner, want := range map[string]string{"ann": "<nil>", "bob": "<nil>", "eve": "no such tenant", "": "Bucket is empty"} {
		_, err := registry.NewSession(runtime.WithOwner(owner)).Call(t.Context(), runtime.Call{Name: "put"})
		wantAll(t, fmt.Sprint(err), want)
	}
	for owner, client := range clients {
		var buckets []string
		for _, input := range client.Received {
			buckets = append(buckets, *input.Bucket)
		}
		if strings.Join(buckets, " ") != owner {
			t.Errorf("the client of %q got the buckets %q", owner, buckets)
		}
	}
}

func TestEmptyPinAndNilClientAreRefused(t *testing.T) {
	_, err := runtime.NewRegistry(runtime.Options{}, tools.New(new(fixture.Client), tools.Pinned{}), tools.New(nil, tools.Pinned{Bucket: "acme"}))
	wantError(t, err, "Bucket is empty", "client is nil")
}
