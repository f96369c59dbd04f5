package offload_test

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
)

type item struct {
	Key  string
	Size int
}

func listing(n int) struct{ Items []item } {
	items := make([]item, n)
	for i := range items {
		items[i] = item{fmt.Sprintf("reports/%04d.csv", i), i}
	}
	return struct{ Items []item }{items}
}

type page struct {
	Text, Note string
	Matches    []struct {
		Offset int
		Text   string
	}
	Values       []json.RawMessage
	TotalMatches int `json:"total_matches"`
	NextOffset   int `json:"next_offset"`
}

// A reader reads one stored result as a model does.
type reader struct {
	testing.TB
	session *runtime.Session
	handle  string
}

func store(t testing.TB, budget int, value any) reader {
	options := hooked(offload.Memory(64<<20), always)
	options.MaxResultBytes = budget
	session := hooktest.Registry(t, options, hooktest.Returning("get", value)).NewSession()
	return reader{t, session, offloaded(t, session, "get").Handle}
}

func (r reader) call(members string) runtime.Result {
	r.Helper()
	result := hooktest.Call(r, r.session, offload.ToolName, fmt.Sprintf(`{"handle":%q,%s}`, r.handle, members))
	if strings.Contains(result.Content, `"_cut":`) {
		r.Fatalf("%s gave a page over the budget: %.600s", members, result.Content)
	}
	return result
}

func (r reader) page(members string) page {
	r.Helper()
	return hooktest.Decode[page](r, r.call(members))
}

func (r reader) pages(members string) iter.Seq[page] {
	return func(yield func(page) bool) {
		for offset := 0; ; {
			p := r.page(fmt.Sprintf(`%s,"offset":%d`, members, offset))
			if !yield(p) || p.NextOffset == 0 {
				return
			}
			if p.NextOffset <= offset {
				r.Fatalf("%s: offset %d leads to %d", members, offset, p.NextOffset)
			}
			offset = p.NextOffset
		}
	}
}

func (r reader) values(members string) (all []string) {
	for p := range r.pages(members) {
		for _, value := range p.Values {
			all = append(all, string(value))
		}
	}
	return all
}

