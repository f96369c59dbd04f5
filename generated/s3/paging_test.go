package s3tools_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"
)

// listAll follows the cursor from page to page.
func (m model) listAll(maxKeys string) (keys []string, pages int) {
	m.t.Helper()
	for token, argument := "", "null"; ; argument = fmt.Sprintf("%q", token) {
		page := m.call("s3_list_objects_v2", `{"Prefix": "in/", "MaxKeys": %s, "ContinuationToken": %s}`, maxKeys, argument)
		query := m.sent().URL.Query()
		if query.Get("prefix") != "in/" || query.Get("max-keys") != maxKeys || query.Get("continuation-token") != token || page.Cut != "" {
			m.t.Fatalf("page %d: sent %v, and was told %q", pages, query, page.Cut)
		}
		keys, pages = append(keys, page.keys(m.t)...), pages+1
		if token = page.NextContinuationToken; token == "" {
			return keys, pages
		}
	}
}

func TestPaging(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		want := []string{"in/a", "in/b", "in/c", "in/d", "in/e"}
		m.bucket.Put(t, "x", append(want, "above", "out/a")...)
		if keys, pages := m.listAll("2"); !slices.Equal(keys, want) || pages != 3 {
			t.Errorf("listed %q in %d pages", keys, pages)
		}
	})
}

func TestAdviceOnACutPageVisitsEveryKey(t *testing.T) {
	if testing.Short() {
		t.Skip("stores over 1,000 objects")
	}
	var want []string
	for i := range 1050 {
		want = append(want, fmt.Sprintf("in/%04d.csv", i))
	}
	onBoth(t, func(t *testing.T, m model) {
		m.bucket.Put(t, "x", want...)
		first := m.call("s3_list_objects_v2", `{"Prefix": "in/"}`)
		advice := regexp.MustCompile(`MaxKeys at most (\d+)`).FindStringSubmatch(first.Cut)
		if m.sent(); advice == nil || first.NextContinuationToken != "" {
			t.Fatalf("want advice and no cursor, got %q and %q", first.Cut, first.NextContinuationToken)
		}
		if keys, _ := m.listAll(advice[1]); !slices.Equal(keys, want) {
			t.Errorf("visited %d keys of %d", len(keys), len(want))
		}
	})
}
