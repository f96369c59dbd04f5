package gen_test

import (
	"strings"
	"testing"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/modtest"
)

func TestListDescribesEveryMethod(t *testing.T) {
	m := modtest.New(t, shop) // in a folder whose name makes no package
	before := m.Snapshot()
	methods, err := gen.List(t.Context(), gen.Config{Client: "./store.Client", ToolPrefix: "shop", Dir: m.Dir})
	if err != nil || len(methods) != 3 {
		t.Fatalf("got %v, %v", methods, err)
	}
	m.WantChanged(before)

	cost := costsOf(t, gen.Config{Client: "../store.Client", AllowedMethods: []string{"GetItem"}, ToolPrefix: "shop", Dir: m.Path("tools")})
	get, put, watch := methods[0], methods[1], methods[2]
	if get.Tool != "shop_get_item" || !strings.HasSuffix(get.Summary, "an item, by its name.") || !get.Reads || get.Tokens != cost.First.AllSent {
		t.Errorf("got %+v", get)
	}
	if put.Reads || put.Refusal != "" || watch.Tool != "" || !strings.Contains(watch.Refusal, "is a function") {
		t.Errorf("got %+v and %+v", put, watch)
	}
}

func TestListNamesWhatIsWrong(t *testing.T) {
	m := modtest.New(t, shop)
	for want, c := range map[string]gen.Config{
		"did you mean Client?":                                       {Client: "./store.Clinet"},
		"must name a package and a type":                             {Client: "./store"},
		"has no exported methods":                                    {Client: "./store.Item"},
		"no method of Client matches getitem; did you mean GetItem?": {Client: "./store.Client", AllowedMethods: []string{"Put*", "getitem"}},
	} {
		c.Dir = m.Dir
		_, err := gen.List(t.Context(), c)
		wantErrorWith(t, err, want)
	}
}

func TestGuessOfReadingErrsTowardsWriting(t *testing.T) {
	const reading = "Get ListObjectsV2 HGetAll BatchGetItem DescribeInstances HeadObject Exists"
	const writing = "GetDel GetSet GetEx HGetEXWithArgs GetOrCreate FindOneAndDelete CreateList StartQuery Listen Batch X"
	source := "package app\n\ntype Client interface {\n" + strings.ReplaceAll(reading+" "+writing+" ", " ", "()\n") + "}\n"
	m := modtest.New(t, "-- app.go --\n"+source)
	methods, err := gen.List(t.Context(), gen.Config{Client: "Client", Dir: m.Dir})
	if err != nil || len(methods) != len(strings.Fields(reading+" "+writing)) {
		t.Fatalf("got %v, %v", methods, err)
	}
	for _, method := range methods {
		if want := strings.Contains(" "+reading+" ", " "+method.Name+" "); method.Reads != want {
			t.Errorf("%s reads: got %v", method.Name, method.Reads)
		}
	}
}
