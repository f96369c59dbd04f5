package hooks

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/runtime"
)

// Redact masks what the patterns match, in results and errors. In JSON, which stays valid, they see
// each name, string and number alone and unescaped. Give it before hooks that cut or store results.
//
// It is for data known by its shape. A known value belongs in [runtime.Options.Secrets] and a known
// field in the config, which also keeps them out of logs and journals.
func Redact(patterns ...*regexp.Regexp) runtime.Hook {
	r := redactor(slices.Clone(patterns))
	return runtime.Hook{AfterTool: func(_ context.Context, results []runtime.Result) error {
		for i, result := range results {
			if result.Name != runtime.SearchToolName {
				results[i].Content = r.content(result.Content)
			}
		}
		return nil
	}}
}

type redactor []*regexp.Regexp

func (r redactor) content(content string) string {
	raw, lenient := []byte(content), jsontext.AllowDuplicateNames(true)
	if !jsontext.Value(raw).IsValid(lenient) {
		return r.text(content)
	}
	var out []byte
	copied := 0
	for in := jsontext.NewDecoder(bytes.NewBuffer(raw), lenient); in.PeekKind() != 0; {
		if kind := in.PeekKind(); kind != '"' && kind != '0' {
			_, _ = in.ReadToken() // validated above
			continue
		}
		value, _ := in.ReadValue()
		text := string(value)
		if value.Kind() == '"' {
			unquoted, _ := jsontext.AppendUnquote(nil, value)
			text = string(unquoted)
		}
		if redacted := r.text(text); redacted != text {
			end := int(in.InputOffset())
			out, _ = jsontext.AppendQuote(append(out, content[copied:end-len(value)]...), redacted)
			copied = end
		}
	}
	return string(out) + content[copied:]
}

// text finds all matches before it masks any, so that one pattern cannot hide a match from another.
func (r redactor) text(text string) string {
	var spans [][]int
	for _, pattern := range r {
		spans = append(spans, pattern.FindAllStringIndex(text, -1)...)
	}
	slices.SortFunc(spans, func(a, b []int) int { return cmp.Compare(a[0], b[0]) })
	var b strings.Builder
	copied := 0
	for _, span := range spans {
		start, end := span[0], span[1]
		if start == end {
			continue
		}
		if start >= copied {
			b.WriteString(text[copied:start] + marker.Masked)
		}
		copied = max(copied, end)
	}
	return b.String() + text[copied:]
}
