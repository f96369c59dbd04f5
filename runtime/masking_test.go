package runtime_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

const (
	secret = `p@ss/"w0rd`
	masked = "[hookgen:masked]"
)

func spellingsOfSecret() map[string]string {
	quoted, _ := json.Marshal(secret)
	return map[string]string{
		"plain": secret, "query": url.QueryEscape(secret), "path": url.PathEscape(secret),
		"JSON": strings.Trim(string(quoted), `"`), "base64": base64.StdEncoding.EncodeToString([]byte(secret)),
	}
}

// Between them, these are in every spelling of the secret.
var tellTales = []string{"w0rd", "p@ss", "p%40ss", "cEBzcy8"}

func TestSecretsAreMaskedEverywhere(t *testing.T) {
	for name, spelling := range spellingsOfSecret() {
		t.Run(name, func(t *testing.T) {
			text := "before " + spelling + " after"
			quoted, _ := json.Marshal(text)
			var log trace
			hook := runtime.Hook{
				BeforeTool: func(_ context.Context, call *runtime.Call) error {
					return map[string]error{"refused": errors.New(text), "skipped": runtime.Skip(text)}[call.Name]
				},
				AfterTool: func(_ context.Context, results []runtime.Result) error {
					wantNone(t, results[0].Content, tellTales...)
					results[0].Content += text
					return nil
				},
			}
			session := newSession(t, runtime.Options{Secrets: []string{secret}, Logger: log.logger(slog.LevelDebug), Hooks: []runtime.Hook{hook}},
				reader("value", returning([]any{text, map[string]int{text: 1}, json.RawMessage(quoted), errors.New(text)}, nil)),
				reader("bytes", returning(struct{ Body []byte }{[]byte(text)}, nil)),
				reader("fails", returning(nil, errors.New(text))),
				reader("panics", func(context.Context, json.RawMessage) (any, error) { panic(text) }),
				reader("fatal", returning(nil, runtime.Fatal(errors.New(text)))))
			for _, name := range []string{"value", "bytes", "fails", "panics", "refused", "skipped", text, "fatal"} {
				for _, arguments := range []string{fmt.Sprintf(`{"a":%s,%[1]s:1}`, quoted), string(quoted)} {
					result, err := session.Call(t.Context(), runtime.Call{ID: "1", Name: name, Arguments: []byte(arguments)})
					wantNone(t, fmt.Sprint(result.Name, result.Content, err), tellTales...)
					wantAll(t, result.Content, "before "+masked+" after")
				}
			}
			wantNone(t, log.String(), tellTales...)
			wantAll(t, log.String(), "before "+masked+" after")
		})
	}
}

func TestSecretAcrossACut(t *testing.T) {
	for name, spelling := range spellingsOfSecret() {
		for _, limit := range []int{512, 8192} {
			for lead := limit - 230; lead < limit+5; lead += 7 {
				text := strings.Repeat(".", lead) + spelling + strings.Repeat(".", 900)
				session := newSession(t, runtime.Options{Secrets: []string{secret}, MaxResultBytes: limit},
					reader("text", returning(text, nil)), reader("stream", returning(strings.NewReader(text), nil)), reader("fails", returning(nil, errors.New(text))))
				for _, result := range step(t, session, "text", "stream", "fails") {
					if strings.Contains(result.Content, ".."+spelling[:1]) {
						t.Fatalf("%s shows the start of the %s spelling after %d bytes", result.Name, name, lead)
					}
				}
			}
		}
	}
}

func TestSecretInBinaryIsMaskedBeforeItIsEncoded(t *testing.T) {
	session := newSession(t, runtime.Options{Secrets: []string{secret}}, reader("get", returning([][]byte{[]byte("\xff" + secret)}, nil)))
	if got := decode[[][]byte](t, call(t, session, "get", "").Content); string(got[0]) != "\xff"+masked {
		t.Errorf("got %q", got)
	}
}

func TestMaskingGoesByValueNotByName(t *testing.T) {
	const content = `{"Key":"a.txt","NextContinuationToken":"abc","Pin":48211,"Password":"x"}`
	tool := reader("get", returning(json.RawMessage(content), nil))
	tool.Sensitive = []string{"Password"}
	got := call(t, newSession(t, runtime.Options{Secrets: []string{"48211"}}, tool), "get", "").Content
	if want := `{"Key":"a.txt","NextContinuationToken":"abc","Pin":"` + masked + `","Password":"` + masked + `"}`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestShortSecretIsRefused(t *testing.T) {
	_, err := runtime.NewRegistry(runtime.Options{Secrets: []string{"long enough", "Z"}})
	wantError(t, err, "secret 2", "4 bytes")
	wantNone(t, err.Error(), "Z")
	wantError(t, newRegistry(t, runtime.Options{}).AddSecrets(""), "4 bytes")
}

func TestSecretAddedWhileRunning(t *testing.T) {
	var registry *runtime.Registry
	registry = newRegistry(t, runtime.Options{}, runtime.NewToolset("test", writer("log_in", func(ctx context.Context, _ json.RawMessage) (any, error) {
		err := registry.AddSecrets("fresh-token")
		wantAll(t, runtime.Mask(ctx, "fresh-token"), masked)
		return "got fresh-token", err
	})))
	wantAll(t, call(t, registry.NewSession(), "log_in", "").Content, "got "+masked)
}

func TestSensitiveArgumentReachesOnlyTheMethod(t *testing.T) {
	var log, received trace
	tool := writer("log_in", func(_ context.Context, arguments json.RawMessage) (any, error) {
		received.add(string(arguments))
		return nil, fmt.Errorf("bad request: %s", arguments)
	})
	tool.Sensitive = []string{"Password"}
	result := call(t, newSession(t, runtime.Options{Logger: log.logger(slog.LevelDebug)}, tool), "log_in", `{"user":"ann","password":"hunter2"}`)
	wantAll(t, received.String(), "hunter2")
	wantNone(t, result.Content+log.String(), "hunter2")
	wantAll(t, log.String(), "ann", masked)
}

func TestASecretAddedLateReachesResultsNotYetHandedOver(t *testing.T) {
	const want = `{"n":"[hookgen:masked]"}`
	var registry *runtime.Registry
	gated := writer("gated", returning(nil, nil))
	gated.NeedsApproval = true
	start := func() *runtime.Session {
		registry = newRegistry(t, runtime.Options{}, runtime.NewToolset("test", gated, reader("code", returning(map[string]int{"n": 12345678}, nil)),
			writer("sign_in", func(context.Context, json.RawMessage) (any, error) { return nil, registry.AddSecrets("12345678") })))
		return registry.NewSession()
	}

	if results, err := start().Step(t.Context(), calls("code", "sign_in")); err != nil || results[0].Content != want {
		t.Errorf("in one step: %v, %v", results, err)
	}

	session := start()
	paused, err := session.Step(t.Context(), calls("code", "gated"))
	if err = errors.Join(err, registry.AddSecrets("12345678")); err != nil {
		t.Fatal(err)
	}
	if got := resume(t, session, approve(paused[1]))[0].Content; got != want {
		t.Errorf("across a pause: %s", got)
	}
}

func TestASensitiveMemberInsideAStringIsNotQuoted(t *testing.T) {
	tool := writer("sign_in", echo)
	tool.Sensitive = []string{"password"}
	result := call(t, newSession(t, runtime.Options{}, tool), "sign_in", `"[{\"password\":\"hunter2\"}]"`)
	if !result.IsError || strings.Contains(result.Content, "hunter2") {
		t.Error(result.Content)
	}
}
