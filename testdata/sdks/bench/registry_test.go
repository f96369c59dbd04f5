package bench

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/testdata/sdks/internal/corpus"
)

// Starting includes reading tools.json. The peer derives the input schemas by reflection.
func BenchmarkStart(b *testing.B) {
	binding := corpus.Binding(b, "s3")
	var inputs []reflect.Type
	for name := range binding.Methods {
		if method, _ := reflect.TypeFor[*s3.Client]().MethodByName(name); method.Type.NumIn() > 2 {
			inputs = append(inputs, method.Type.In(2).Elem())
		}
	}
	derive := func(then func(*jsonschema.Schema) (any, error)) func() {
		return func() {
			for _, input := range inputs {
				schema, err := jsonschema.ForType(input, &jsonschema.ForOptions{IgnoreInvalidTypes: true})
				check(b, err)
				_, err = then(schema)
				check(b, err)
			}
		}
	}
	start := func() *runtime.Registry {
		return newRegistry(b, runtime.Options{}, binding.Fixed(struct{}{}, struct{}{}))
	}
	b.Run("ready to call", func(b *testing.B) { // as the MCP SDK adds a tool
		beside(b, func() { start() }, derive(func(s *jsonschema.Schema) (any, error) { return s.Resolve(nil) }))
	})
	b.Run("schemas as JSON", func(b *testing.B) {
		beside(b, func() { start().Definitions() }, derive(func(s *jsonschema.Schema) (any, error) { return json.Marshal(s) }))
	})
	b.Run("peer only derives", func(b *testing.B) {
		beside(b, func() { start() }, derive(func(s *jsonschema.Schema) (any, error) { return s, nil }))
	})
}

var queries = []string{
	"list objects", "stop a running instance", "remove a tag from a server certificate", "attach a volume to an instance",
	"get information about your transit gateways", "create a subnet with an IPv6 CIDR block", "bucket policy", "resize a volume",
}

// toolsets returns n tools, taken evenly from those of EC2, IAM and S3.
func toolsets(b *testing.B, n int) []*runtime.Toolset {
	var all []*runtime.Toolset
	for _, service := range []string{"ec2", "iam", "s3"} {
		all = append(all, corpus.Binding(b, service).Fixed(struct{}{}, struct{}{}))
	}
	total, seen := len(newRegistry(b, runtime.Options{}, all...).Definitions()), 0
	for i, set := range all {
		all[i] = set.Edit(func(*runtime.Definition) bool {
			seen++
			return seen*n/total > (seen-1)*n/total
		})
	}
	return all
}

func searcher(b *testing.B, registry *runtime.Registry) func() {
	next := 0
	return func() {
		if next++; len(registry.Search(queries[next%len(queries)], 5)) == 0 {
			b.Fatal("nothing was found")
		}
	}
}

// The peer counts the query's words in each tool's set of words, which it makes beforehand.
func BenchmarkSearch(b *testing.B) {
	registry := newRegistry(b, runtime.Options{}, toolsets(b, 1000)...)
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	var prepared []map[string]bool
	for _, tool := range registry.Definitions() {
		set := map[string]bool{}
		for _, word := range words(tool.Name + " " + tool.Description) {
			set[word] = true
		}
		prepared = append(prepared, set)
	}
	type match struct{ tool, overlap int }
	next := 0
	beside(b, searcher(b, registry), func() {
		next++
		query := words(queries[next%len(queries)])
		var matches []match
		for i, set := range prepared {
			overlap := 0
			for _, word := range query {
				if set[word] {
					overlap++
				}
			}
			if overlap > 0 {
				matches = append(matches, match{i, overlap})
			}
		}
		slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(b.overlap, a.overlap) })
	})
}

func BenchmarkTenfoldTools(b *testing.B) {
	b.Run("start and index", func(b *testing.B) {
		tenfold(b, 100, func(n int) func() {
			sets := toolsets(b, n)
			return func() { newRegistry(b, runtime.Options{}, sets...).Search(queries[0], 5) }
		})
	})
	b.Run("search", func(b *testing.B) {
		tenfold(b, 100, func(n int) func() { return searcher(b, newRegistry(b, runtime.Options{}, toolsets(b, n)...)) })
	})
}
