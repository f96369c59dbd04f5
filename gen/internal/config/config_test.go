package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hookgen/hookgen/gen/internal/diag"
)

const minimal = "client: ../store.Client\nallowed_methods: [Get, Put]\n"

var faults = []struct{ text, want string }{
	{"", "hookgen.yaml: the file is empty"},
	{"# only a comment\n", "the file is empty"},
	{"- Get\n", "1:1: the file takes keys with values"},
	{"client: ../store.Client\n", ":1: allowed_methods must name at least one method"},
	{"allowed_methods: [Get]\n", "client must name a package and a type"},
	{"client: ..\\store.Client\nallowed_methods: [Get]\n", "1:9: client takes forward slashes on every system: ../store.Client"},
	{"client: a.B\nallowed_methods: Get, Put\n", "2:18: allowed_methods takes a list"},
	{"client: a.B\nallowed_methods:\n  - Get, Put\n", `3:5: "Get, Put" is more than one name`},
	{"client: a.B\nallowed_methods: [Get*]\n", "2:19: allowed_methods takes no wildcards"},
	{"client: a.B\nallowed_methods: [Get, Get]\n", "2:24: Get is allowed twice"},
	{minimal + "pined_arguments: [Bucket]\n", `3:1: unknown key "pined_arguments"; did you mean pinned_arguments?`},
	{minimal + "methods: {Get: {keyword: [a]}}\n", `3:17: unknown key "keyword"; did you mean keywords?`},
	{minimal + "methods: {Gte: {}}\n", "3:11: Gte is not in allowed_methods; did you mean"},
	{minimal + "read_only: [get]\n", "3:13: get is not in allowed_methods; did you mean Get?"},
	{minimal + "read_only: Get\n", "3:12: read_only takes true, false or a list"},
	{minimal + "client: a.B\n", "3:1: client is already set on line 1"},
	{minimal + "---\nclient: a.B\n", "a second YAML document"},
	{minimal + "methods:\n\tGet: {}\n", "indent with spaces"},
	{"```yaml\n" + minimal + "```\n", ":1: found character that cannot start any token; remove the lines of the Markdown fence"},
	{"client:\u00a0a.B\nallowed_methods: [Get]\n", ":1: mapping values are not allowed in this context; this line has a no-break space"},
	{minimal + "summary:\u00a0a\npackage: a\n", "no-break space"},
	{minimal + "summary: @team\n", "in quotes"},
	{minimal + "hidden_arguments: [*MD5]\n", "in quotes"},
	{minimal + "summary: a: b\n", `put text that holds ": " in quotes`},
	{minimal + "summary: caf\xe9\n", "save the file as UTF-8"},
	{minimal + "pinned_arguments: [Null]\n", "3:20: an item of pinned_arguments is empty"},
	{minimal + "methods: {Get: {arguments: }}\n", "arguments has no value"},
	{minimal + "summary: &none\nmethods: {Get: {arguments: *none}}\n", "arguments has no value"},
	{minimal + "methods: {Get: {pins: {~: Bucket}}}\n", "a key must be one name"},
	{minimal + "methods: {Get: {descriptions: &d {A: a}}, Put: {descriptions: {<<: *d, A: b}}}\n", "<< merges settings, not names"},
	{minimal + "methods: {Get: &a {<<: *a}}\n", "contains itself"},
	{minimal + "methods: {Get: {timeout: 30}}\n", `timeout "30" must be a duration with a unit`},
	{minimal + "schema_budget: 0\n", "a whole number above zero"},
	{minimal + "schema_budget: 2,000\n", "a whole number above zero"},
	{minimal + "defer_loading: [Get]\nvisible: [Get]\n", "4:11: Get is in both"},
	{minimal + "package: my-tools\n", "not a Go identifier"},
	{minimal + "tool_prefix: 3d\n", "no digit first"},
	{minimal + "build_tags: [\"a\\npackage x\"]\n", "is not a build tag"},
	{minimal + "types: {a.B: {json: [strng]}}\n", "did you mean string?"},
}

func TestEachFaultIsNamed(t *testing.T) {
	for _, fault := range faults {
		if _, problems := Parse(DefaultName, []byte(fault.text), nil); !strings.Contains(problems.Error(), fault.want) {
			t.Errorf("%q: got %q; want %q", fault.text, problems.Error(), fault.want)
		}
	}
}

func TestAllFaultsComeAtOnce(t *testing.T) {
	file, problems := Parse(DefaultName, []byte(minimal+"overview: a\nread_only: [List]\ntool_prefix: a-b\n"), nil)
	if file == nil || len(problems) != 3 {
		t.Errorf("got %v and:\n%v", file, problems)
	}
}

