package drift

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/internal/manifest"
)

func summarize(t *testing.T, before, after []manifest.Tool) (summary string, grown int) {
	t.Helper()
	changes, grown, err := Compare(&manifest.Manifest{Tools: before}, &manifest.Manifest{Tools: after})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, c := range changes {
		line := strings.TrimSpace(c.Argument + " " + c.What())
		if c.Breaking {
			line += " BREAKS"
		}
		if c.Widens {
			line += " WIDENS"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; "), grown
}

// object spells a schema. Single quotes stand for double ones.
func object(properties string, required ...string) string {
	text := fmt.Sprintf(`{'type':'object','properties':{%s}`, properties)
	if len(required) > 0 {
		text += `,'required':['` + strings.Join(required, "','") + `']`
	}
	return strings.ReplaceAll(text+"}", "'", `"`)
}

func toolWith(schema string) manifest.Tool {
	return manifest.Tool{Name: "get", Method: "Get", Description: "Gets.", InputSchema: []byte(schema)}
}

func TestArguments(t *testing.T) {
	const a, b = `'a':{'type':'string'}`, `'b':{'type':'string'}`
	enum := func(values string) string { return object(`'a':{'type':'string','enum':[` + values + `]}`) }
	typed := func(schema string) string { return object(`'a':{` + schema + `}`) }
	const anyJSON = `'anyOf':[{'type':'string'},{'type':'number'},{'type':'boolean'},{'type':'object'}]`
	const body = `'Body':{'type':'string','contentEncoding':'base64'},'BodyText':{'type':'string','description':'Body as plain text. %s'}`
	const tree = `'tree':{'type':'array','items':{'type':'object','properties':{%s,'kids':{'type':'array','items':{'type':'object','description':'Same form as the enclosing tree[].'}}}}}`
	const sameAsFirst = `,'second':{'type':'object','description':'Same form as first.'}`

	for _, test := range []struct{ before, after, want string }{
		{object(a), object(a), ""},
		{strings.ReplaceAll(object(a), ":", ":\n  "), object(a), ""},
		{object(a), object(a + "," + b), "b added: string WIDENS"},
		{object(a), object(a+","+b, "b"), "b added: string, required BREAKS WIDENS"},
		{object(""), enum(`'x','y'`), "a added: string (x, y) WIDENS"},
		{object(a + "," + b), object(a), "b removed BREAKS"},
		{object(a), object(a, "a"), "a now required BREAKS"},
		{object(a, "a"), object(a), "a now optional"},
		{object(a + "," + b), object(b + "," + a), "description changed: the order or the notes of its arguments"},

		{object(""), object(`'o':` + object(a, "a")), "o added: object WIDENS; o.a added: string, required WIDENS"},
		{object(`'o':` + object("")), object(`'o':` + object(a, "a")), "o.a added: string, required BREAKS WIDENS"},
		{object(`'o':` + object(a)), object(""), "o removed BREAKS"},
		{typed(`'type':'array','items':` + object(a)), typed(`'type':'array','items':` + object(b)), "a.a removed BREAKS; a.b added: string WIDENS"},

		{object(a), typed(`'type':'integer'`), "a retyped: string to integer BREAKS"},
		{object(a), typed(`'type':'string','format':'date-time'`), "a retyped: string to date-time BREAKS"},
		{typed(`'type':'integer'`), typed(`'type':'number'`), "a retyped: integer to number WIDENS"},
		{typed(`'type':'number'`), typed(`'type':'integer'`), "a retyped: number to integer BREAKS"},
		{object(a), typed(anyJSON), "a retyped: string to any JSON WIDENS"},
		{object(a), typed(`'type':'array','items':{` + anyJSON + `}`), "a retyped: string to list of any JSON BREAKS"},
		{typed(`'type':'integer'`), typed(`'type':'integer','minimum':0`), "a retyped: integer to integer from 0 BREAKS"},
		{typed(`'type':'integer','minimum':0,'maximum':255`), typed(`'type':'integer','minimum':0`), "a retyped: integer from 0 up to 255 to integer from 0 WIDENS"},

		{enum(`'x','y'`), enum(`'y','z'`), "a values removed: x BREAKS; a values added: z WIDENS"},
		{object(a), enum(`'x'`), "a values removed: all but x BREAKS"},
		{enum(`'x'`), object(a), "a values added: any value passes WIDENS"},

		{object(a), typed(`'type':'string','description':'New words.'`), "a description changed"},
		{object(a), typed(`'type':'string','description':'Deprecated. Use b.'`), "a deprecated"},
		{object(fmt.Sprintf(body, "Give at most one of them.")), object(fmt.Sprintf(body, "One of them is required.")), "Body now required BREAKS; BodyText description changed"},

		// A shared type is spelled out at its first place, which may go away.
		{object(`'first':` + object(a) + sameAsFirst), object(`'second':` + object(a+","+b)), "first removed BREAKS; second.b added: string WIDENS; second description changed"},
		{object(`'first':` + object(a) + sameAsFirst), object(`'first':` + object(a+","+b) + sameAsFirst), "first.b added: string WIDENS"},
		{object(fmt.Sprintf(tree, a)), object(fmt.Sprintf(tree, b)), "tree.a removed BREAKS; tree.b added: string WIDENS"},
	} {
		if got, _ := summarize(t, []manifest.Tool{toolWith(test.before)}, []manifest.Tool{toolWith(test.after)}); got != test.want {
			t.Errorf("%s\n%s\n got: %s\nwant: %s", test.before, test.after, got, test.want)
		}
	}
}

func TestSettings(t *testing.T) {
	type tool = manifest.Tool
	for want, change := range map[string]func(*tool){
		"renamed: was get BREAKS": func(t *tool) { t.Name = "fetch" },
		"deprecated":              func(t *tool) { t.Deprecated, t.Description = true, "Deprecated. Gets." },
		"description changed":     func(t *tool) { t.Description = "Fetches." },
		"setting changed: read_only was false and is true WIDENS":       func(t *tool) { t.ReadOnly = true },
		"setting changed: approval was true and is false WIDENS":        func(t *tool) { t.Approval = false },
		"setting changed: pinned was [Bucket] and is unset WIDENS":      func(t *tool) { t.Pinned = nil },
		"setting changed: pinned was [Bucket] and is [Bucket Key]":      func(t *tool) { t.Pinned = []string{"Bucket", "Key"} },
		"setting changed: result_fields was [Size] and is unset WIDENS": func(t *tool) { t.Result.Fields = nil },
		"setting changed: timeout was unset and is 5s":                  func(t *tool) { t.Timeout = "5s" },
		"removed BREAKS; added: a tool that writes WIDENS":              func(t *tool) { t.Method, t.Name = "Fetch", "fetch" },
	} {
		before := toolWith(object(""))
		before.Approval, before.Pinned, before.Result.Fields = true, []string{"Bucket"}, []string{"Size"}
		after := before
		change(&after)
		if got, _ := summarize(t, []tool{before}, []tool{after}); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestToolThatKeepsItsNameOnAnotherMethod(t *testing.T) {
	before := toolWith(object(""))
	after := before
	after.Method = "GetV2"
	if got, _ := summarize(t, []manifest.Tool{before}, []manifest.Tool{after}); got != "setting changed: method was Get and is GetV2 WIDENS" {
		t.Errorf("got %q", got)
	}
}

func TestTokenDifferenceIgnoresIndentation(t *testing.T) {
	schema := object(`'a':{'type':'string'}`)
	_, added := summarize(t, nil, []manifest.Tool{toolWith(schema)})
	_, removed := summarize(t, []manifest.Tool{toolWith(strings.ReplaceAll(schema, ":", ":\n    "))}, nil)
	if added <= 0 || removed != -added {
		t.Errorf("adding a tool costs %d, and removing it %d", added, removed)
	}
}