func awkwardText(random *rand.Rand, pieces int) string {
	alphabet := []string{"a", "語", "😀", `"`, `\`, "\n", "\x01", "<", "\u2028", "İ", "NEEDLE"}
	var b strings.Builder
	for range pieces {
		b.WriteString(alphabet[random.IntN(len(alphabet))])
	}
	return b.String()
}

func TestPagesAddUpToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		body := awkwardText(random, random.IntN(500))
		r := store(t, 512+random.IntN(2000), map[string]string{"Body": body})
		limit := fmt.Sprintf(`"limit":%d`, 1<<random.IntN(14))

		var whole, text strings.Builder
		for p := range r.pages(limit) {
			whole.WriteString(p.Text)
		}
		for p := range r.pages(limit + `,"path":"$.Body"`) {
			text.WriteString(p.Text)
		}
		var decoded struct{ Body string }
		if err := json.Unmarshal([]byte(whole.String()), &decoded); err != nil || decoded.Body != body || text.String() != body {
			t.Fatalf("with %s, %q came back as %q and %q", limit, body, &whole, &text)
		}

		matches := 0
		for p := range r.pages(limit + `,"path":"$.Body","search":"needle"`) {
			for _, match := range p.Matches {
				if matches++; !strings.Contains(match.Text, "NEEDLE") || !strings.HasPrefix(body[match.Offset:], match.Text) {
					t.Fatalf("match %+v in %q", match, body)
				}
			}
		}
		if want := strings.Count(body, "NEEDLE"); matches != want {
			t.Fatalf("with %s: %d matches, want %d", limit, matches, want)
		}
	}
}

func TestRange(t *testing.T) {
	r := store(t, 0, map[string]string{"Body": "ab語cd"})
	for members, want := range map[string]string{
		`"offset":1,"limit":4`:     `{"text":"b語","total_bytes":7,"next_offset":5}`,
		`"Offset":"1","limit":4.0`: `{"text":"b語","total_bytes":7,"next_offset":5}`,
		`"offset":3,"search":""`:   `{"text":"語cd","total_bytes":7}`,
		`"offset":7,"limit":null`:  `{"text":"","total_bytes":7}`,
		`"limit":9007199254740991`: `{"text":"ab語cd","total_bytes":7}`,
	} {
		if got := r.call(`"path":"$.Body",` + members).Content; got != want {
			t.Errorf("%s: got %s, want %s", members, got, want)
		}
	}
}

func TestSearch(t *testing.T) {
	r := store(t, 0, map[string]any{"Body": "İ Ärger: say \"hi\"\nC:\\temp a.c 請求書", "hi": 1})
	for search, want := range map[string]int{"äRGER": 1, `say "hi"`: 1, `"hi"`: 2, "\nc:\\temp": 1, "a.c": 1, "a.g": 0, "請求": 1, "(": 0} {
		quoted, _ := json.Marshal(search)
		if p := r.page(`"search":` + string(quoted)); p.TotalMatches != want || len(p.Matches) != want {
			t.Errorf("%q: got %+v, want %d", search, p, want)
		}
	}
}

func TestPath(t *testing.T) {
	r := store(t, 0, json.RawMessage(`{"Items":[{"Key":"a<b","Size":1},{"Key":"c..$","Size":20},{"Key":"e","Size":300}],"ID":7205759403792793601,"None":null}`))
	for path, want := range map[string]string{
		`$.ID`:                                `7205759403792793601`,
		`$.None`:                              `null`,
		`$.Missing`:                           ``,
		`$.Items[*].Key`:                      `"a<b" "c..$" "e"`,
		`$.Items[::-1].Size`:                  `300 20 1`,
		`$.Items[2,0].Size`:                   `300 1`,
		`$..Size`:                             `1 20 300`,
		`$.Items[?@.Size>9].Size`:             `20 300`,
		`$.Items[?(@.Key=='c..$')]`:           `{"Key":"c..$","Size":20}`,
		`$..[?match(@.Key,'[a,e].*')].Size`:   `1 300`,
		`$.Items[?search(@['Key'],'<')].Size`: `1`,
		`$.Items[0][?@==1]`:                   `1`,
	} {
		if got := strings.Join(r.values(fmt.Sprintf(`"path":%q`, path)), " "); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	if got := r.values(`"path":"$.Items","search":"A<B"`); !slices.Equal(got, []string{`{"Key":"a<b","Size":1}`}) {
		t.Errorf("a search among values: %v", got)
	}
}

func TestPagingVisitsEveryValueOnce(t *testing.T) {
	byName := map[string]int{}
	var want []string
	for i := range 500 {
		byName[fmt.Sprintf("%03d", i)], want = i, append(want, fmt.Sprint(i))
	}
	r := store(t, 512, map[string]any{"Map": byName, "List": listing(500)})
	for _, path := range []string{"$.Map.*", "$.Map[?@>=0]", "$..Size"} {
		if got := r.values(fmt.Sprintf(`"path":%q`, path)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", path, got)
		}
	}
	if got := r.values(`"path":"$.List.Items"`); len(got) != 500 {
		t.Errorf("a whole list gave %d items", len(got))
	}
}

func TestValueLargerThanAPage(t *testing.T) {
	for _, budget := range []int{512, 0} {
		pages := slices.Collect(store(t, budget, []any{listing(2000), 1}).pages(`"path":"$"`))
		if len(pages) != 2 || !strings.Contains(pages[0].Note, "cut") || !strings.Contains(string(pages[0].Values[0]), "reports/0000.csv") {
			t.Errorf("budget %d: %.500s", budget, fmt.Sprintf("%s", pages[0].Values))
		}
	}
}

func TestBadRequests(t *testing.T) {
	r := store(t, 0, json.RawMessage(strings.Repeat("[", 30)+strings.Repeat("]", 30)))
	for members, want := range map[string]string{
		`"offset":-1`:                                     "negative",
		`"offset":61`:                                     "there are 60 bytes",
		`"offset":2,"path":"$"`:                           "counts values, and there are 1",
		`"serach":"x"`:                                    "did you mean search?",
		`"path":"Items[0]"`:                               "give a path such as",
		`"path":"$[?@..a]"`:                               "inside a filter",
		`"path":"$[?$[0]]"`:                               "inside a filter",
		`"path":"$[?!@[?@.a]]"`:                           "inside a filter",
		`"path":"$[?@[0,0]]"`:                             "inside a filter",
		`"path":"$[?count(@..*)>1]"`:                      "inside a filter",
		`"path":"$[?!match(value($..a),'a')]"`:            "inside a filter",
		`"path":"$[?!(@.a==$.a)]"`:                        "inside a filter",
		`"path":"$` + strings.Repeat("[0,0,0]", 29) + `"`: "more values than the result holds",
		`"path":"$` + strings.Repeat("..*", 15) + `"`:     "more values than the result holds",
		`"search":"` + strings.Repeat("a", 1025) + `"`:    "at most 1024 bytes",
	} {
		if got := r.call(members); !got.IsError || !strings.Contains(got.Content, want) {
			t.Errorf("%.60s: got %s, want %q", members, got.Content, want)
		}
	}
}

func TestPlainTextFromAHook(t *testing.T) {
	skip := runtime.Hook{BeforeTool: func(_ context.Context, call *runtime.Call) error {
		if call.Name == "get" {
			return runtime.Skip("1 cached line")
		}
		return nil
	}}
	session := hooktest.Registry(t, hooked(offload.Memory(1<<20), always), hooktest.Returning("get", 1)).NewSession(runtime.WithHooks(skip))
	stored := offloaded(t, session, "get")
	r := reader{t, session, stored.Handle}
	if string(stored.Preview) != `"1 cached line"` || r.page(`"offset":2`).Text != "cached line" || !strings.Contains(r.call(`"path":"$"`).Content, "not JSON") {
		t.Errorf("receipt %+v", stored)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("$.Items[?@.Size>9].Key", "", 0, 0)
	f.Add("$..*", "CSV", 3, 1)
	f.Add("", `"`, 100, 1<<40)
	f.Add("$.Items[?search(@.Key,@.None)]", "", 0, 0)
	session := store(f, 512, listing(20))
	f.Fuzz(func(t *testing.T, path, search string, offset, limit int) {
		members, _ := json.Marshal(map[string]any{"path": path, "search": search, "offset": offset, "limit": limit})
		result := reader{t, session.session, session.handle}.call(string(members[1 : len(members)-1]))
		if strings.Contains(result.Content, "internal error") || !result.IsError && !json.Valid([]byte(result.Content)) {
			t.Fatal(result.Content)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, items := range []int{10_000, 100_000} {
		r := store(b, 0, listing(items))
		for _, read := range [][2]string{{"range", `"offset":1000`}, {"search", `"search":"99.CSV"`}, {"path", `"path":"$.Items[?@.Size>9].Key"`}} {
			b.Run(fmt.Sprint(read[0], "/", items), func(b *testing.B) {
				for b.Loop() {
					reader{b, r.session, r.handle}.page(read[1])
				}
			})
		}
	}
}
