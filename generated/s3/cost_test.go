package s3tools_test

import (
	"slices"
	"testing"

	"github.com/hookgen/hookgen/internal/s3test"
)

func TestFirstRequest(t *testing.T) {
	sent := newRegistry(t, s3test.Client(s3test.Fake(t)), "acme").NewSession().Definitions()
	var names []string
	for _, tool := range sent {
		names = append(names, tool.Name)
	}
	if want := []string{"s3_list_objects_v2", "s3_get_object", "search_tools"}; !slices.Equal(names, want) {
		t.Errorf("sent %q, want %q", names, want)
	}
	tokens := s3test.Tokens(t, sent)
	if t.Logf("%d tokens", tokens); tokens > 700 {
		t.Error("want at most 700")
	}
}