func TestSpellingsOfOneFile(t *testing.T) {
	const clean = minimal + "defer_loading: true\nmethods:\n  Get: {timeout: 5s, arguments: []}\n  Put: {timeout: 5s, name: save}\n"
	var wide strings.Builder
	for _, unit := range utf16.Encode([]rune("\uFEFF" + clean)) {
		wide.Write([]byte{byte(unit), byte(unit >> 8)})
	}
	for name, text := range map[string]string{
		"clean":   clean,
		"CRLF":    strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":     "\uFEFF" + clean,
		"UTF-16":  wide.String(),
		"markers": "---\n" + clean + "---\n",
		"yes":     strings.Replace(clean, "true", "yes", 1),
		"unset":   clean + "read_only:\n#  - Get\n",
		"merge":   minimal + "defer_loading: true\nmethods:\n  Put: &put {timeout: 5s, name: save}\n  Get: {<<: *put, name: '', arguments: []}\n",
		"JSON": `{"client": "../store.Client", "allowed_methods": ["Get", "Put"], "defer_loading": true,
			"methods": {"Get": {"timeout": "5s", "arguments": []}, "Put": {"timeout": "5s", "name": "save"}}}`,
	} {
		f, problems := Parse(DefaultName, []byte(text), nil)
		if len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
			continue
		}
		get, put := f.Method("Get"), f.Method("Put")
		got := fmt.Sprintln(f.Client, f.AllowedMethods, f.DeferLoading.Has("Put"), f.ReadOnly.Has("Get"), get.Timeout, get.Name.Text+put.Name.Text, get.Arguments != nil, put.Arguments != nil)
		if want := "../store.Client [Get Put] true false 5s save true false\n"; got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	allowed := "client: a.B\nallowed_methods:\n" + numbered("- Method%d\n", mostItems)
	bomb := minimal + "methods:\n  Get: &m0 {name: a}\n"
	for i := range 60 {
		bomb += fmt.Sprintf("  M%d: &m%[1]d {<<: [*m%d, *m%[2]d]}\n", i+1, i)
	}
	for name, test := range map[string]struct{ text, want string }{
		"the longest list":  {allowed, ""},
		"one more":          {allowed + "- Last\n", "allowed_methods takes at most 5000 items"},
		"too many keys":     {minimal + "methods:\n" + numbered("  M%d: {}\n", mostItems+1), "methods takes at most 5000 items"},
		"the largest file":  {minimal + strings.Repeat("#", maxBytes-len(minimal)), ""},
		"a byte more":       {minimal + strings.Repeat("#", maxBytes-len(minimal)+1), "over the limit of 1 MiB"},
		"deep nesting":      {minimal + "summary: " + strings.Repeat("[", 500_000), "max depth"},
		"aliases that blow": {bomb, "excessive aliasing"},
		"unknown methods":   {allowed + "read_only:\n" + numbered("- Other%d\n", mostItems), "too many problems"},
		"unknown keys":      {minimal + numbered("key%d: 1\n", 1000), "too many problems"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), DefaultName)
			if err := os.WriteFile(path, []byte(test.text), 0o666); err != nil {
				t.Fatal(err)
			}
			_, problems := Read(path, nil)
			got := problems.Error()
			if !strings.Contains(got, test.want) || (got == "") != (test.want == "") || strings.Count(got, "\n") > diag.MostShown {
				t.Errorf("got %.300q; want %q", got, test.want)
			}
		})
	}
}

func TestEveryKeyIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, settings := range []reflect.Type{reflect.TypeFor[File](), reflect.TypeFor[Method](), reflect.TypeFor[Type]()} {
		for field := range settings.Fields() {
			if key := field.Tag.Get("yaml"); key != "-" && (field.Tag.Get("doc") == "" || !strings.Contains(string(manual), "\n| `"+key+"` |")) {
				t.Errorf("%s lacks a doc tag, or a row in docs/config.md", key)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault.text)
	}
	f.Add(minimal + "defer_loading: true\nmethods:\n  Put: &put {timeout: 5s, pins: {A.B: C}}\n  Get: {<<: [*put], arguments: []}\ntypes: {a.B: {omit: true}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, problems := Parse(DefaultName, []byte(text), nil)
		if _, again := Parse(DefaultName, []byte(text), nil); again.Error() != problems.Error() {
			t.Errorf("two readings differ:\n%v\n%v", problems, again)
		}
		for _, problem := range problems {
			if problem.Pos.Filename != DefaultName || problem.Message == "" {
				t.Errorf("a problem lacks its place or its message: %q", problem)
			}
		}
		if len(problems) > 0 {
			return
		}
		if file == nil || len(file.AllowedMethods) == 0 {
			t.Fatalf("accepted %+v", file)
		}
		seen := map[string]bool{}
		for method := range file.Methods {
			if seen[method.Text] {
				t.Errorf("%s has two sets of settings", method)
			}
			seen[method.Text] = true
		}
	})
}
