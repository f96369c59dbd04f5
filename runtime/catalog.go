package runtime

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/hookgen/hookgen/runtime/internal/search"
)

// A catalog finds a registry's tools. Its index is built by the first search.
type catalog struct {
	tools      []*tool
	searchTool *tool // nil when nothing is deferred
	index      func() *search.Index
}

func newCatalog(tools []*tool) catalog {
	c := catalog{tools: tools, index: sync.OnceValue(func() *search.Index { return newIndex(tools) })}
	if deferred := func(t *tool) bool { return t.Deferred }; slices.ContainsFunc(tools, deferred) {
		c.searchTool = newSearchTool(c.overview(deferred))
	}
	return c
}

func newIndex(tools []*tool) *search.Index {
	documents := make([]search.Document, len(tools))
	for i, t := range tools {
		var schema struct {
			Properties map[string]struct{} `json:"properties"`
		}
		_ = json.Unmarshal(t.schema(), &schema) // an odd schema only costs the tool some search terms
		documents[i] = search.Document{
			Toolset: t.set.Name, Name: t.Name, Description: t.Description, Deprecated: t.deprecated,
			Keywords: slices.Concat(t.Keywords, t.Tags), Arguments: slices.Sorted(maps.Keys(schema.Properties)),
		}
	}
	return search.New(documents)
}

func (c catalog) toolsOf(hits []search.Hit) []*tool {
	tools := make([]*tool, len(hits))
	for i, hit := range hits {
		tools[i] = c.tools[hit.Document]
	}
	return tools
}

// overview names the toolsets that have a tool for which counts is true.
func (c catalog) overview(counts func(*tool) bool) string {
	var parts []string
	var last *Toolset
	for _, t := range c.tools {
		if t.set == last || !counts(t) {
			continue
		}
		if last = t.set; last.Summary == "" {
			parts = append(parts, last.Name)
		} else {
			parts = append(parts, last.Name+" ("+last.Summary+")")
		}
	}
	return strings.Join(parts, "; ")
}
