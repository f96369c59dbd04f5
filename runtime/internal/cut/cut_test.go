package cut

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/manifest"
)

var paged = manifest.Result{Cursors: []string{"Next", "response.After"}, PageSize: "Max", Range: "Range"}

func items(n int) string { return "[" + strings.Repeat(`"123456789",`, n-1) + `"123456789"]` }

func TestFit(t *testing.T) {
	long := `"` + strings.Repeat("x", 2000) + `"`
	for name, test := range map[string]struct{ content, has, lacks string }{
		"fits":                {`{"Items":[1],"Next":"c1"}`, `{"Items":[1],"Next":"c1"}`, "_cut"},
		"page":                {`{"Next":"c1","Items":` + items(200) + `}`, "Max at most", "c1"},
		"nested cursor":       {`{"result":` + items(200) + `,"response":{"After":"c1","Rate":5}}`, `"response":{"Rate":5}`, "c1"},
		"last page":           {`{"Items":` + items(200) + `}`, "Max at most", "withheld"},
		"long text":           {`{"Body":` + long + `,"Next":"c1"}`, "in parts with Range", "withheld"},
		"large first item":    {`{"Items":[` + long + `,1],"Next":"c1"}`, "Max at most 1,", "c1"},
		"cut inside one item": {`{"Items":[{"Tags":` + items(200) + `}],"Next":"c1"}`, `"Next":"c1"`, "Max at most"},
		"items cut earlier":   {`{"Body":` + long + `,"Items":[1,"[hookgen:cut 5 more items]"],"Next":"c1"}`, "withheld", "c1"},
		"list alone":          {items(200), `{"result":["123456789",`, "withheld"},
	} {
		got := Fit(test.content, 600, paged)
		if len(got) > 600 || !jsontext.Value(got).IsValid() || !strings.Contains(got, test.has) || strings.Contains(got, test.lacks) {
			t.Errorf("%s: want %q and no %q in %s", name, test.has, test.lacks, got)
		}
	}
}

func TestCuttingTwiceKeepsTheCountAndOneNote(t *testing.T) {
	got := Fit(Fit(`{"Items":`+items(500)+`}`, 2000, paged), 600, paged)
	if lost := 500 - strings.Count(got, "123456789"); !strings.Contains(got, fmt.Sprint(" ", lost, " more items")) || strings.Count(got, noteName) != 1 {
		t.Errorf("%d items are lost in %s", lost, got)
	}
}

func TestLongCursorIsNeverWithheldWithoutAdvice(t *testing.T) {
	cursor := strings.Repeat("c", 400)
	for n := 1; n < 100; n++ {
		got := Fit(`{"Items":`+items(n)+`,"Next":"`+cursor+`"}`, 1000, paged)
		if strings.Contains(got, cursor) == strings.Contains(got, "Max at most") {
			t.Errorf("%d items give %s", n, got)
		}
	}
}

func TestCursor(t *testing.T) {
	for content, want := range map[string]string{
		`{"Items":[1],"Next":{"S":"a"},"response":{"After":2}}`:     `{"Next":{"S":"a"},"response.After":2}`,
		`{"Items":[{"A":["[hookgen:cut 1 more items]"]}],"Next":1}`: `{"Next":1}`,
		`{"Items":[1,"[hookgen:cut more items]"],"Next":1}`:         "",
		`{"Items":[1]}`: "",
		`not JSON`:      "",
	} {
		if got := string(Cursor(content, paged)); got != want {
			t.Errorf("%s gives %s, want %s", content, got, want)
		}
	}
}

func FuzzFit(f *testing.F) {
	f.Add(`{"Items":`+items(90)+`,"Next":"c1"}`, uint16(0))
	f.Add(`[[[["`+strings.Repeat(`語\n`, 200)+`"]]]]`, uint16(30))
	f.Add(`{"`+strings.Repeat("k", 600)+`":1}`, uint16(0))
	f.Add(strings.Repeat("9", 700), uint16(1))
	f.Add(strings.Repeat(`{"a":`, 200)+"1"+strings.Repeat("}", 200), uint16(0))
	f.Add(strings.Repeat(" ", 600)+"[ ]", uint16(0))
	f.Add(`{"Next":"`+strings.Repeat("c", 600)+`"}`, uint16(0))
	f.Fuzz(func(t *testing.T, content string, extra uint16) {
		limit := 512 + int(extra%512)
		valid := func(text string) bool { return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) }
		// Repeating takes short inputs over the limit too.
		for _, content := range []string{content, "[" + strings.Repeat(content+",", 40) + "0]", `{"Next":1,` + strings.Repeat(`"a":`+content+",", 40) + `"b":0}`} {
			got := Fit(content, limit, paged)
			if len(got) > limit || got == "" && content != "" || valid(content) && !valid(got) || utf8.ValidString(content) && !utf8.ValidString(got) {
				t.Errorf("%d bytes at a limit of %d: %s", len(got), limit, got)
			}
		}
	})
}
