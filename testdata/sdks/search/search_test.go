// Package search_test measures the ranking on the descriptions that the generator gives real SDKs.
package search_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/testdata/sdks/internal/corpus"
)

// The queries are the titles of aws/aws-cli's examples (Amazon Web Services, Apache-2.0). Some name no
// operation, such as "retrieve the next page of results", which keeps the top five under 97%.
func TestAWSExampleTitles(t *testing.T) {
	data := os.Getenv("HOOKGEN_TEST_DATA")
	if data == "" {
		t.Skip("set HOOKGEN_TEST_DATA to the folder that holds search-queries.jsonl")
	}
	check(t, filepath.Join(data, "search-queries.jsonl"), 85, 95, "s3", "dynamodb", "sqs", "lambda", "iam")
}

// These queries are model-written and model-labelled. Their floors only guard against a decline.
func TestOtherServices(t *testing.T) {
	const queries = "testdata/queries.jsonl"
	t.Run("ec2", func(t *testing.T) { check(t, queries, 80, 92, "ec2") })
	t.Run("github", func(t *testing.T) { check(t, queries, 75, 88, "issues", "pulls", "repositories") })
	t.Run("redis", func(t *testing.T) { check(t, queries, 70, 85, "redis") })
}

// check wants a percentage of the services' queries to find their method first, and among the first five.
func check(t *testing.T, file string, wantFirst, wantTopFive float64, services ...string) {
	if testing.Short() {
		t.Skip("generates whole SDKs")
	}
	var toolsets []*runtime.Toolset
	for _, service := range services {
		toolsets = append(toolsets, corpus.Binding(t, service).Fixed(struct{}{}, struct{}{}))
	}
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler), Defer: map[string]bool{services[0]: true}}, toolsets...)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var queries, first, topFive, revealed, amongRevealed float64
	for line := range bytes.Lines(lines) {
		var row struct{ Service, Method, Query string }
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(services, row.Service) {
			continue
		}
		want := row.Service + "_" + names.Snake(row.Method)
		rank := slices.IndexFunc(registry.Search(row.Query, 5), func(tool runtime.Definition) bool { return tool.Name == want })
		arguments, _ := json.Marshal(map[string]string{"query": row.Query})
		result, err := registry.NewSession().Call(t.Context(), runtime.Call{Name: runtime.SearchToolName, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		if rank < 0 {
			t.Logf("missed %s: %s", want, row.Query)
		}
		queries++
		first += count(rank == 0)
		topFive += count(rank >= 0)
		revealed += float64(len(result.Found))
		amongRevealed += count(slices.Contains(result.Found, want))
	}
	first, topFive, revealed = 100*first/queries, 100*topFive/queries, revealed/queries
	t.Logf("%.0f queries over %d tools: %.1f%% first, %.1f%% in the top five; a search reveals %.1f tools, and the right one in %.1f%%",
		queries, len(registry.Definitions()), first, topFive, revealed, 100*amongRevealed/queries)
	if queries == 0 || first < wantFirst || topFive < wantTopFive || revealed > 3.5 {
		t.Errorf("want %.0f%% first and %.0f%% in the top five, with at most 3.5 tools revealed", wantFirst, wantTopFive)
	}
}

func count(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
