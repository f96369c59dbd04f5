package encode

import (
	"encoding/json"
	"testing"
)

func TestKeepSelectsMembersAtAnyDepth(t *testing.T) {
	type item struct {
		Key  string
		Size int
	}
	value := struct {
		Items  []item
		ByName map[string]*item
		Raw    json.RawMessage
		Whole  item
		Other  int
	}{[]item{{"a", 1}}, map[string]*item{"b": {"b", 2}}, []byte(`[{"x":1,"y":2}]`), item{"c", 3}, 4}
	keep := Select([]string{"Items.Key", "ByName.Size", "Raw.y", "Whole.Key", "Whole"})
	got := New(nil).Encode(t.Context(), value, Options{Limit: 1 << 10, Keep: keep}).JSON
	if want := `{"Items":[{"Key":"a"}],"ByName":{"b":{"Size":2}},"Raw":[{"y":2}],"Whole":{"Key":"c","Size":3}}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
