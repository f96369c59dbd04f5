package runtime_test

import (
	"testing"

	"github.com/hookgen/hookgen/runtime"
)

func TestNewRegistryRefuses(t *testing.T) {
	set := func(edit func(*runtime.Tool)) *runtime.Toolset {
		tool := reader("get", echo)
		edit(&tool)
		return runtime.NewToolset("test", tool)
	}
	good := set(func(*runtime.Tool) {})
	for message, toolset := range map[string]*runtime.Toolset{
		"a toolset is nil":        nil,
		"two tools are named get": good,
		"letters, digits":         set(func(t *runtime.Tool) { t.Name = "get.object" }),
		"the runtime's own":       set(func(t *runtime.Tool) { t.Name = runtime.SearchToolName }),
		"no Run":                  set(func(t *runtime.Tool) { t.Run = nil }),
		"no description":          set(func(t *runtime.Tool) { t.Description = "" }),
		`"type": "object"`:        set(func(t *runtime.Tool) { t.InputSchema = []byte(`{"type":"array"}`) }),
	} {
		_, err := runtime.NewRegistry(runtime.Options{}, good, toolset)
		wantError(t, err, message)
	}
	for message, options := range map[string]runtime.Options{
		"did you mean get?": {Defer: map[string]bool{"gett": true}}, "at least 512": {MaxResultBytes: 100}, "negative": {Timeout: -1},
	} {
		_, err := runtime.NewRegistry(options, good)
		wantError(t, err, message)
	}
}

func TestReadOnlyLeavesOutWriters(t *testing.T) {
	var ran trace
	put := writer("put", ran.records("put"))
	put.Deferred = true
	session := newSession(t, runtime.Options{ReadOnly: true}, reader("get", echo), put)
	wantOutcomes(t, step(t, session, "put", `search_tools {"query":"put"}`), runtime.Retry, runtime.Retry)
	if got := namesOf(session.Definitions()); got != "get" || ran.events != nil {
		t.Errorf("offered %s and ran %s", got, &ran)
	}
}

func TestUnknownToolNamesTheNearest(t *testing.T) {
	result := call(t, newSession(t, runtime.Options{}, reader("get_object", echo), reader("list_objects", echo)), "GetObjct", "")
	wantAll(t, result.Content, `no tool "GetObjct"`, "did you mean get_object?")
}

func TestEditLeavesTheOriginal(t *testing.T) {
	original := runtime.NewToolset("test", reader("get", echo), writer("put", echo))
	edited := original.Edit(func(tool *runtime.Definition) bool {
		tool.Name = "old_" + tool.Name
		return tool.ReadOnly
	})
	registry := newRegistry(t, runtime.Options{}, original, edited)
	if got := registry.Definitions(); namesOf(got) != "get put old_get" || string(got[2].InputSchema) != `{"type":"object","properties":{}}` {
		t.Errorf("got %+v", got)
	}
	wantOutcomes(t, step(t, registry.NewSession(), "old_get"), runtime.Succeeded)
}
