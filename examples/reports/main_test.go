package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/examples/reports/s3hook"
	"github.com/hookgen/hookgen/examples/reports/s3tools"
	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
)

func TestConversation(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	rest := regexp.MustCompile(` (session|duration)=\S+`).ReplaceAllString(out.String(), "")
	for _, want := range []string{
		"This conversation is scripted",
		"tools:  search_tools\n",
		`level=INFO msg="tool call" tool=search_tools call_id=1 outcome=succeeded`,
		"tools:  search_tools, s3_list_keys, s3_read_key\n",
		`"from_time": "2026-09-01T00:00:00Z"`,
		`level=INFO msg="tool call" tool=s3_list_keys call_id=2 outcome=succeeded`,
		`result: ["sales/2026-09-north.csv","sales/2026-09-south.csv"]`,
		`level=INFO msg="tool call" tool=s3_read_key call_id=3 outcome=succeeded`,
		`result: "region,sold\nnorth,1200\n"`,
		`level=INFO msg="tool call" tool=s3_read_key call_id=4 outcome=succeeded`,
		`result: "region,sold\nsouth,950\n"`,
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, &out)
		}
	}
}

func TestFirstRequestTokens(t *testing.T) {
	for _, test := range []struct {
		name         string
		deferred     map[string]bool
		tools, limit int
	}{
		{"all sent", map[string]bool{"s3": false}, 9, 900},
		{"all deferred", nil, 1, 100},
		{"list and read visible", map[string]bool{"s3_list_keys": false, "s3_read_key": false}, 3, 500},
	} {
		toolset := s3tools.New(s3hook.New(nil), s3tools.Pinned{Bucket: bucket})
		registry, err := runtime.NewRegistry(runtime.Options{Defer: test.deferred}, toolset)
		if err != nil {
			t.Fatal(err)
		}
		sent := registry.NewSession().Definitions()
		tokens := s3test.Tokens(t, sent)
		t.Logf("%s: %d tokens", test.name, tokens)
		if len(sent) != test.tools || tokens > test.limit {
			t.Errorf("%s: %d tools in %d tokens, want %d in at most %d", test.name, len(sent), tokens, test.tools, test.limit)
		}
	}
}
