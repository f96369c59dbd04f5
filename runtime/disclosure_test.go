package runtime_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

func described(name, description string) runtime.Tool {
	tool := reader(name, echo)
	tool.Description, tool.Deferred = description, true
	return tool
}

func catalogue(t *testing.T, options runtime.Options) *runtime.Registry {
	s3 := runtime.NewToolset("s3",
		described("s3_list_buckets", "Returns a list of all buckets."),
		described("s3_list_objects_v2", "Returns some or all of the objects in a bucket."),
		described("s3_get_object_tagging", "Returns the tag-set of an object."),
		described("s3_get_object", "Retrieves an object."),
		described("s3_put_object", "Adds an object to a bucket."),
		described("s3_get_bucket_policy", "Returns the policy of a bucket."),
		described("s3_delete_bucket", "Deletes a bucket."),
		described("s3_delete_bucket_policy", "Deletes the policy of a bucket."))
	s3.Summary = "objects and buckets"
	misc := runtime.NewToolset("misc",
		reader("misc_ping", echo),
		described("misc_h_get", "H get."),
		described("misc_h_get_all", "H get all."),
		described("misc_invoices", "顧客の請求書を一覧します。"),
		described("misc_customers", "顧客を検索します。"))
	return newRegistry(t, options, s3, misc)
}

func search(t *testing.T, session *runtime.Session, query string) runtime.Result {
	t.Helper()
	arguments, _ := json.Marshal(map[string]string{"query": query})
	return call(t, session, runtime.SearchToolName, string(arguments))
}

func TestSearchRevealsOnlyWhatScoresNearTheBest(t *testing.T) {
	registry := catalogue(t, runtime.Options{})
	for query, want := range map[string]string{
		"s3_get_object s3_put_object":    "s3_get_object s3_put_object",
		"`s3_put_object`, s3_get_object": "s3_put_object s3_get_object",
		"GetObject and remove a policy":  "s3_get_object s3_delete_bucket_policy",
		"list objects":                   "s3_list_objects_v2",
		"hgetall":                        "misc_h_get_all",
		"remove a policy":                "s3_delete_bucket_policy",
		"請求書":                            "misc_invoices",
		"ping":                           "misc_ping",
	} {
		if got := strings.Join(search(t, registry.NewSession(), query).Found, " "); got != want {
			t.Errorf("%s reveals %s, want %s", query, got, want)
		}
		if got := namesOf(registry.Search(query, 5)); !strings.HasPrefix(got+" ", want+" ") {
			t.Errorf("%s ranks %s, want %s first", query, got, want)
		}
	}
}

func TestSearchWithoutAMatchNamesTheToolsets(t *testing.T) {
	session := catalogue(t, runtime.Options{}).NewSession()
	for _, query := range []string{"weather forecast", "", "the", strings.Repeat("zebra ", 1<<20)} {
		wantAll(t, search(t, session, query).Content, `"tools":[]`, "s3 (objects and buckets); misc")
	}
}

func TestFoundToolsJoinTheEndOfTheList(t *testing.T) {
	registry := catalogue(t, runtime.Options{})
	session := registry.NewSession()
	wantOutcomes(t, step(t, session, "s3_delete_bucket"), runtime.Succeeded) // deferral is not a permission
	first := session.Definitions()
	if namesOf(first) != "misc_ping search_tools" {
		t.Fatalf("got %s", namesOf(first))
	}
	wantAll(t, first[1].Description, "s3 (objects and buckets); misc")

	answer := search(t, session, "remove a policy")
	step(t, session, `search_tools {"query":"list objects"}`, `search_tools {"query":"hgetall"}`, `search_tools {"query":"ping"}`)
	grown := session.Definitions()
	if want := "misc_ping search_tools s3_delete_bucket_policy s3_list_objects_v2 misc_h_get_all"; namesOf(grown) != want {
		t.Errorf("got  %s\nwant %s", namesOf(grown), want)
	}
	if again := search(t, session, "remove a policy"); again.Content != answer.Content || !reflect.DeepEqual(session.Definitions(), grown) {
		t.Errorf("the same search gave %s and the list %s", again.Content, namesOf(session.Definitions()))
	}
	if !reflect.DeepEqual(restore(t, registry, session).Definitions(), grown) || !reflect.DeepEqual(registry.NewSession().Definitions(), first) {
		t.Error("what was found must stay with its session")
	}
	if got := namesOf(restore(t, newRegistry(t, runtime.Options{}), session).Definitions()); got != "" {
		t.Errorf("a registry without those tools offers %s", got)
	}
}

func TestFixedListNeverChanges(t *testing.T) {
	var seen trace
	registry := catalogue(t, withHooks(before(func(call *runtime.Call) error { seen.add(call.Name); return nil })))
	session := restore(t, registry, registry.NewSession(runtime.WithDisclosure(runtime.FixedList)))
	wantAll(t, search(t, session, "list objects").Content, `"name":"s3_list_objects_v2"`, "some or all", `"input_schema":{"type":"object"`, "call_tool")
	if got := namesOf(session.Definitions()); got != "misc_ping search_tools call_tool" {
		t.Errorf("got %s", got)
	}
	for arguments, want := range map[string]string{
		`{"name":"s3_get_object","arguments":{"n":7205759403792793601}}`: `{"n":7205759403792793601}`,
		`{"arguments":"{\"a\":1}","name":"s3_get_object"}`:               `{"a":1}`,
		`{"name":"s3_get_object"}`:                                       `"succeeded"`,
		`{"name":"s3_get_object","Key":"a"}`:                             "Key: is unknown",
		`{"name":"call_tool"}`:                                           "no tool",
		`{}`:                                                             "name: is required",
	} {
		wantAll(t, call(t, session, runtime.CallToolName, arguments).Content, want)
	}
	wantAll(t, seen.String(), "search_tools", "s3_get_object")
}

func TestNativeSendsEverythingMarked(t *testing.T) {
	registry := catalogue(t, runtime.Options{})
	session := registry.NewSession(runtime.WithDisclosure(runtime.Native))
	search(t, session, "list objects")
	if got := session.Definitions(); namesOf(got) != namesOf(registry.Definitions())+" search_tools" || !got[0].Deferred {
		t.Errorf("got %+v", got)
	}
}

func TestDeferOverridesTheConfig(t *testing.T) {
	overridden := catalogue(t, runtime.Options{Defer: map[string]bool{"misc": true, "misc_h_get": false, "s3_get_object": false}})
	if got := namesOf(overridden.NewSession().Definitions()); got != "s3_get_object misc_h_get search_tools" {
		t.Errorf("got %s", got)
	}
	undeferred := catalogue(t, runtime.Options{Defer: map[string]bool{"misc": false, "s3": false}})
	for _, disclosure := range []runtime.Disclosure{runtime.AddFound, runtime.Native, runtime.FixedList} {
		if got := namesOf(undeferred.NewSession(runtime.WithDisclosure(disclosure)).Definitions()); got != namesOf(undeferred.Definitions()) {
			t.Errorf("%s with nothing deferred offers %s", disclosure, got)
		}
	}
}
